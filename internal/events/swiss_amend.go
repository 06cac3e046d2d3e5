package events

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// Amendable returns the round being played of a Swiss, with only the boards
// that have not begun. Its Resting are those with no board, such as latecomers.
func (s *Service) Amendable(ctx context.Context, actor auth.Actor, id string) (Round, error) {
	if err := requireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return Round{}, err
	}
	var begun []string
	sc, err := s.show(ctx, id, func(r storage.Reader, sc *scene) (err error) {
		if err = cmp.Or(sc.requireSwiss(), sc.requireRunning()); err == nil {
			begun, err = r.BegunMatches(id, openingPlies)
		}
		return err
	})
	if err != nil {
		return Round{}, err
	}
	rounds := sc.rounds()
	if len(rounds) == 0 {
		return Round{}, fault.Conflict(string(tournament.NoRoundDue))
	}
	round := rounds[len(rounds)-1]
	for _, p := range sc.pairings {
		if !p.Voided && p.Round == round.Number {
			round.Pairings = append(round.Pairings, sc.pairingView(p))
		}
	}
	round.Resting = sc.resting(round.Pairings)
	slices.Sort(begun)
	round.Pairings = slices.DeleteFunc(round.Pairings, func(p Pairing) bool {
		_, moved := slices.BinarySearch(begun, p.MatchID)
		return p.Second != nil && (moved || p.FirstGames+p.SecondGames+p.DrawnGames > 0 || p.Outcome != "" && !p.Forfeit)
	})
	slices.SortFunc(round.Pairings, func(a, b Pairing) int { return a.Board - b.Board })
	return round, nil
}

// Amend reseats entrants in the round being played of a Swiss. The boards that
// they leave must not have begun, and everyone on those needs a new seat.
func (s *Service) Amend(ctx context.Context, actor auth.Actor, id string, boards []HandPairing, reason string, guards ...Guard) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		pairings, err := c.handPairings(boards)
		if err = cmp.Or(err, c.pass(guards)); err != nil {
			return err
		}
		event, err := c.eventWithPlay()
		if err != nil {
			return err
		}
		step, err := event.Amend(pairings)
		if err != nil {
			return c.boardFault(err)
		}
		step = c.withoutUnchanged(step)
		if len(step.Due) == 0 {
			return errUnchanged
		}
		if err := c.holdUnbegun(step.Reset); err != nil {
			return err
		}
		return c.reseat(step, reason)
	})
}

// withoutUnchanged spares the matches that an amendment only repeats.
func (c *change) withoutUnchanged(step tournament.Step) tournament.Step {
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

// holdUnbegun locks the games to be cancelled, so that no first move slips in.
func (c *change) holdUnbegun(pairings []tournament.Pairing) error {
	slots := c.slots()
	for _, p := range pairings {
		if !p.Open() {
			continue
		}
		err := c.withMatch(slots[p.Slot], func(tx *storage.Tx, m *storage.Match) error {
			for _, game := range m.Games {
				if _, err := tx.LockGame(game.ID); err != nil {
					return err
				}
			}
			begun, err := play.Begun(tx.Reader, m)
			if begun {
				return c.boardFault(&tournament.BoardError{Problem: tournament.BoardBegun, Entrants: []string{p.First, p.Second}})
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *change) reseat(step tournament.Step, reason string) error {
	if err := c.reset(step.Reset); err != nil {
		return err
	}
	first := len(c.pairings)
	if err := c.publish(step.Due); err != nil {
		return err
	}
	var reseated []string
	for _, p := range c.pairings[first:] {
		reseated = append(reseated, p.FirstID, p.SecondID)
		if c.row.Status == storage.Paused && isOpen(p) {
			if err := c.withMatch(p, c.service.pauseMatch); err != nil {
				return err
			}
		}
	}
	if err := c.notify(storage.Notice{Code: "swiss_amended"}, reseated...); err != nil {
		return err
	}
	return c.log(boardAct(actAmended, "", reason, "round", strconv.Itoa(step.Due[0].Round)))
}
