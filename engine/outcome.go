package engine

// Result says who won. It is empty while a game goes on.
type Result string

// The results.
const (
	WhiteWins Result = "white"
	BlackWins Result = "black"
	Draw      Result = "draw"
)

// Reason says which rule ended a game. It is empty while the game goes on.
type Reason string

// The ways a game ends on the board. The limit of an ending is a move rule too.
const (
	ByNoPieces   Reason = "no_pieces"
	ByNoMoves    Reason = "no_moves"
	ByRepetition Reason = "repetition"
	ByMoveRule   Reason = "move_rule"
)

// Outcome is how a game ended. The zero value is a game that goes on.
type Outcome struct {
	Result Result
	Reason Reason
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Result != "" }

// Winner returns the side that won, if one did.
func (o Outcome) Winner() (Color, bool) {
	if o.Result == BlackWins {
		return Black, true
	}
	return White, o.Result == WhiteWins
}

func lossOf(loser Color, reason Reason) Outcome {
	if loser == White {
		return Outcome{BlackWins, reason}
	}
	return Outcome{WhiteWins, reason}
}
