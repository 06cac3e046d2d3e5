package schedules

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/localtime"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

const upcomingShown = 12

// Schedule is a schedule as one reader sees it.
type Schedule struct {
	ID string `json:"id"`
	NewSchedule
	Rules       match.Rules  `json:"rules" doc:"Those of each event's first matches."`
	Place       string       `json:"place,omitempty" doc:"That of the plan, or else of the club."`
	ClubName    string       `json:"club_name,omitempty"`
	WeekOfMonth int          `json:"week_of_month,omitempty" doc:"Of a monthly schedule: 1 to 4, or -1 for the last."`
	Author      players.Card `json:"author"`
	Upcoming    []time.Time  `json:"upcoming" nullable:"false" doc:"The next 12 starts, or all that are left."`
	CanManage   bool         `json:"can_manage" doc:"The reader may change it."`
	Version     int64        `json:"version"`
	CreatedAt   time.Time    `json:"created_at"`

	// Weekday is that of its dates. NextUsual is the rule's next local start, whatever has become of it.
	Weekday   time.Weekday `json:"-"`
	NextUsual string       `json:"-"`
}

// ScheduleDate is one date of a schedule.
type ScheduleDate struct {
	Day          string     `json:"day" doc:"The day that the rule gives. It names the date, even once that has moved."`
	StartsAt     time.Time  `json:"starts_at"`
	LocalStart   string     `json:"local_start" doc:"In the schedule's time zone."`
	Name         string     `json:"name"`
	Place        string     `json:"place,omitempty" doc:"Absent for the club's."`
	Skipped      bool       `json:"skipped"`
	Changed      bool       `json:"changed" doc:"It has a start, a name or a place of its own."`
	TournamentID string     `json:"tournament_id,omitempty" doc:"Once its event has been made."`
	Entrants     int        `json:"entrants"`
	OpensAt      *time.Time `json:"opens_at,omitempty" doc:"When its event will be made."`
	Problem      string     `json:"problem,omitempty" doc:"For those who manage it: the code of the refusal that kept its event from being made."`
	CanChange    bool       `json:"can_change"`

	Refusal *fault.Error `json:"-"`
}

// ScheduleQuery chooses schedules. Zero fields allow anything.
type ScheduleQuery struct {
	Club      string `query:"club" maxLength:"100" doc:"The id of a club."`
	Organiser string `query:"organiser" maxLength:"100" doc:"The handle of its author, or of an officer of its club."`
	paging.Request
}

// Get reads a schedule.
func (s *Service) Get(ctx context.Context, actor auth.Actor, id string) (Schedule, error) {
	r := s.DB.Read(ctx)
	row, err := r.Schedule(actor, id)
	if err != nil {
		return Schedule{}, err
	}
	views, err := s.views(r, actor, row)
	if err != nil {
		return Schedule{}, err
	}
	return views[0], nil
}

// Managed is Get for one who is about to change the schedule.
func (s *Service) Managed(ctx context.Context, actor auth.Actor, id string) (Schedule, error) {
	if _, err := requireManager(s.DB.Read(ctx), actor, id); err != nil {
		return Schedule{}, err
	}
	return s.Get(ctx, actor, id)
}

// List returns a page of the schedules that are listed to the actor, newest first.
func (s *Service) List(ctx context.Context, actor auth.Actor, query ScheduleQuery) (list paging.List[Schedule], err error) {
	r := s.DB.Read(ctx)
	filter, err := reading.Search{Club: query.Club, Organiser: query.Organiser}.Filter(r, actor)
	if err != nil {
		return list, err
	}
	rows, err := paging.ByKey(query.Request, func(row *storage.Schedule) string { return row.ID },
		func(w paging.Window) ([]*storage.Schedule, error) { return r.Schedules(filter, w) })
	if err != nil {
		return list, err
	}
	list.Next = rows.Next
	list.Items, err = s.views(r, actor, rows.Items...)
	return list, err
}

