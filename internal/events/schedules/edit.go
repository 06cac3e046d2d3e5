package schedules

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

const maxSchedules = 20

// changes is spent by whatever can bring a new tournament about.
var changes = limits.Rate{Name: "schedule", Burst: 60, Every: 5 * time.Minute}

// NewSchedule is what the author of a schedule chooses.
type NewSchedule struct {
	Plan events.Plan `json:"plan" doc:"That of each event. Its starts_at and timetable are ignored."`
	Timing
}

// Create makes a schedule, and those of its tournaments that are due.
func (s *Service) Create(ctx context.Context, actor auth.Actor, wanted NewSchedule) (Schedule, error) {
	plan, r, err := s.check(ctx, actor, wanted)
	if err != nil {
		return Schedule{}, err
	}
	id := ids.New()
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.TakeTurn("schedules of " + actor.PlayerID); err != nil {
			return err
		}
		has, err := tx.CountSchedules(actor.PlayerID)
		err = cmp.Or(err, checkStart("first_start", r.moment(r.first), tx.Now.Wall.Time()), s.Limits.Quota("schedules", has, maxSchedules))
		if err != nil {
			return err
		}
		sch := &schedule{row: &storage.Schedule{ID: id, OwnerID: actor.PlayerID, Version: 1, CheckedAt: tx.Now.Wall, CreatedAt: tx.Now.Wall}}
		if err := cmp.Or(sch.set(plan, r), s.Limits.Take(tx, changes, actor.PlayerID)); err != nil {
			return err
		}
		return tx.Insert(sch.row)
	})
	return s.afterChange(ctx, actor, id, err)
}

var errOnlyTried = errors.New("the tournament was only tried")

// check refuses a schedule whose tournaments the actor could not make, by making one and undoing it.
func (s *Service) check(ctx context.Context, actor auth.Actor, wanted NewSchedule) (events.Plan, rule, error) {
	wanted.Plan.StartsAt, wanted.Plan.Hall.Timetable = nil, nil
	t, planErr := wanted.Plan.Resolve()
	r, err := wanted.resolve()
	if err = cmp.Or(actor.Require(auth.ScopeOrganise), planErr, err); err != nil {
		return t.Plan, r, err
	}
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		_, err := s.plans.CreateScheduled(tx, actor, ids.New(), t.Plan)
		return cmp.Or(err, errOnlyTried)
	})
	if errors.Is(err, errOnlyTried) {
		err = nil
	}
	return t.Plan, r, err
}

func checkStart(field string, start, now time.Time) error {
	if !start.After(now) || start.After(now.AddDate(maxYearsAhead, 0, 0)) {
		return fault.Invalid(field, "bad_start_time", "Max", maxYearsAhead)
	}
	return nil
}

func (s *schedule) set(plan events.Plan, r rule) error {
	t, err := plan.Resolve()
	if err != nil {
		return err
	}
	s.plan, s.rule = plan, r
	row := s.row
	row.ClubID, row.Visibility, row.Format = plan.ClubID, cmp.Or(plan.Visibility, storage.Public), plan.Format
	row.Variant, row.Words = t.Rules.Variant.String(), storage.EventWords(plan.Name, plan.Place)
	row.FirstStart, row.TimeZone, row.Repeat, row.LastDate, row.DaysAhead = r.FirstStart, r.TimeZone, string(r.Repeat), r.LastDate, r.DaysAhead
	row.Plan, err = json.Marshal(plan)
	return err
}

