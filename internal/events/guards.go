package events

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// Marks name the parts of a tournament that an organiser reads before acting.
// Unlike the version, each changes only with its own part.
type Marks struct {
	PlanID  string `json:"plan_id,omitempty" doc:"For organisers: names the plan as it stands."`
	SeedsID string `json:"seeds_id,omitempty" doc:"For organisers, before the draw: names the entrants and their order."`
}

func (s *state) marks() Marks {
	marks := Marks{PlanID: markOf(s.plan)}
	if !s.started() {
		var order []any
		for _, entry := range s.entriesIn(storage.EntryEntered) {
			order = append(order, entry.PlayerID, entry.Seed, entry.Rating)
		}
		marks.SeedsID = markOf(order)
	}
	return marks
}

// DraftID names the boards that Draft returned.
func DraftID(draft []Pairing) string {
	boards := make([]tournament.Pairing, len(draft))
	for i, p := range draft {
		boards[i] = tournament.Pairing{Slot: p.Slot, First: p.First.ID, Requested: p.Requested}
		if p.Second != nil {
			boards[i].Second = p.Second.ID
		}
	}
	return draftMark(boards)
}

func draftMark(draft []tournament.Pairing) string {
	var boards []any
	for _, p := range draft {
		boards = append(boards, p.Slot, p.First, p.Second, p.Requested)
	}
	return markOf(boards)
}

func markOf(value any) string {
	encoded, _ := json.Marshal(value) // Plain values always encode.
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:8])
}

// A Guard refuses an act if what its author saw has changed. One that is made
// from a zero value lets any act through.
type Guard func(*state) error

// SawPlan guards by Marks.PlanID.
func SawPlan(id string) Guard {
	return saw(id, "plan_changed", func(s *state) string { return s.marks().PlanID })
}

// SawSeeds guards by Marks.SeedsID.
func SawSeeds(id string) Guard {
	return saw(id, "seeds_changed", func(s *state) string { return s.marks().SeedsID })
}

// SawDraft guards by DraftID.
func SawDraft(id string) Guard {
	return saw(id, "draft_changed", func(s *state) string { return draftMark(s.row.Draft) })
}

// SawRound guards by the number of the latest round published.
func SawRound(number int) Guard { return saw(number, "round_changed", (*state).lastRound) }

func saw[T comparable](seen T, code string, present func(*state) T) Guard {
	return func(s *state) error {
		var unsaid T
		if seen != unsaid && seen != present(s) {
			return fault.Conflict(code)
		}
		return nil
	}
}

func (s *state) pass(guards []Guard) error {
	for _, guard := range guards {
		if err := guard(s); err != nil {
			return err
		}
	}
	return nil
}
