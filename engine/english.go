package engine

var english = Definition{
	Name: "english", GameType: 21, BoardSize: 8, StartRows: 3, FirstMover: Black,
	Draws: DrawRules{Repetitions: 3, MoveRule: NoProgress}, MoveRuleLimit: MoveRuleLimit,
	Rulebook: []Chapter{
		{"moving", []Lesson{{"man", "W:W22:B7"}, {"king", "W:WK18:B5"}}},
		{"capturing", []Lesson{
			{"capture", "W:W22,28:B7,18"},
			{"multiple", "W:W27:B4,15,23"},
			{"crowning", "W:W11:B6,7,20"},
			{"man_takes_king", "W:W22:B8,K18"},
			{"free_choice", "W:W22:B11,17,18"},
		}},
	},
}
