package running

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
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

// release lets a slot's round be played, and draws its openings if it shares them.
func (c *Change) release(slot tournament.Slot) *storage.ReleasedRound {
	if round := c.Released(slot); round != nil {
		return round
	}
	key := c.ReleaseKey(slot)
	round := storage.ReleasedRound{Stage: key.Stage, Round: key.Round}
	if c.Plan.SharedOpening {
		used := map[int]int{}
		for _, earlier := range c.Row.Rounds {
			if len(earlier.Openings) > 0 {
				used[earlier.Openings[0]]++
			}
		}
		numbers := c.Rules.OpeningNumbers()
		rand.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
		slices.SortStableFunc(numbers, func(a, b int) int { return used[a] - used[b] })
		round.Openings = numbers[:min(len(numbers), sharedOpenings)]
	}
	c.Row.Rounds = append(c.Row.Rounds, round)
	return &c.Row.Rounds[len(c.Row.Rounds)-1]
}

// Publish creates the matches of new pairings, which may carry their results already.
// An encounter of teams gets its result from its boards instead.
func (c *Change) Publish(pairings []tournament.Pairing) error {
	if err := c.Tx.Expect(len(pairings)); err != nil {
		return err
	}
	if len(c.Pairings) == 0 && len(pairings) > 0 && c.Settings.Swiss.Acceleration != "" {
		last := c.BuildEvent().LastAccelerated()
		c.Settings.SwissLimits.LastAccelerated, c.Row.Settings.SwissLimits.LastAccelerated = last, last
	}
	matches := make([]*storage.Match, len(pairings))
	var fixtures, encounters []*storage.Pairing
	for i, p := range pairings {
		matches[i] = c.matchFor(p)
		row := &storage.Pairing{
			MatchID: matches[i].ID, TournamentID: c.Row.ID, Position: len(c.Pairings),
			Stage: p.Stage, GroupNumber: p.Group, Round: p.Round, Board: p.Board, ToFinal: p.ToFinal,
			FirstID: p.First, SecondID: p.Second, Requested: p.Requested,
		}
		row.SetNotes(p.Notes)
		state.SetResult(row, p.Result)
		if c.HasTeams() && !p.IsBye() {
			c.makeEncounter(row, matches[i])
			encounters = append(encounters, row)
		} else if c.IsLeague() && p.Open() {
			row.PlayBy, row.RemindedAt = c.playBy(p.Slot), c.Tx.Now.Wall
			fixtures = append(fixtures, row)
		}
		c.Pairings = append(c.Pairings, row)
		c.editedPairings[row.Position] = row
	}
	if err := c.Runner.Play.Create(c.Tx, matches...); err != nil {
		return err
	}
	if err := c.callLineUps(encounters); err != nil {
		return err
	}
	return c.announceFixtures(fixtures)
}

func (c *Change) matchFor(p tournament.Pairing) *storage.Match {
	return c.newMatch(p, c.RulesFor(p.Stage, p.ToFinal), c.Staging(p.Stage, nil))
}

func (c *Change) newMatch(p tournament.Pairing, rules match.Rules, terms storage.Terms) *storage.Match {
	m := &storage.Match{ID: ids.New(), TournamentID: c.Row.ID, FirstID: p.First, SecondID: p.Second, Rules: rules, Terms: terms}
	if p.Open() {
		m.Terms.Openings = c.release(p.Slot).Openings
		// Two computers would never press Ready.
		m.Terms.Scheduled = m.Terms.Scheduled && (!state.IsComputer(p.First) || !state.IsComputer(p.Second))
		return m
	}
	r := p.Result
	m.Status, m.Outcome = storage.Finished, state.MatchOutcome(r.Outcome)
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
func (c *Change) playBy(slot tournament.Slot) instant.Wall {
	soonest := c.Tx.Now.Wall.Add(c.RoundTime())
	if slot.Stage.NeedsWinner() || !c.Traits().Fixtures {
		return soonest
	}
	return max(soonest, c.Row.StartedAt.Add(time.Duration(slot.Round)*c.RoundTime()))
}

// Reset voids published pairings. Their games stay on record.
func (c *Change) Reset(pairings []tournament.Pairing) error {
	if len(pairings) == 0 {
		return nil
	}
	slots := c.BySlot()
	for _, stale := range pairings {
		p := slots[stale.Slot]
		if err := c.Void(p); err != nil {
			return err
		}
		if !stale.IsBye() {
			if err := c.Log(storage.DeskAct{Act: events.ActReset, MatchID: p.MatchID}); err != nil {
				return err
			}
		}
	}
	return nil
}

// Void takes a pairing out of the event, with any boards under it.
func (c *Change) Void(p *storage.Pairing) error {
	for _, board := range c.BoardsOf(p) {
		if err := c.voidAlone(board); err != nil {
			return err
		}
	}
	return c.voidAlone(p)
}

func (c *Change) voidAlone(p *storage.Pairing) error {
	c.EditPairing(p).Voided = true
	return c.WithMatch(p, c.Runner.Play.Void)
}

// WithMatch locks a pairing's match, and acts on it.
func (c *Change) WithMatch(p *storage.Pairing, act func(*storage.Tx, *storage.Match) error) error {
	m, err := c.Tx.LockMatch(p.MatchID)
	if err != nil {
		return err
	}
	return act(c.Tx, m)
}

// LockBegun reports whether anything has been played in a pairing's match, which a
// forfeit alone is not. Its games stay locked, so that no first move slips in.
func (c *Change) LockBegun(p *storage.Pairing) (bool, error) {
	m, err := c.Tx.LockMatch(p.MatchID)
	if err != nil || m.Reason == play.ByForfeit && m.FirstWins+m.SecondWins+m.Draws == 0 {
		return false, err
	}
	for _, game := range m.Games {
		if _, err := c.Tx.LockGame(game.ID); err != nil {
			return false, err
		}
	}
	return play.Begun(c.Tx.Reader, m)
}

// award ends open matches by forfeit, as their pairings' results say.
func (c *Change) award(pairings []tournament.Pairing) error {
	if len(pairings) == 0 {
		return nil
	}
	if c.HasTeams() {
		return c.awardEncounters(pairings)
	}
	slots := c.BySlot()
	for _, decided := range pairings {
		if err := c.awardMatch(slots[decided.Slot], decided.Result.Outcome); err != nil {
			return err
		}
	}
	return nil
}

func (c *Change) awardMatch(p *storage.Pairing, outcome tournament.Outcome) error {
	return c.WithMatch(p, func(_ *storage.Tx, m *storage.Match) error {
		if m.Status.Over() {
			return ErrOvertaken
		}
		return c.Forfeit(c.EditPairing(p), m, state.MatchOutcome(outcome))
	})
}

// Forfeit gives away a locked match that is not over. The games played keep their score.
func (c *Change) Forfeit(p *storage.Pairing, m *storage.Match, outcome match.Outcome) error {
	state.SetResult(p, tournament.Result{
		Outcome: state.Outcomes[outcome], Forfeit: true, FirstGames: m.FirstWins, SecondGames: m.SecondWins, DrawnGames: m.Draws,
	})
	return c.Runner.Play.Forfeit(c.Tx, m, outcome)
}
