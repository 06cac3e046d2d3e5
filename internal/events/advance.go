package events

import (
	"context"
	"errors"
	"hash/maphash"
	"reflect"
	"sync"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// errOvertaken reports that the tournament changed while its next step was worked out.
var errOvertaken = errors.New("the tournament has changed")

// turnstiles keep one process from pairing the same tournament twice at once.
// They only save work: the version is what makes a step happen once.
type turnstiles struct {
	locks [256]sync.Mutex
}

var turnstileSeed = maphash.MakeSeed()

func (t *turnstiles) of(id string) *sync.Mutex {
	return &t.locks[maphash.String(turnstileSeed, id)%uint64(len(t.locks))]
}

// decision is the next version of a tournament, worked out from one before it.
type decision struct {
	from *state
	// entries and pairings are the news from the matches.
	entries  []*storage.Entry
	pairings []*storage.Pairing

	step        tournament.Step
	closed      bool
	draft       []tournament.Pairing
	draftEdited bool
	attention   Attention
	// rematch is what an idle arena of two plays after a wait, or zero.
	rematch tournament.Pairing
}

// advance takes in the latest results and publishes whatever they make due.
func (s *Service) advance(ctx context.Context, id string) error {
	turnstile := s.advancing.of(id)
	turnstile.Lock()
	defer turnstile.Unlock()
	for {
		var stored *state
		var matches []storage.MatchProgress
		err := s.DB.Snapshot(ctx, func(r storage.Reader) (err error) {
			stored, matches, err = s.read(r, id)
			return err
		})
		if err != nil || stored.requireRunning() != nil {
			return err
		}
		d, err := decide(stored, matches, s.DB.Estimate().Play)
		if err == nil && d.rematch.First != "" {
			err = s.timeRematch(ctx, &d)
		}
		if err != nil || d.changesNothing() {
			return err
		}
		if err = s.write(ctx, auth.Actor{}, id, d.commit); !errors.Is(err, errOvertaken) {
			return err
		}
	}
}

func decide(stored *state, matches []storage.MatchProgress, now instant.Play) (decision, error) {
	d := decision{from: stored, closed: stored.row.Closed}
	d.entries, d.pairings = stored.news(matches)
	event := stored.with(d.entries, d.pairings).event()

	if stored.row.Status == storage.Paused {
		// Withdrawals still take effect, but nothing is paired and nothing ends.
		event.Closed = true
		step, err := event.Next()
		d.step = tournament.Step{Reset: step.Reset, Forfeited: step.Forfeited}
		d.draft, d.draftEdited, d.attention = stored.row.Draft, stored.row.DraftEdited, Attention(stored.row.Attention)
		return d, err
	}
	d.closed = d.closed || stored.row.EndsAt != 0 && now >= stored.row.EndsAt
	event.Closed = d.closed
	if stored.row.DraftEdited && !d.closed {
		if draft, err := event.CheckRound(stored.row.Draft); err == nil {
			d.draft, d.draftEdited, d.attention = draft, true, NeedsRelease
			return d, nil
		}
	}
	step, err := event.Next()
	if errors.Is(err, tournament.ErrDeadEnd) {
		d.attention, err = DeadEnd, nil
	}
	d.rematch = event.Rematch()
	if d.step = step; stored.plan.ManualRounds {
		if d.step.Due, d.draft = stored.holdBack(step.Due); len(d.draft) > 0 {
			d.attention = NeedsRelease
		}
	}
	return d, err
}

// holdBack divides due pairings into those to publish, and the next round of
// each stage that an organiser has yet to release.
func (s *state) holdBack(due []tournament.Pairing) (publish, draft []tournament.Pairing) {
	held, next := map[roundKey]bool{}, map[tournament.Stage]int{}
	for _, p := range due {
		if p.Open() && s.released(p.Slot) == nil {
			held[roundOf(p.Slot)] = true
			if next[p.Stage] == 0 || p.Round < next[p.Stage] {
				next[p.Stage] = p.Round
			}
		}
	}
	for _, p := range due {
		// A bye needs no release, unless the organiser may still give it to someone else.
		switch {
		case !held[roundOf(p.Slot)] || !p.Open() && !s.row.Format.PairsByHand():
			publish = append(publish, p)
		case p.Round == next[p.Stage]:
			draft = append(draft, p)
		}
	}
	return publish, draft
}

func (d decision) changesNothing() bool {
	row := d.from.row
	sameDraft := len(d.draft)+len(row.Draft) == 0 || reflect.DeepEqual(d.draft, row.Draft)
	return len(d.pairings)+len(d.step.Reset)+len(d.step.Forfeited)+len(d.step.Due) == 0 && !d.step.Finished &&
		d.closed == row.Closed && string(d.attention) == row.Attention && d.draftEdited == row.DraftEdited && sameDraft
}

// commit applies the decision, if it was made from the version that is stored.
func (d decision) commit(c *change) error {
	if !c.sameAs(d.from) {
		return errOvertaken
	}
	c.adopt(d.entries, d.pairings)
	if err := c.reset(d.step.Reset); err != nil {
		return err
	}
	if err := c.award(d.step.Forfeited); err != nil {
		return err
	}
	if err := c.publish(d.step.Due); err != nil {
		return err
	}
	if c.row.DraftEdited && !d.draftEdited && !d.closed {
		if err := c.log(storage.DeskAct{Act: actDraftDropped}); err != nil {
			return err
		}
	}
	newlyWaiting := string(d.attention) != c.row.Attention || len(d.pairings) > 0
	c.row.Closed, c.row.Draft, c.row.DraftEdited, c.row.Attention = d.closed, d.draft, d.draftEdited, string(d.attention)
	switch {
	case d.step.Finished:
		return c.finish()
	case d.attention != "" && newlyWaiting && len(c.openPairings()) == 0:
		return c.notifyOrganisers("tournament_" + string(d.attention))
	}
	return nil
}

func (c *change) finish() error {
	c.row.Status, c.row.FinishedAt = storage.Finished, c.tx.Now.Wall
	c.crown()
	return c.log(storage.DeskAct{Act: actFinished})
}

func (c *change) crown() { c.row.ChampionID = c.event().Champion(c.standings()) }