// Update replaces a schedule's plan and timing. The tournaments that it has made
// and that have not begun follow. A version of 0 is any.
func (s *Service) Update(ctx context.Context, actor auth.Actor, id string, wanted NewSchedule, version int64) (Schedule, error) {
	stored, err := requireManager(s.DB.Read(ctx), actor, id)
	if err != nil {
		return Schedule{}, err
	}
	var before events.Plan
	if err := json.Unmarshal(stored.Plan, &before); err != nil {
		return Schedule{}, err
	}
	wanted.Plan = wanted.Plan.KeepingNotice(before)
	wanted.Plan.Visibility = cmp.Or(wanted.Plan.Visibility, stored.Visibility)
	plan, r, err := s.check(ctx, actor, wanted)
	if err != nil {
		return Schedule{}, err
	}
	return s.change(ctx, actor, id, version, func(tx *storage.Tx, sch *schedule) error {
		now := tx.Now.Wall.Time()
		if first := r.moment(r.first); first.After(now) {
			if err := checkStart("first_start", first, now); err != nil {
				return err
			}
		}
		before := *sch
		if plan.ClubID != sch.row.ClubID {
			sch.row.OwnerID = actor.PlayerID // Its author may have no part in the other club.
		}
		if err := cmp.Or(sch.set(plan, r), sch.lockEvents(tx)); err != nil {
			return err
		}
		for _, d := range before.storedDates() {
			if err := s.carryOver(tx, actor, &before, sch, d); err != nil {
				return err
			}
		}
		if len(sch.between(now.Add(-keptFor), now.AddDate(maxYearsAhead, 0, 1))) == 0 {
			return fault.Invalid("last_date", "no_date_left")
		}
		return nil
	})
}

// carryOver brings a stored date into line with a changed schedule.
func (s *Service) carryOver(tx *storage.Tx, actor auth.Actor, before, after *schedule, d date) error {
	if !d.start.After(tx.Now.Wall.Time()) {
		return nil
	}
	if _, inRule := after.on(d.Day); !inRule {
		gone, err := s.removeIfUnentered(tx, actor, d)
		if err != nil {
			return err
		}
		if gone || d.off() {
			return after.drop(tx, d)
		}
	}
	c, err := s.lockEvent(tx, actor, d.TournamentID)
	switch {
	case err != nil:
		return err
	case c != nil:
		return follow(c, before.planFor(d), after.planFor(d))
	}
	d.Problem = storage.DateProblem{} // The change may have mended it.
	return after.put(tx, d)
}

// End deletes a schedule, with its coming tournaments that nobody has entered.
func (s *Service) End(ctx context.Context, actor auth.Actor, id string) error {
	return s.manage(ctx, actor, id, func(tx *storage.Tx, sch *schedule) error { return s.end(tx, actor, sch) })
}

func (s *Service) end(tx *storage.Tx, actor auth.Actor, sch *schedule) error {
	if err := sch.lockEvents(tx); err != nil {
		return err
	}
	for _, d := range sch.storedDates() {
		if d.event != nil && d.start.After(tx.Now.Wall.Time()) {
			if _, err := s.removeIfUnentered(tx, actor, d); err != nil {
				return err
			}
		}
	}
	return tx.DeleteSchedule(sch.row.ID)
}

// manage acts on a locked schedule for one who may change it.
func (s *Service) manage(ctx context.Context, actor auth.Actor, id string, act func(*storage.Tx, *schedule) error) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		if _, err := tx.LockSchedule(id); err != nil {
			return err
		}
		row, err := requireManager(tx.Reader, actor, id)
		if err != nil {
			return err
		}
		sch, err := loadOne(tx.Reader, row)
		if err != nil {
			return err
		}
		return act(tx, sch)
	})
}

// change is manage for an act that makes the schedule's next version.
func (s *Service) change(ctx context.Context, actor auth.Actor, id string, version int64, act func(*storage.Tx, *schedule) error) (Schedule, error) {
	return s.afterChange(ctx, actor, id, s.manage(ctx, actor, id, func(tx *storage.Tx, sch *schedule) error {
		if version != 0 && version != sch.row.Version {
			return fault.Conflict("schedule_changed")
		}
		if err := s.closePast(tx, sch); err != nil {
			return err
		}
		if err := act(tx, sch); err != nil {
			return err
		}
		if err := s.Limits.Take(tx, changes, actor.PlayerID); err != nil {
			return err
		}
		sch.row.Version, sch.row.DueAt = sch.row.Version+1, 0
		return tx.Update(sch.row)
	}))
}

func (s *Service) afterChange(ctx context.Context, actor auth.Actor, id string, err error) (Schedule, error) {
	if err != nil {
		return Schedule{}, err
	}
	// The change stands whatever happens here, and the sweep will try again.
	s.Report("make scheduled events", s.advance(ctx, id))
	return s.Get(ctx, actor, id)
}
