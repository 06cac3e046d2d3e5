package events

import (
	"bytes"
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

// calendar writes iCalendar (RFC 5545).
type calendar struct {
	bytes.Buffer
	stamp    instant.Wall
	sequence int64
}

type appointment struct {
	id, summary, description, url string
	start, end                    instant.Wall
	cancelled                     bool
}

// Calendar returns the event's dates: its start and, in a league, each match's
// agreed time or play-by date. With a handle, only that entrant's matches are in it.
func (s *Service) Calendar(ctx context.Context, id, handle, baseURL string, lang i18n.Language) (File, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return File{}, err
	}
	var only *storage.Entry
	if handle != "" {
		if only, err = sc.entryByHandle(handle); err != nil {
			return File{}, err
		}
	}
	c := &calendar{stamp: sc.now.Wall, sequence: sc.row.Version}
	c.lines("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Damiera//Tournaments//EN", "X-WR-CALNAME:"+escape(sc.row.Name))
	// A calendar must hold something, so an event without a date stands at its creation.
	start := cmp.Or(sc.row.StartedAt, sc.row.StartsAt, sc.row.CreatedAt)
	length := time.Duration(sc.estimate(sc.expectedField()).Minutes) * time.Minute
	c.add(appointment{
		id: id, summary: sc.row.Name, description: sc.plan.Description, url: baseURL + pageOf(id),
		start: start, end: cmp.Or(sc.row.FinishedAt, start.Add(length)), cancelled: sc.row.Status == storage.Cancelled,
	})
	for _, p := range sc.openPairings() {
		if p.PlayBy != 0 && (only == nil || plays(p, only.PlayerID)) {
			c.add(sc.appointment(p, baseURL, lang))
		}
	}
	c.lines("END:VCALENDAR")
	return sc.file(".ics", "text/calendar; charset=utf-8", c.Bytes()), nil
}

func (sc *scene) appointment(p *storage.Pairing, baseURL string, lang i18n.Language) appointment {
	a, key := appointment{id: p.MatchID, url: baseURL + matchPage(p.MatchID), start: p.PlayBy}, "calendar.play_by"
	if p.Agreed {
		key, a.start = "calendar.match", p.ProposedTime
		a.end = a.start.Add(matchTime(sc.rulesFor(p.Stage, p.ToFinal)))
	}
	a.summary = lang.T(key, "Name", sc.row.Name, "First", sc.cards[p.FirstID].Name, "Second", sc.cards[p.SecondID].Name)
	return a
}

func (c *calendar) add(a appointment) {
	c.lines("BEGIN:VEVENT", "UID:"+a.id+"@damiera", "DTSTAMP:"+stamp(c.stamp),
		"SEQUENCE:"+strconv.FormatInt(c.sequence, 10), "DTSTART:"+stamp(a.start))
	if a.end.Sub(a.start) >= time.Second {
		c.lines("DTEND:" + stamp(a.end))
	}
	if a.description != "" {
		c.lines("DESCRIPTION:" + escape(a.description))
	}
	if a.cancelled {
		c.lines("STATUS:CANCELLED")
	}
	c.lines("SUMMARY:"+escape(a.summary), "URL:"+a.url, "END:VEVENT")
}

func stamp(at instant.Wall) string { return at.Time().Format("20060102T150405Z") }

var escape = strings.NewReplacer(`\`, `\\`, ";", `\;`, ",", `\,`, "\n", `\n`, "\r", "").Replace

// lines writes content lines, folded at 75 bytes and never inside a character.
func (c *calendar) lines(lines ...string) {
	const width = 75
	for _, line := range lines {
		for len(line) > width {
			cut := width
			for !utf8.RuneStart(line[cut]) {
				cut--
			}
			c.WriteString(line[:cut] + "\r\n")
			line = " " + line[cut:]
		}
		c.WriteString(line + "\r\n")
	}
}
