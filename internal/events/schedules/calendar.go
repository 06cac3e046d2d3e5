package schedules

import (
	"cmp"
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

const (
	maxCalendarDays = 366
	// maxCalendarDates bounds a calendar, and the schedules that are read for it.
	maxCalendarDates = 1000
)

// Calendar is what is held in a period.
type Calendar struct {
	Dates     []events.CalendarDate `json:"dates" doc:"In order of start."`
	Truncated bool                  `json:"truncated" doc:"There are more than 1,000, so narrow the search."`
}

// Calendar lists the tournaments and the coming dates of a search's period.
func (s *Service) Calendar(ctx context.Context, actor auth.Actor, search reading.Search) (calendar Calendar, err error) {
	// In one snapshot, a date whose tournament is being made appears once.
	err = s.DB.Snapshot(ctx, func(r storage.Reader) error {
		filter, err := search.Filter(r, actor)
		if err = cmp.Or(err, checkPeriod(filter.Period)); err != nil {
			return err
		}
		held, err := s.reading.ByDate(r, filter, maxCalendarDates+1)
		if err != nil {
			return err
		}
		calendar, err = s.coming(r, filter)
		for _, t := range held {
			calendar.Dates = append(calendar.Dates, events.CalendarDate{
				StartsAt: *cmp.Or(t.StartedAt, t.StartsAt), Name: t.Name, Place: t.Place, ClubID: t.ClubID, Format: t.Format,
				Variant: t.Rules.Variant.String(), OverTheBoard: t.OverTheBoard, Status: t.Status, TournamentID: t.ID,
			})
		}
		return err
	})
	return calendar.earliest(), err
}

// earliest is the calendar in order, and within its limit.
func (c Calendar) earliest() Calendar {
	slices.SortStableFunc(c.Dates, func(a, b events.CalendarDate) int { return a.StartsAt.Compare(b.StartsAt) })
	if len(c.Dates) > maxCalendarDates {
		c.Dates, c.Truncated = c.Dates[:maxCalendarDates], true
	}
	return c
}

// ComingInClub lists a club's dates of the next year whose tournaments are still to be made.
func (s *Service) ComingInClub(ctx context.Context, actor auth.Actor, clubID string) ([]events.CalendarDate, error) {
	year := storage.Period{Until: s.DB.Estimate().Wall.Add(maxCalendarDays * events.Day)}
	calendar, err := s.coming(s.DB.Read(ctx), storage.TournamentFilter{ClubID: clubID, Viewer: actor, Period: year})
	return calendar.earliest().Dates, err
}

func checkPeriod(p storage.Period) error {
	switch {
	case p.From == 0:
		return fault.Invalid("from", "required")
	case p.Until == 0:
		return fault.Invalid("to", "required")
	case p.Until.Sub(p.From).Round(events.Day) > maxCalendarDays*events.Day:
		return fault.Invalid("to", "period_too_long", "Max", maxCalendarDays)
	}
	return nil
}

// coming lists the dates of a filter's period whose tournaments are still to be made.
func (s *Service) coming(r storage.Reader, filter storage.TournamentFilter) (Calendar, error) {
	calendar := Calendar{Dates: []events.CalendarDate{}}
	after := max(filter.From-1, s.DB.Estimate().Wall)
	if after >= filter.Until || filter.EntrantID != "" || len(filter.Statuses) > 0 && filter.Statuses[0] != storage.Pending {
		return calendar, nil
	}
	rows, err := r.Schedules(filter, paging.Window{Size: maxCalendarDates})
	if err != nil {
		return calendar, err
	}
	clubs, err := r.ClubsOfSchedules(rows)
	if err != nil {
		return calendar, err
	}
	calendar.Truncated = len(rows) > maxCalendarDates
	all, err := load(r, rows...)
	for _, sch := range all {
		for _, d := range sch.between(after.Time(), (filter.Until - 1).Time()) {
			if d.awaited() {
				calendar.Dates = append(calendar.Dates, events.CalendarDate{
					StartsAt: d.start, Name: cmp.Or(d.Name, sch.plan.Name), Place: cmp.Or(d.Place, sch.plan.Place, clubs[sch.row.ClubID].Place),
					ClubID: sch.row.ClubID, Format: sch.row.Format, Variant: sch.row.Variant, OverTheBoard: sch.plan.OverTheBoard,
					Status: storage.Pending, ScheduleID: sch.row.ID, Day: d.Day, Plan: sch.plan, Version: sch.row.Version,
				})
			}
		}
	}
	return calendar, err
}
