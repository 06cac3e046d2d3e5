package swiss

import "fmt"

// A Reason is what is wrong with an event or its file, in parts that can be
// put into another language.
type Reason struct {
	Key string // stable
	// Args are the numbers and texts that it quotes, and the Reasons within it.
	Args []any

	format string
}

// Because returns a Reason that reads in English as the format does.
func Because(key, format string, args ...any) *Reason { return &Reason{key, args, format} }

func (r *Reason) Error() string { return fmt.Sprintf(r.format, r.Args...) }

// A PlayerError is a contradiction in one player's record.
type PlayerError struct {
	Index  int // in Event.Players
	Number int
	Round  int // 0 if no one round is at fault
	Cause  string
	// Reason is the cause in parts.
	Reason *Reason
}

// Fault blames a round of the player at an index of Event.Players.
func (p Player) Fault(index, round int, why *Reason) *PlayerError {
	return &PlayerError{index, p.Number, round, why.Error(), why}
}

func (e *PlayerError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the whole message as a *Reason.
func (e *PlayerError) Unwrap() error {
	var cause any = e.Cause
	if e.Reason != nil {
		cause = e.Reason
	}
	if e.Round == 0 {
		return Because("player", "player %d: %v", e.Number, cause)
	}
	return Because("player_round", "player %d, round %d: %v", e.Number, e.Round, cause)
}
