package engine

var english = Definition{
	Name: "english", GameType: 21, BoardSize: 8, StartRows: 3, FirstMover: Black,
	Draws: DrawRules{Repetitions: 3, MoveRule: NoProgress}, MoveRuleLimit: MoveRuleLimit,
}
