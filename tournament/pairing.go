package tournament

// Stage is a part of an event with rounds of its own.
type Stage string

// The stages.
const (
	// StageRounds holds the rounds of a round robin, a Swiss, an arena or groups.
	StageRounds Stage = "rounds"
	// StageKnockout is a single elimination, up to and including its final.
	StageKnockout   Stage = "knockout"
	StageThirdPlace Stage = "third_place"
	StageUpper      Stage = "upper"
	StageLower      Stage = "lower"
	// StagePlayIn decides which of two who both forfeited an upper match takes
	// its one place in the lower bracket.
	StagePlayIn Stage = "play_in"
	// StageFinal is a double elimination's final; its round 2 is the second final.
	StageFinal Stage = "final"
)

// NeedsWinner reports whether the stage is part of a bracket, where a match
// cannot be drawn.
func (s Stage) NeedsWinner() bool { return s != StageRounds }

// Slot is a pairing's place in its event. Rounds, boards and groups count from 1.
type Slot struct {
	Stage Stage `json:"stage"`
	Group int   `json:"group,omitempty"`
	Round int   `json:"round"`
	Board int   `json:"board"`
}

// Pairing is a match between two entrants, or a bye.
type Pairing struct {
	Slot
	// First moves first in game 1, except in a bracket, where colours go by lot.
	First string `json:"first"`
	// Second is empty for a bye.
	Second string `json:"second,omitempty"`
	// Requested marks a bye that its holder asked for.
	Requested bool `json:"requested,omitempty"`
	// ToFinal is, in a bracket, how many rounds come after this one.
	ToFinal int `json:"to_final,omitempty"`
	// Notes say why the format chose this pairing, under keys of its own.
	Notes map[string]string `json:"notes,omitempty"`
	// Begun is whether a move has been played.
	Begun  bool   `json:"begun,omitempty"`
	Result Result `json:"result,omitzero"`
}

// Outcome is how a match ended. The zero value means that it has not.
type Outcome string

// The outcomes. A bye that advances its holder is FirstWins.
const (
	FirstWins  Outcome = "first"
	SecondWins Outcome = "second"
	Drawn      Outcome = "draw"
	BothLose   Outcome = "both_lose"
)

// Result is the end of a match, with the games that each side won.
type Result struct {
	Outcome     Outcome `json:"outcome"`
	FirstGames  int     `json:"first_games"`
	SecondGames int     `json:"second_games"`
	DrawnGames  int     `json:"drawn_games"`
	// Forfeit is whether the match was awarded rather than played out.
	Forfeit bool `json:"forfeit,omitempty"`
}

// IsBye reports whether the pairing has only one entrant.
func (p Pairing) IsBye() bool { return p.Second == "" }

// Open reports whether the pairing still lacks its result.
func (p Pairing) Open() bool { return p.Result.Outcome == "" }

// Has reports whether the entrant is in the pairing.
func (p Pairing) Has(id string) bool { return id != "" && (p.First == id || p.Second == id) }

// Opponent returns the other entrant, or "" for a bye.
func (p Pairing) Opponent(id string) string {
	if p.First == id {
		return p.Second
	}
	return p.First
}

// Winner returns the entrant who won, or "".
func (p Pairing) Winner() string {
	switch p.Result.Outcome {
	case FirstWins:
		return p.First
	case SecondWins:
		return p.Second
	}
	return ""
}

// Loser returns the entrant whom the winner beat, or "".
func (p Pairing) Loser() string {
	if winner := p.Winner(); winner != "" {
		return p.Opponent(winner)
	}
	return ""
}

// played reports whether the match was decided on the board.
func (p Pairing) played() bool { return !p.Open() && !p.IsBye() && !p.Result.Forfeit }
