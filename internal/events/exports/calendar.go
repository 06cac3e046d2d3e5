package exports

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

const calendarType = "text/calendar; charset=utf-8"

type appointment struct {
	id, summary, description, place, url string
	start, end                           instant.Wall
	version                              int64
	cancelled                            bool
}

// Calendar returns the event's dates: its start, the rounds of its timetable and, in a league, each match's
// agreed time or play-by date. With a handle, only that entrant's matches are in it.
func (s *Service) Calendar(ctx context.Context, id, handle, baseURL string, lang i18n.Language) (events.File, error) {
	snap, err := s.reading.Read(ctx, id)
	if err != nil {
		return events.File{}, err
	}
	var only *storage.Entry
	if handle != "" {
		if only, err = snap.EntryByHandle(handle); err != nil {
			return events.File{}, err
		}
	}
	// A calendar must hold something, so an event without a date stands at its creation.
	rounds := roundDates(snap, baseURL, lang)
	start := cmp.Or(snap.Row.StartedAt, snap.Row.StartsAt, snap.Row.CreatedAt)
	if len(rounds) > 0 {
		start = cmp.Or(snap.Row.StartedAt, snap.Row.StartsAt, rounds[0].start)
	}
	end := start.Add(time.Duration(snap.Estimate(snap.ExpectedField()).Minutes) * time.Minute)
	if len(rounds) > 0 {
		end = rounds[len(rounds)-1].end
	}
	dates := append([]appointment{{
		id: id, version: snap.Row.Version, summary: snap.Row.Name, description: snap.Plan.Description, url: baseURL + events.PagePath(id),
		start: start, end: cmp.Or(snap.Row.FinishedAt, end), cancelled: snap.Row.Status == storage.Cancelled,
		place: locationOf(snap),
	}}, rounds...)
	for _, p := range snap.OpenMatches() {
		if p.PlayBy != 0 && (only == nil || snap.Fields(p, only.PlayerID)) {
			dates = append(dates, fixtureDate(snap, p, baseURL, lang))
		}
	}
	return snap.Download(".ics", calendarType, calendarOf(snap.Row.Name, snap.Now.Wall, dates)), nil
}

// locationOf is the venue, with the place unless the venue names it.
func locationOf(snap *reading.Snapshot) string {
	venue, place := snap.Plan.Hall.Venue, snap.Row.Place
	if venue == "" || strings.Contains(venue, place) {
		return cmp.Or(venue, place)
	}
	return venue + ", " + place
}

// roundDates are those of the timetable. A round lasts as long as a match can, or until the next.
func roundDates(snap *reading.Snapshot, baseURL string, lang i18n.Language) []appointment {
	dates := make([]appointment, len(snap.Plan.Hall.Timetable))
	for i, line := range snap.Plan.Hall.Timetable {
		start := instant.WallOf(line.At)
		dates[i] = appointment{
			id: snap.Row.ID + "-round-" + strconv.Itoa(line.Round), version: snap.Row.Version, url: baseURL + events.PagePath(snap.Row.ID),
			summary: lang.T("calendar.round", "Name", snap.Row.Name, "Round", line.Round), place: locationOf(snap),
			start: start, end: start.Add(events.MatchTime(snap.OpeningRules())), cancelled: snap.Row.Status == storage.Cancelled,
		}
		if i > 0 {
			dates[i-1].end = min(dates[i-1].end, start)
		}
	}
	return dates
}

func fixtureDate(snap *reading.Snapshot, p *storage.Pairing, baseURL string, lang i18n.Language) appointment {
	a, key := appointment{id: p.MatchID, version: snap.Row.Version, url: baseURL + events.MatchPath(p.MatchID), start: p.PlayBy}, "calendar.play_by"
	if p.Agreed {
		key, a.start = "calendar.match", p.ProposedTime
		a.end = a.start.Add(events.MatchTime(snap.RulesFor(p.Stage, p.ToFinal)))
	}
	a.summary = lang.T(key, "Name", snap.Row.Name, "First", snap.Cards[p.FirstID].Name, "Second", snap.Cards[p.SecondID].Name)
	return a
}

// calendarOf writes iCalendar (RFC 5545).
func calendarOf(name string, now instant.Wall, dates []appointment) []byte {
	calendar := ics.NewCalendar()
	calendar.SetProductId("-//Damiera//Tournaments//EN")
	calendar.SetXWRCalName(name)
	for _, a := range dates {
		event := calendar.AddEvent(a.id + "@damiera")
		event.SetDtStampTime(now.Time())
		event.SetSequence(int(a.version))
		event.SetStartAt(a.start.Time())
		if a.end.Sub(a.start) >= time.Second {
			event.SetEndAt(a.end.Time())
		}
		if a.description != "" {
			event.SetDescription(strings.ReplaceAll(a.description, "\r", "")) // The library escapes only line feeds.
		}
		if a.place != "" {
			event.SetLocation(a.place)
		}
		if a.cancelled {
			event.SetStatus(ics.ObjectStatusCancelled)
		}
		event.SetSummary(a.summary)
		event.SetURL(a.url)
	}
	return []byte(calendar.Serialize(ics.WithNewLineWindows))
}
