package running

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"reflect"
	"sync"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// ErrOvertaken reports that the tournament changed while its next step was worked out.
var ErrOvertaken = errors.New("the tournament has changed")

// pairingLocks keep one process from pairing the same tournament twice at once.
// They only save work: the version is what makes a step happen once.
type pairingLocks [256]sync.Mutex

var lockSeed = maphash.MakeSeed()

func (locks *pairingLocks) of(id string) *sync.Mutex {
	return &locks[maphash.String(lockSeed, id)%uint64(len(locks))]
}

// decision is the next version of a tournament, worked out from one before it.
type decision struct {
	from *state.State
	// entries and pairings are the news from the matches.
	entries  []*storage.Entry
	pairings []*storage.Pairing

	step        tournament.Step
	closed      bool
	draft       []tournament.Pairing
	draftEdited bool
	attention   events.Attention
	// rematch is what an idle arena of two plays after a wait, or zero.
	rematch tournament.Pairing
	// unseated are the encounters that are to be given boards.
	unseated []*storage.Pairing
}

// Advance takes in the latest results and publishes whatever they make due.
func (s *Runner) Advance(ctx context.Context, id string) error {
	lock := s.advancing.of(id)
	lock.Lock()
	defer lock.Unlock()
	for {
		var stored *state.State
		var matches []storage.MatchProgress
		err := s.DB.Snapshot(ctx, func(r storage.Reader) (err error) {
			stored, matches, err = s.States.Read(r, id)
			return err
		})
		if err != nil || stored.RequireRunning() != nil {
			return err
		}
		d, err := decide(stored, matches, s.DB.Estimate())
		if err == nil && d.rematch.First != "" {
			err = s.timeRematch(ctx, &d)
		}
		if err != nil || d.changesNothing() {
			return err
		}
		// Empty boards can end an encounter at once, so teams are looked at again.
		if err = s.Write(ctx, auth.Actor{}, id, d.commit); !errors.Is(err, ErrOvertaken) && (err != nil || !stored.HasTeams()) {
			return err
		}
	}
}

func decide(stored *state.State, matches []storage.MatchProgress, now instant.Now) (decision, error) {
	d := decision{from: stored, closed: stored.Row.Closed}
	d.entries, d.pairings = stored.News(matches)
	current := stored
	if len(d.pairings) > 0 {
		current = stored.With(d.entries, d.pairings)
	}
	event := current.Event()

	if stored.Row.Status == storage.Paused {
		// Withdrawals still take effect, but nothing is paired and nothing ends.
		event.Closed = true
		step, err := event.Next()
		d.step = tournament.Step{Reset: step.Reset, Forfeited: step.Forfeited}
		d.draft, d.draftEdited, d.attention = stored.Row.Draft, stored.Row.DraftEdited, events.Attention(stored.Row.Attention)
		return d, err
	}
	d.closed = d.closed || stored.Row.EndsAt != 0 && now.Play >= stored.Row.EndsAt
	event.Closed, d.unseated = d.closed, current.LackingBoards(now.Wall)
	if stored.Row.DraftEdited && !d.closed {
		if draft, err := event.CheckRound(stored.Row.Draft); err == nil {
			d.draft, d.draftEdited, d.attention = draft, true, events.NeedsRelease
			return d, nil
		}
	}
	step, err := event.Next()
	if errors.Is(err, tournament.ErrDeadEnd) {
		d.attention, err = events.DeadEnd, nil
	}
	if stored.HasTeams() {
		// The format has guessed the results of walkovers, which only their boards can give.
		if step.Finished = step.Finished && len(step.Due)+len(step.Forfeited) == 0; len(step.Forfeited) > 0 {
			step.Due, d.attention = nil, ""
		}
	}
	d.rematch = event.Rematch()
	if d.step = step; stored.Plan.ManualRounds {
		if d.step.Due, d.draft = holdBack(stored, step.Due); len(d.draft) > 0 {
			d.attention, d.step.Finished = events.NeedsRelease, false
		}
	}
	return d, err
}

// holdBack divides due pairings into those to publish, and the next round of
// each stage that an organiser has yet to release.
func holdBack(s *state.State, due []tournament.Pairing) (publish, draft []tournament.Pairing) {
	held, next := map[state.RoundKey]bool{}, map[tournament.Stage]int{}
	for _, p := range due {
		// A round without a match is held too, where more players may yet come to it.
		if (p.Open() || s.Traits().Attendance) && s.Released(p.Slot) == nil {
			held[state.RoundOf(p.Slot)] = true
			if next[p.Stage] == 0 || p.Round < next[p.Stage] {
				next[p.Stage] = p.Round
			}
		}
	}
	for _, p := range due {
		// A bye needs no release, unless the organiser may still give it to someone else.
		switch {
		case !held[state.RoundOf(p.Slot)] || !p.Open() && !s.Row.Format.PairsByHand():
			publish = append(publish, p)
		case p.Round == next[p.Stage]:
			draft = append(draft, p)
		}
	}
	return publish, draft
}

func (d decision) changesNothing() bool {
	row := d.from.Row
	sameDraft := len(d.draft)+len(row.Draft) == 0 || reflect.DeepEqual(d.draft, row.Draft)
	return len(d.pairings)+len(d.step.Reset)+len(d.step.Forfeited)+len(d.step.Due)+len(d.unseated) == 0 && !d.step.Finished &&
		d.closed == row.Closed && string(d.attention) == row.Attention && d.draftEdited == row.DraftEdited && sameDraft
}

// commit applies the decision, if it was made from the version that is stored.
func (d decision) commit(c *Change) error {
	if !c.SameAs(d.from) {
		return ErrOvertaken
	}
	c.adopt(d.entries, d.pairings)
	if err := c.Reset(d.step.Reset); err != nil {
		return err
	}
	if err := c.award(d.step.Forfeited); err != nil {
		return err
	}
	if err := c.Seat(d.unseated...); err != nil {
		return err
	}
	if err := c.Publish(d.step.Due); err != nil {
		return err
	}
	if c.Row.DraftEdited && !d.draftEdited && !d.closed {
		if err := c.Log(storage.DeskAct{Act: events.ActDraftDropped}); err != nil {
			return err
		}
	}
	newlyWaiting := string(d.attention) != c.Row.Attention || len(d.pairings) > 0
	c.Row.Closed, c.Row.Draft, c.Row.DraftEdited, c.Row.Attention = d.closed, d.draft, d.draftEdited, string(d.attention)
	switch {
	case d.step.Finished:
		return c.finish()
	case d.attention != "" && newlyWaiting && len(c.OpenPairings()) == 0:
		return c.NotifyOrganisers("tournament_" + string(d.attention))
	}
	return nil
}

func (c *Change) finish() error {
	c.Row.Status, c.Row.FinishedAt = storage.Finished, c.Tx.Now.Wall
	return cmp.Or(c.Crown(), c.Log(storage.DeskAct{Act: events.ActFinished}))
}

// Crown stores who has won, if anyone alone has.
func (c *Change) Crown() error {
	if err := c.ExpectRanking(); err != nil {
		return err
	}
	c.Row.ChampionID = c.Event().Champion(c.Ranking())
	return nil
}

// ExpectRanking comes before the standings are worked out, which takes several times as long as going through the event.
func (c *Change) ExpectRanking() error { return c.Tx.Expect(5 * c.Weight()) }
