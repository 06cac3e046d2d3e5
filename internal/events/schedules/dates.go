package schedules

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/localtime"
	"github.com/damiera/damiera/internal/storage"
)

// maxYearsAhead bounds a first start, and the dates that are worked out.
const maxYearsAhead = 2

// schedule is all that is stored of one.
type schedule struct {
	rule
	row  *storage.Schedule
	plan events.Plan
	// stored are its dates that have a row, by day; made, their tournaments by id.
	stored map[string]*storage.ScheduleDate
	made   map[string]*storage.Tournament
}

// date is one of a schedule's, as it stands.
type date struct {
	storage.ScheduleDate
	start time.Time
	// event is its tournament, once that is made.
	event *storage.Tournament
	// inRule is false for a date that has outlived a change of the rule.
	inRule bool
}

// load reads schedules whole, in two queries.
func load(r storage.Reader, rows ...*storage.Schedule) ([]*schedule, error) {
	all, byID := make([]*schedule, len(rows)), map[string]*schedule{}
	made := map[string]*storage.Tournament{}
	var scheduleIDs, tournamentIDs []string
	for i, row := range rows {
		s := &schedule{row: row, stored: map[string]*storage.ScheduleDate{}, made: made}
		var err error
		s.rule, err = Timing{row.FirstStart, row.TimeZone, Repeat(row.Repeat), row.LastDate, row.DaysAhead}.resolve()
		if err = cmp.Or(err, json.Unmarshal(row.Plan, &s.plan)); err != nil {
			return nil, err
		}
		all[i], byID[row.ID], scheduleIDs = s, s, append(scheduleIDs, row.ID)
	}
	dates, err := r.ScheduleDates(scheduleIDs)
	if err != nil {
		return nil, err
	}
	for _, d := range dates {
		if byID[d.ScheduleID].stored[d.Day] = d; d.TournamentID != "" {
			tournamentIDs = append(tournamentIDs, d.TournamentID)
		}
	}
	tournaments, err := r.ScheduledTournaments(tournamentIDs)
	for _, t := range tournaments {
		made[t.ID] = t
	}
	return all, err
}

func loadOne(r storage.Reader, row *storage.Schedule) (*schedule, error) {
	all, err := load(r, row)
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

// dateOn returns the date that the rule gives for a day, wherever it has moved.
func (s *schedule) dateOn(day string) (d date, exists bool) {
	usual, inRule := s.on(day)
	return s.dateAt(day, usual, inRule), inRule || s.stored[day] != nil
}

func (s *schedule) dateAt(day string, usual time.Time, inRule bool) date {
	d := date{ScheduleDate: storage.ScheduleDate{ScheduleID: s.row.ID, Day: day}, inRule: inRule}
	if stored := s.stored[day]; stored != nil {
		d.ScheduleDate, d.event = *stored, s.made[stored.TournamentID]
	}
	d.start = s.plannedStart(d, usual)
	// Its organisers may have moved the tournament, or begun it early.
	if d.event != nil && d.event.StartsAt+d.event.StartedAt != 0 {
		d.start = cmp.Or(d.event.StartsAt, d.event.StartedAt).Time()
	}
	return d
}

func (s *schedule) plannedStart(d date, usual time.Time) time.Time {
	if moved, err := localtime.Parse("", d.MovedTo); err == nil {
		return s.moment(moved)
	}
	return s.moment(usual)
}

// between lists the dates that start after one moment and no later than another, in order.
func (s *schedule) between(after, until time.Time) []date {
	var dates []date
	// A reading is less than a day from its moment.
	for reading := range s.readings(after.Add(-events.Day), until.Add(events.Day)) {
		if day := reading.Format(time.DateOnly); s.stored[day] == nil {
			dates = append(dates, s.dateAt(day, reading, true))
		}
	}
	dates = slices.DeleteFunc(append(dates, s.storedDates()...), func(d date) bool { return !d.start.After(after) || d.start.After(until) })
	slices.SortFunc(dates, func(a, b date) int { return cmp.Or(a.start.Compare(b.start), cmp.Compare(a.Day, b.Day)) })
	return dates
}

// after lists the dates that follow a moment, as far ahead as one can be changed.
func (s *schedule) after(moment time.Time) []date {
	// A schedule that begins at the limit has its first year too.
	return s.between(moment, moment.AddDate(maxYearsAhead+1, 0, 0))
}

func (s *schedule) storedDates() (dates []date) {
	for day := range s.stored {
		d, _ := s.dateOn(day)
		dates = append(dates, d)
	}
	return dates
}

// planFor is the plan of a date's tournament. One that is outside the rule keeps the start that it has.
func (s *schedule) planFor(d date) events.Plan {
	plan, start := s.plan, d.start
	if usual, inRule := s.on(d.Day); inRule {
		start = s.plannedStart(d, usual)
	}
	plan.Name, plan.Place, plan.StartsAt = cmp.Or(d.Name, plan.Name), cmp.Or(d.Place, plan.Place), &start
	return plan
}

// off reports whether the date was skipped, or its tournament cancelled.
func (d date) off() bool { return d.Skipped || d.event != nil && d.event.Status == storage.Cancelled }

// awaited reports whether the date's tournament is still to be made.
func (d date) awaited() bool { return !d.Skipped && d.TournamentID == "" && d.Problem.Code == "" }

// begun reports whether the date's tournament has been drawn.
func (d date) begun() bool { return d.event != nil && d.event.StartedAt != 0 }

func (s *schedule) put(tx *storage.Tx, d date) error {
	s.stored[d.Day] = &d.ScheduleDate
	return tx.Upsert([]storage.ScheduleDate{d.ScheduleDate})
}

func (s *schedule) drop(tx *storage.Tx, d date) error {
	delete(s.stored, d.Day)
	return tx.Delete(&d.ScheduleDate)
}
