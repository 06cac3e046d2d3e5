package schedules

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/localtime"
	"github.com/damiera/damiera/internal/storage"
)

// DateChange says how one date differs from the others. Its zero value puts the date back as it was.
type DateChange struct {
	Skip    bool   `json:"skip,omitempty" doc:"Its event, if made, is deleted; or cancelled, if somebody has entered."`
	Start   string `json:"start,omitempty" maxLength:"30" doc:"Another local date and time."`
	Name    string `json:"name,omitempty" doc:"Another name."`
	Place   string `json:"place,omitempty" doc:"Another place."`
	Version int64  `json:"version,omitempty" doc:"If given, the change is refused unless this is the schedule's version."`
}

// ChangeDate skips, alters or puts back the date that the rule gives for a day.
func (s *Service) ChangeDate(ctx context.Context, actor auth.Actor, id, day string, wanted DateChange) (Schedule, error) {
	return s.change(ctx, actor, id, wanted.Version, func(tx *storage.Tx, sch *schedule) error {
		now := tx.Now.Wall.Time()
		d, exists := sch.dateOn(day)
		if !exists || d.start.After(now.AddDate(maxYearsAhead+1, 0, 0)) {
			return fault.NotFound("date")
		}
		c, err := s.lockEvent(tx, actor, d.TournamentID)
		if err != nil {
			return err
		}
		if c != nil {
			d.event = c.Row
		}
		if err := d.requireOpen(now); err != nil {
			return err
		}
		if wanted.Skip {
			return s.skip(tx, sch, d, c)
		}
		return alter(tx, sch, d, c, wanted)
	})
}

// requireOpen refuses to change a date that is history. An event that still waits for its draw can be put off.
func (d date) requireOpen(now time.Time) error {
	switch {
	case d.begun():
		return fault.Conflict("date_begun")
	case !d.start.After(now) && (d.event == nil || d.off()):
		return fault.Conflict("date_past")
	}
	return nil
}

func (s *Service) skip(tx *storage.Tx, sch *schedule, d date, c *running.Change) (err error) {
	switch {
	case c == nil:
		d.TournamentID = ""
	case unentered(c):
		d.TournamentID, err = "", s.plans.Remove(tx, c.Row.ID)
	case !d.off():
		if err = c.Cancel(""); err == nil {
			err = c.Save()
		}
	}
	if err != nil {
		return err
	}
	if !d.inRule {
		return sch.drop(tx, d) // There is no usual date to put back.
	}
	d.Skipped, d.Problem = true, storage.DateProblem{}
	return sch.put(tx, d)
}

func alter(tx *storage.Tx, sch *schedule, d date, c *running.Change, wanted DateChange) (err error) {
	if c == nil || d.off() {
		// A cancelled tournament stays on record, and another is made.
		c, d.TournamentID = nil, ""
	}
	if !d.inRule && c == nil {
		return fault.NotFound("date")
	}
	if d, err = sch.altered(d, wanted); err != nil {
		return err
	}
	after := sch.planFor(d)
	if c == nil || !after.StartsAt.Equal(c.Row.StartsAt.Time()) {
		if err := checkStart("start", *after.StartsAt, tx.Now.Wall.Time()); err != nil {
			return err
		}
	}
	if c != nil {
		before := after
		before.Name, before.Place, before.StartsAt = c.Plan.Name, c.Plan.Place, c.Plan.StartsAt
		if err := follow(c, before, after); err != nil {
			return err
		}
	}
	return sch.put(tx, d)
}

// altered is a date with what is wanted for it. What is the same as ever is not kept, so that it follows the schedule.
func (s *schedule) altered(d date, wanted DateChange) (date, error) {
	unless := func(usual, text string) string {
		if text = strings.TrimSpace(text); text == usual {
			return ""
		}
		return text
	}
	d.Skipped, d.Problem, d.MovedTo = false, storage.DateProblem{}, ""
	d.Name, d.Place = unless(s.plan.Name, wanted.Name), unless(s.plan.Place, wanted.Place)
	if wanted.Start != "" {
		reading, err := localtime.Parse("start", wanted.Start)
		if err != nil {
			return d, err
		}
		usual, _ := s.on(d.Day)
		d.MovedTo, d.start = unless(localtime.Format(usual), localtime.Format(reading)), s.moment(reading)
	}
	return d, cmp.Or(fault.CheckLine("name", d.Name, 0, events.MaxName), fault.CheckLine("place", d.Place, 0, events.MaxPlace))
}
