package exports

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// MembersCSV returns a club's members to its officers, in a file that can be imported again.
func (s *Service) MembersCSV(ctx context.Context, actor auth.Actor, clubID string, lang i18n.Language) (events.File, error) {
	r := s.reading.DB.Read(ctx)
	if err := clubs.RequireOfficer(r, actor, clubID); err != nil {
		return events.File{}, err
	}
	found, err := r.ClubMembers(clubID, storage.Officer, storage.Member)
	if err != nil {
		return events.File{}, err
	}
	members, err := clubs.Listed(found, true, "")
	if err != nil {
		return events.File{}, err
	}
	t, names := sheet{lang: lang}, map[string]int{}
	for _, m := range members {
		names[roster.NameKey(m.Details.Name)]++
	}
	t.heading("csv.surname", "csv.first_name", "csv.card", "csv.member_category", "csv.birth_year", "csv.rating", "csv.account")
	for _, m := range members {
		d, handle := m.Details, m.Player
		// Someone without an account needs their handle only where the rest would not find them again.
		if m.Participant.Kind == storage.Guest && (d.Card != "" || names[roster.NameKey(d.Name)] == 1) {
			handle = ""
		}
		surname, first := splitName(d)
		t.add(surname, first, d.Card, d.Category,
			optional(d.BirthYear), optional(d.Rating), handle)
	}
	if !slices.ContainsFunc(t.rows[1:], func(cells []any) bool { return cells[1] != "" }) {
		t.rows[0][0] = lang.T("csv.name")
		for i, cells := range t.rows {
			t.rows[i] = slices.Delete(cells, 1, 2)
		}
	}
	body, err := t.csv()
	return events.File{Name: lang.T("csv.members_file"), ContentType: csvType, Body: body}, err
}

// splitName gives two cells that are read back as the same name. One that does not end in its first name stays whole.
func splitName(d *persons.Details) (surname, first string) {
	if surname, ends := strings.CutSuffix(d.Name, " "+d.FirstName); ends {
		return surname, d.FirstName
	}
	return d.Name, ""
}

// ClubCalendar returns the dates of a club's latest events, of those that are listed to the actor,
// and some for which its schedules have yet to make an event.
func (s *Service) ClubCalendar(ctx context.Context, actor auth.Actor, clubID, baseURL string, coming []events.CalendarDate) (events.File, error) {
	r := s.reading.DB.Read(ctx)
	club, err := r.Club(clubID)
	if err != nil {
		return events.File{}, err
	}
	rows, err := r.Tournaments(storage.TournamentFilter{ClubID: clubID, Viewer: actor}, paging.Window{Size: paging.MaxLimit})
	if err != nil {
		return events.File{}, err
	}
	var dates []appointment
	for _, row := range rows[:min(len(rows), paging.MaxLimit)] {
		terms, err := state.TermsOf(row)
		if err != nil {
			return events.File{}, err
		}
		if start := cmp.Or(row.StartedAt, row.StartsAt); start != 0 {
			length := time.Duration(terms.Estimate(cmp.Or(row.Entrants, usualField)).Minutes) * time.Minute
			dates = append(dates, appointment{
				id: row.ID, version: row.Version, summary: row.Name, description: terms.Plan.Description, url: baseURL + events.PagePath(row.ID),
				start: start, end: cmp.Or(row.FinishedAt, start.Add(length)), cancelled: row.Status == storage.Cancelled, place: row.Place,
			})
		}
	}
	later, err := comingDates(coming, baseURL)
	if err != nil {
		return events.File{}, err
	}
	if dates = append(dates, later...); len(dates) == 0 { // A calendar must hold something, so the club's founding stands in.
		dates = []appointment{{id: clubID, summary: club.Name, url: baseURL + clubs.Path(clubID), start: club.CreatedAt}}
	}
	return events.File{Name: "club.ics", ContentType: calendarType, Body: calendarOf(club.Name, s.reading.DB.Estimate().Wall, dates)}, nil
}

func comingDates(coming []events.CalendarDate, baseURL string) ([]appointment, error) {
	dates := make([]appointment, len(coming))
	for i, d := range coming {
		terms, err := d.Plan.Resolve()
		if err != nil {
			return nil, err
		}
		start := instant.WallOf(d.StartsAt)
		dates[i] = appointment{
			id: d.ScheduleID + "-" + d.Day, version: d.Version, summary: d.Name, description: d.Plan.Description, place: d.Place,
			url: baseURL + d.Path(), start: start, end: start.Add(time.Duration(terms.Estimate(usualField).Minutes) * time.Minute),
		}
	}
	return dates, nil
}

// usualField stands for the entrants of an event that has none yet.
const usualField = 8