func (s *Service) views(r storage.Reader, actor auth.Actor, rows ...*storage.Schedule) ([]Schedule, error) {
	all, err := load(r, rows...)
	if err != nil {
		return nil, err
	}
	manages, err := managerTest(r, actor)
	if err != nil {
		return nil, err
	}
	clubs, err := r.ClubsOfSchedules(rows)
	if err != nil {
		return nil, err
	}
	var authorIDs []string
	for _, row := range rows {
		authorIDs = append(authorIDs, row.OwnerID)
	}
	cards, err := players.Cards(r, authorIDs...)
	views := make([]Schedule, len(all))
	for i, sch := range all {
		views[i] = sch.view(s.DB.Estimate().Wall.Time(), manages(sch.row))
		club := clubs[sch.row.ClubID]
		views[i].Author, views[i].ClubName, views[i].Place = cards[sch.row.OwnerID], club.Name, cmp.Or(sch.plan.Place, club.Place)
		t, planErr := sch.plan.Resolve()
		views[i].Rules, err = t.OpeningRules(), cmp.Or(err, planErr)
	}
	return views, err
}

func (s *schedule) view(now time.Time, manager bool) Schedule {
	view := Schedule{
		ID: s.row.ID, NewSchedule: NewSchedule{s.plan, s.Timing}, WeekOfMonth: s.weekOfMonth(), Weekday: s.first.Weekday(),
		Upcoming: []time.Time{}, CanManage: manager, Version: s.row.Version, CreatedAt: s.row.CreatedAt.Time(), NextUsual: s.FirstStart,
	}
	view.Plan.Visibility = s.row.Visibility
	if next := s.dates.After(localtime.Reading(now, s.zone), false); !next.IsZero() {
		view.NextUsual = localtime.Format(next)
	}
	for _, d := range s.shown(now, manager) {
		if d.start.After(now) && !d.off() && len(view.Upcoming) < upcomingShown {
			view.Upcoming = append(view.Upcoming, d.start)
		}
	}
	return view
}

// shown lists the coming dates, after any whose tournament still waits for its draw.
func (s *schedule) shown(now time.Time, manager bool) []date {
	return slices.DeleteFunc(s.after(now.Add(-roomGrace)), func(d date) bool {
		// An organiser may have hidden one tournament of an open schedule.
		hidden := d.event != nil && d.event.Visibility != storage.Public && d.event.Visibility != s.row.Visibility
		return hidden && !manager || !d.start.After(now) && d.requireOpen(now) != nil
	})
}

// Dates lists a schedule's coming dates in order, with those that are skipped.
func (s *Service) Dates(ctx context.Context, actor auth.Actor, id string) ([]ScheduleDate, error) {
	r := s.DB.Read(ctx)
	row, err := r.Schedule(actor, id)
	if err != nil {
		return nil, err
	}
	sch, err := loadOne(r, row)
	manages, roleErr := managerTest(r, actor)
	if err = cmp.Or(err, roleErr); err != nil {
		return nil, err
	}
	now := s.DB.Estimate().Wall.Time()
	var views []ScheduleDate
	for _, d := range sch.shown(now, manages(row)) {
		views = append(views, sch.dateView(d, now, manages(row)))
	}
	return views, nil
}

func (s *schedule) dateView(d date, now time.Time, manager bool) ScheduleDate {
	plan := s.planFor(d)
	view := ScheduleDate{
		Day: d.Day, StartsAt: d.start, LocalStart: localtime.Format(localtime.Reading(d.start, s.zone)), Name: plan.Name, Place: plan.Place,
		Skipped: d.off(), Changed: d.MovedTo+d.Name+d.Place != "", CanChange: manager && d.requireOpen(now) == nil,
	}
	switch {
	case d.event != nil:
		view.TournamentID, view.Name, view.Entrants = d.event.ID, d.event.Name, d.event.Entrants
	case d.awaited():
		view.OpensAt = new(s.opens(d.start))
	case d.Problem.Code != "" && manager:
		view.Problem, view.Refusal = d.Problem.Code, &fault.Error{Code: d.Problem.Code, Key: d.Problem.Key}
		for _, arg := range d.Problem.Args {
			view.Refusal.Args = append(view.Refusal.Args, arg)
		}
	}
	return view
}
