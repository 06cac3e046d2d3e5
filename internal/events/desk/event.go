package desk

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

var announcing = limits.Rate{Name: "announcement", Burst: 20, Every: time.Minute}

// Pause stops every clock and all pairing.
func (s *Service) Pause(ctx context.Context, actor auth.Actor, id, reason string) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if err := c.RequireStatus(storage.Active); err != nil {
			return err
		}
		if err := c.Log(storage.DeskAct{Act: events.ActPaused, Text: reason}); err != nil {
			return err
		}
		c.Row.Status, c.Row.PausedAt = storage.Paused, c.Tx.Now.Play
		return c.WithOpenMatches(s.Play.Hold)
	})
}

// Resume undoes Pause. An arena's end, a league's dates and the deadlines of line-ups move by its length.
func (s *Service) Resume(ctx context.Context, actor auth.Actor, id, reason string) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if c.Row.Status == storage.Active {
			return fault.Conflict("tournament_not_paused")
		}
		if err := c.RequireStatus(storage.Paused); err != nil {
			return err
		}
		if err := c.Log(storage.DeskAct{Act: events.ActResumed, Text: reason}); err != nil {
			return err
		}
		pause := c.Tx.Now.Play.Sub(c.Row.PausedAt)
		if c.Row.Status, c.Row.PausedAt = storage.Active, 0; c.Row.EndsAt != 0 {
			c.Row.EndsAt = c.Row.EndsAt.Add(pause)
		}
		if err := c.ScheduleArenaEnd(); err != nil {
			return err
		}
		if err := c.Postpone(c.AllOpen(), pause); err != nil {
			return err
		}
		if err := c.DelayLineUps(pause); err != nil {
			return err
		}
		return c.WithOpenMatches(s.Play.Release)
	})
}

// Finish ends an event early, or at a dead end: nothing more is paired, and the
// standings are final once the matches under way are over.
func (s *Service) Finish(ctx context.Context, actor auth.Actor, id, reason string) error {
	return s.FinishIn(ctx, actor, id, reason, 0)
}

// FinishIn is Finish, unless a round has been published after the one given.
func (s *Service) FinishIn(ctx context.Context, actor auth.Actor, id, reason string, round int) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if err := cmp.Or(c.RequireStatus(storage.Active), c.Pass([]state.Guard{state.SawRound(round)})); err != nil {
			return err
		}
		if c.Row.Closed {
			return running.ErrUnchanged
		}
		if err := c.Log(storage.DeskAct{Act: events.ActClosed, Text: reason}); err != nil {
			return err
		}
		c.Row.Closed = true
		if err := c.VoidUnbegun(); err != nil {
			return err
		}
		return c.VoidLoneByes()
	})
}

// Cancel calls the event off. What was played stays on record.
func (s *Service) Cancel(ctx context.Context, actor auth.Actor, id, reason string) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		return c.Cancel(reason)
	})
}

// Announce publishes a message, and tells the entrants.
func (s *Service) Announce(ctx context.Context, actor auth.Actor, id, text string) error {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if err := fault.CheckText("text", text, 1, events.MaxAnnouncement); err != nil {
			return err
		}
		if err := s.Limits.Take(c.Tx, announcing, actor.PlayerID); err != nil {
			return err
		}
		if err := c.Log(storage.DeskAct{Act: events.ActAnnounced, Text: text}); err != nil {
			return err
		}
		return c.NotifyEntrants("tournament_announcement")
	})
}

// Offers are the acts that a tournament's state allows its organisers.
type Offers struct {
	Start, AddEntrant, AddTeam bool
}

// OffersOf returns them.
func OffersOf(snap *reading.Snapshot) Offers {
	return Offers{
		Start:      snap.Row.Status == storage.Pending && len(snap.Field()) >= snap.LeastField(),
		AddEntrant: snap.HasPlace() && !snap.HasTeams(),
		AddTeam:    snap.HasPlace() && snap.HasTeams(),
	}
}
