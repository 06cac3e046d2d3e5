package swissdesk

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// Amendable returns the round being played of a Swiss, with only the boards
// that have not begun. Its Resting are those with no board, such as latecomers.
func (s *Service) Amendable(ctx context.Context, actor auth.Actor, id string) (events.Round, error) {
	if err := state.RequireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return events.Round{}, err
	}
	var begun []string
	snap, err := s.reading.ReadWith(ctx, id, func(r storage.Reader, snap *reading.Snapshot) (err error) {
		if err = cmp.Or(requireTrait(snap.Row.Format.PairsByHand()), snap.RequireRunning()); err == nil {
			begun, err = r.BegunMatches(id, running.OpeningPlies)
		}
		return err
	})
	if err != nil {
		return events.Round{}, err
	}
	rounds := snap.Rounds()
	if len(rounds) == 0 {
		return events.Round{}, fault.Conflict(string(tournament.NoRoundDue))
	}
	round := snap.Filled(rounds[len(rounds)-1])
	moved := snap.BegunSlots(begun)
	round.Pairings = slices.DeleteFunc(round.Pairings, func(p events.Pairing) bool {
		// An encounter's games count its boards, even those left empty.
		scored := !snap.HasTeams() && p.FirstGames+p.SecondGames+p.DrawnGames > 0
		return p.Second != nil && (moved[p.Slot] || scored || p.Outcome != "" && !p.Forfeit)
	})
	slices.SortFunc(round.Pairings, func(a, b events.Pairing) int { return a.Board - b.Board })
	return round, nil
}

// Amend reseats entrants in the round being played of a Swiss. The boards that
// they leave must not have begun, and everyone on those needs a new seat.
func (s *Service) Amend(ctx context.Context, actor auth.Actor, id string, boards []HandPairing, reason string, guards ...state.Guard) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		pairings, err := handPairings(c, boards)
		if err = cmp.Or(err, c.Pass(guards)); err != nil {
			return err
		}
		event, err := c.EventWithPlay()
		if err != nil {
			return err
		}
		step, err := event.Amend(pairings)
		if err != nil {
			return boardFault(c, err)
		}
		step = withoutUnchanged(c, step)
		if len(step.Due) == 0 {
			return running.ErrUnchanged
		}
		if err := holdUnbegun(c, step.Reset); err != nil {
			return err
		}
		return reseat(c, step, reason)
	})
}

// withoutUnchanged spares the matches that an amendment only repeats.
func withoutUnchanged(c *running.Change, step tournament.Step) tournament.Step {
	type seating struct {
		first, second string
		requested     bool
	}
	of := func(p tournament.Pairing) seating { return seating{p.First, p.Second, p.Requested} }
	standing, repeated := map[seating]bool{}, map[seating]bool{}
	var free []tournament.Slot
	for _, p := range step.Reset {
		standing[of(p)] = p.Open() || p.IsBye()
	}
	for _, p := range step.Due {
		repeated[of(p)] = standing[of(p)]
		free = append(free, p.Slot)
	}
	for _, p := range step.Reset {
		if repeated[of(p)] {
			free = slices.DeleteFunc(free, func(slot tournament.Slot) bool { return slot == p.Slot })
		}
	}
	isRepeated := func(p tournament.Pairing) bool { return repeated[of(p)] }
	step.Reset, step.Due = slices.DeleteFunc(step.Reset, isRepeated), slices.DeleteFunc(step.Due, isRepeated)
	for i := range step.Due {
		step.Due[i].Slot = free[i]
	}
	return step
}

// holdUnbegun refuses to cancel a match that has begun.
func holdUnbegun(c *running.Change, pairings []tournament.Pairing) error {
	slots := c.BySlot()
	for _, p := range pairings {
		if !p.Open() {
			continue
		}
		for _, played := range append(c.BoardsOf(slots[p.Slot]), slots[p.Slot]) {
			begun, err := c.LockBegun(played)
			if begun {
				return boardFault(c, &tournament.BoardError{Problem: tournament.BoardBegun, Entrants: []string{p.First, p.Second}})
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}

func reseat(c *running.Change, step tournament.Step, reason string) error {
	if err := c.Reset(step.Reset); err != nil {
		return err
	}
	first := len(c.Pairings)
	if err := c.Publish(step.Due); err != nil {
		return err
	}
	var reseated []string
	for _, p := range c.Pairings[first:] {
		reseated = append(reseated, p.FirstID, p.SecondID)
		if c.Row.Status == storage.Paused && state.IsOpen(p) {
			if err := c.WithMatch(p, c.Runner.Play.Hold); err != nil {
				return err
			}
		}
	}
	if err := c.Notify(storage.Notice{Code: "swiss_amended"}, reseated...); err != nil {
		return err
	}
	return c.Log(events.LogLine(events.ActAmended, "", reason, "round", strconv.Itoa(step.Due[0].Round)))
}
