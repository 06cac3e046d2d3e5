package events

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// sharedOpenings is how many openings are drawn for a round: one for each pair
// of games. A longer match draws the rest for itself.
const sharedOpenings = 10

type roundKey struct {
	stage tournament.Stage
	round int
}

func roundOf(slot tournament.Slot) roundKey { return roundKey{slot.Stage, slot.Round} }

// releaseKey is the round under which a slot is released. An arena is all one.
func (s *state) releaseKey(slot tournament.Slot) roundKey {
	if s.isArena() {
		slot.Round = 1
	}
	return roundOf(slot)
}

// released returns the record of a slot's round, or nil if it is not released.
func (s *state) released(slot tournament.Slot) *storage.ReleasedRound {
	key := s.releaseKey(slot)
	for i, round := range s.row.Rounds {
		if (roundKey{round.Stage, round.Round}) == key {
			return &s.row.Rounds[i]
		}
	}
	return nil
}

// release lets a slot's round be played, and draws its openings if it shares them.
func (c *change) release(slot tournament.Slot) *storage.ReleasedRound {
	if round := c.released(slot); round != nil {
		return round
	}
	key := c.releaseKey(slot)
	round := storage.ReleasedRound{Stage: key.stage, Round: key.round}
	if c.plan.SharedOpening {
		used := map[int]int{}
		for _, earlier := range c.row.Rounds {
			if len(earlier.Openings) > 0 {
				used[earlier.Openings[0]]++
			}
		}
		numbers := c.rules.OpeningNumbers()
		rand.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
		slices.SortStableFunc(numbers, func(a, b int) int { return used[a] - used[b] })
		round.Openings = numbers[:min(len(numbers), sharedOpenings)]
	}
	c.row.Rounds = append(c.row.Rounds, round)
	return &c.row.Rounds[len(c.row.Rounds)-1]
}

// publish creates the matches of new pairings, which may carry their results already.
func (c *change) publish(pairings []tournament.Pairing) error {
	matches := make([]*storage.Match, len(pairings))
	var fixtures []*storage.Pairing
	for i, p := range pairings {
		matches[i] = c.matchFor(p)
		row := &storage.Pairing{
			MatchID: matches[i].ID, TournamentID: c.row.ID, Position: len(c.pairings),
			Stage: p.Stage, GroupNumber: p.Group, Round: p.Round, Board: p.Board, ToFinal: p.ToFinal,
			FirstID: p.First, SecondID: p.Second, Requested: p.Requested,
		}
		row.SetNotes(p.Notes)
		setResult(row, p.Result)
		if c.isLeague() && p.Open() {
			row.PlayBy, row.RemindedAt = c.playBy(p.Slot), c.tx.Now.Wall
			fixtures = append(fixtures, row)
		}
		c.pairings = append(c.pairings, row)
		c.editedPairings[row.Position] = row
	}
	if err := c.service.play.Create(c.tx, matches...); err != nil {
		return err
	}
	return c.announceFixtures(fixtures)
}

func (c *change) matchFor(p tournament.Pairing) *storage.Match {
	m := &storage.Match{
		ID: ids.New(), TournamentID: c.row.ID, FirstID: p.First, SecondID: p.Second,
		Rules: c.rulesFor(p.Stage, p.ToFinal), Terms: c.staging(p.Stage, nil),
	}
	if p.Open() {
		m.Terms.Openings = c.release(p.Slot).Openings
		// Two computers would never press Ready.
		m.Terms.Scheduled = m.Terms.Scheduled && (!isComputer(p.First) || !isComputer(p.Second))
		return m
	}
	r := p.Result
	m.Status, m.Outcome = storage.Finished, matchOutcome(r.Outcome)
	m.FirstWins, m.SecondWins, m.Draws = r.FirstGames, r.SecondGames, r.DrawnGames
	if r.Forfeit {
		m.Reason = play.ByForfeit
	} else if p.IsBye() {
		m.Reason = play.ByBye
	}
	return m
}

// playBy dates a league's match. The fixtures of a table are all published at
// the start, so their dates count from it; any other has one round's time.
func (c *change) playBy(slot tournament.Slot) instant.Wall {
	soonest := c.tx.Now.Wall.Add(c.roundTime())
	if slot.Stage.NeedsWinner() || c.row.Format == tournament.Swiss {
		return soonest
	}
	return max(soonest, c.row.StartedAt.Add(time.Duration(slot.Round)*c.roundTime()))
}

// reset voids published pairings. Their games stay on record.
func (c *change) reset(pairings []tournament.Pairing) error {
	if len(pairings) == 0 {
		return nil
	}
	slots := c.slots()
	for _, stale := range pairings {
		p := slots[stale.Slot]
		if err := c.void(p); err != nil {
			return err
		}
		if !stale.IsBye() {
			if err := c.log(storage.DeskAct{Act: actReset, MatchID: p.MatchID}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *change) void(p *storage.Pairing) error {
	c.editPairing(p).Voided = true
	return c.withMatch(p, c.service.play.Void)
}

func (c *change) withMatch(p *storage.Pairing, act func(*storage.Tx, *storage.Match) error) error {
	m, err := c.tx.LockMatch(p.MatchID)
	if err != nil {
		return err
	}
	return act(c.tx, m)
}

// award ends open matches by forfeit, as their pairings' results say.
func (c *change) award(pairings []tournament.Pairing) error {
	if len(pairings) == 0 {
		return nil
	}
	slots := c.slots()
	for _, decided := range pairings {
		p := c.editPairing(slots[decided.Slot])
		err := c.withMatch(p, func(tx *storage.Tx, m *storage.Match) error {
			if m.Status.Over() {
				return errOvertaken
			}
			return c.forfeit(p, m, matchOutcome(decided.Result.Outcome))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// forfeit gives away a locked match that is not over. The games played keep their score.
func (c *change) forfeit(p *storage.Pairing, m *storage.Match, outcome match.Outcome) error {
	setResult(p, tournament.Result{
		Outcome: outcomes[outcome], Forfeit: true, FirstGames: m.FirstWins, SecondGames: m.SecondWins, DrawnGames: m.Draws,
	})
	return c.service.play.Forfeit(c.tx, m, outcome)
}
