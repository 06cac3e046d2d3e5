package schedules

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/plans"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

// roomGrace is how long after its hour an evening over the board waits for its first name.
const roomGrace = 2 * events.Day

// lockEvent begins a change to a tournament, or returns nil if it has gone.
func (s *Service) lockEvent(tx *storage.Tx, actor auth.Actor, id string) (*running.Change, error) {
	row, err := tx.LockTournament(id)
	if fault.Is(err, "not_found") {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	stored, err := s.States.Load(tx.Reader, row)
	if err != nil {
		return nil, err
	}
	return s.NewChange(tx, actor, stored), nil
}

// lockEvents comes before a change to several of a schedule's tournaments, since deleting one takes later locks.
func (s *schedule) lockEvents(tx *storage.Tx) error {
	for _, id := range slices.Sorted(maps.Keys(s.made)) {
		if _, err := tx.LockTournament(id); err != nil && !fault.Is(err, "not_found") {
			return err
		}
	}
	return nil
}

func unentered(c *running.Change) bool {
	return len(c.Pairings) == 0 && !slices.ContainsFunc(c.Entries, func(e *storage.Entry) bool { return e.State != storage.EntryLeft })
}

// removeUnentered deletes the scheduled tournaments to which nobody came.
func (s *Service) removeUnentered(ctx context.Context) error {
	now := s.DB.Estimate().Wall
	rows, err := s.DB.Read(ctx).UnenteredTournaments(now)
	for _, row := range rows {
		t, failure := state.TermsOf(row)
		if failure == nil && tooLate(row, t, now) {
			failure = s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
				c, err := s.lockEvent(tx, auth.Actor{}, row.ID)
				if c == nil || !unentered(c) || !tooLate(c.Row, c.Terms, tx.Now.Wall) {
					return err
				}
				return s.plans.Remove(tx, c.Row.ID)
			})
		}
		err = errors.Join(err, failure)
	}
	return err
}

// undateForgotten takes the start from an evening that has entrants and was never
// begun, which would otherwise head the list of coming events for ever.
func (s *Service) undateForgotten(ctx context.Context) error {
	forgotten, err := s.DB.Read(ctx).ScheduledStillWaiting(s.DB.Estimate().Wall.Add(-roomGrace))
	for _, id := range forgotten {
		failure := s.Write(ctx, auth.Actor{}, id, func(c *running.Change) error {
			if !c.Plan.OverTheBoard || unentered(c) || c.Row.Status != storage.Pending || !tooLate(c.Row, c.Terms, c.Tx.Now.Wall) {
				return running.ErrUnchanged
			}
			plan := c.Plan
			plan.StartsAt = nil
			if err := plans.Replace(c, plan); err != nil {
				return err
			}
			return c.NotifyOrganisers("tournament_not_begun")
		})
		if !fault.Is(failure, "not_found") {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// tooLate reports whether the time for entering a tournament has passed.
func tooLate(row *storage.Tournament, t events.Terms, now instant.Wall) bool {
	switch {
	case row.Status.Over():
		return true
	case row.Status != storage.Pending || row.StartsAt == 0:
		return false
	case t.Plan.OverTheBoard:
		return now >= row.StartsAt.Add(roomGrace)
	}
	return now >= row.StartsAt && t.LeastField() > 0 // An arena starts empty, and takes entrants to its end.
}

// removeIfUnentered deletes a date's tournament, unless it has begun or somebody has entered.
func (s *Service) removeIfUnentered(tx *storage.Tx, actor auth.Actor, d date) (gone bool, err error) {
	c, err := s.lockEvent(tx, actor, d.TournamentID)
	if c == nil || c.Started() || !unentered(c) {
		return c == nil, err
	}
	return true, s.plans.Remove(tx, c.Row.ID)
}

// follow gives a tournament that has not begun what has changed between two plans, and leaves it the rest of its own.
func follow(c *running.Change, before, after events.Plan) error {
	if c.Row.Status != storage.Pending || events.MarkOf(before) == events.MarkOf(after) {
		return nil
	}
	plan, err := patched(c.Plan, before, after)
	if err != nil {
		return err
	}
	plan.SeriesID = cmp.Or(plan.SeriesID, c.Plan.SeriesID) // A tournament leaves a series only by an act of its own.
	plan.Hall.Timetable, plan.Hall.TimeZone = c.Plan.Hall.Timetable, c.Plan.Hall.TimeZone
	start := c.Row.StartsAt
	if err := plans.Replace(c, plan); err != nil {
		return err
	}
	if c.Row.StartsAt != start {
		if err := c.NotifyEntrants("tournament_moved"); err != nil {
			return err
		}
	}
	return c.Save()
}

// patched is own with each field in which after differs from before.
func patched(own, before, after events.Plan) (plan events.Plan, err error) {
	var fields [3]map[string]json.RawMessage
	for i, p := range []events.Plan{own, before, after} {
		encoded, encodeErr := json.Marshal(p)
		if err := cmp.Or(encodeErr, json.Unmarshal(encoded, &fields[i])); err != nil {
			return plan, err
		}
	}
	result, old, changed := fields[0], fields[1], fields[2]
	maps.DeleteFunc(result, func(name string, _ json.RawMessage) bool { return old[name] != nil && changed[name] == nil })
	for name, value := range changed {
		if !slices.Equal(value, old[name]) {
			result[name] = value
		}
	}
	encoded, err := json.Marshal(result)
	err = cmp.Or(err, json.Unmarshal(encoded, &plan))
	return plan, err
}
