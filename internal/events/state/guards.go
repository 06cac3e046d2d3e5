package state

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

func (s *State) Marks() events.Marks {
	marks := events.Marks{PlanID: events.MarkOf(s.Plan)}
	if !s.Started() {
		var order []any
		for _, entry := range s.EntriesIn(storage.EntryEntered) {
			order = append(order, entry.PlayerID, entry.Seed, entry.Rating)
		}
		marks.SeedsID = events.MarkOf(order)
	}
	return marks
}

// A Guard refuses an act if what its author saw has changed. One that is made
// from a zero value lets any act through.
type Guard func(*State) error

// SawPlan guards by Marks.PlanID.
func SawPlan(id string) Guard {
	return saw(id, "plan_changed", func(s *State) string { return s.Marks().PlanID })
}

// SawSeeds guards by Marks.SeedsID.
func SawSeeds(id string) Guard {
	return saw(id, "seeds_changed", func(s *State) string { return s.Marks().SeedsID })
}

// SawDraft guards by DraftID.
func SawDraft(id string) Guard {
	return saw(id, "draft_changed", func(s *State) string { return events.DraftMark(s.Row.Draft) })
}

// SawRound guards by the number of the latest round published.
func SawRound(number int) Guard { return saw(number, "round_changed", (*State).LastRound) }

func saw[T comparable](seen T, code string, present func(*State) T) Guard {
	return func(s *State) error {
		var unsaid T
		if seen != unsaid && seen != present(s) {
			return fault.Conflict(code)
		}
		return nil
	}
}

// Pass returns the first refusal of the guards.
func (s *State) Pass(guards []Guard) error {
	for _, guard := range guards {
		if err := guard(s); err != nil {
			return err
		}
	}
	return nil
}
