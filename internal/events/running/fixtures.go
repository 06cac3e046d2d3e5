package running

import (
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

const (
	remindOfDateBefore = events.Day
	remindOfTimeBefore = time.Hour
	// overdueGrace is the organiser's time to extend or award a match before the server does.
	overdueGrace = events.Day
)

// Alarms are the moments at which an unplayed league match needs looking at.
type Alarms struct{ DateNear, TimeNear, Overdue, Lapsed instant.Wall }

// AlarmsOf returns those of a pairing.
func AlarmsOf(p *storage.Pairing) Alarms {
	a := Alarms{DateNear: p.PlayBy.Add(-remindOfDateBefore), Overdue: p.PlayBy, Lapsed: p.PlayBy.Add(overdueGrace)}
	if p.Agreed {
		a.TimeNear = p.ProposedTime.Add(-remindOfTimeBefore)
	}
	return a
}

// SetAlarms stores the jobs that will look at some league matches.
func (c *Change) SetAlarms(fixtures ...*storage.Pairing) error {
	var times []instant.Wall
	for _, p := range fixtures {
		a := AlarmsOf(p)
		times = append(times, a.DateNear, a.TimeNear, a.Overdue, a.Lapsed)
	}
	return c.ScheduleAt(LeagueJob, times...)
}

// announceFixtures tells players once that they have new matches to arrange.
func (c *Change) announceFixtures(fixtures []*storage.Pairing) error {
	if len(fixtures) == 0 {
		return nil
	}
	var playerIDs []string
	for _, p := range fixtures {
		playerIDs = append(playerIDs, p.FirstID, p.SecondID)
	}
	if err := c.SetAlarms(fixtures...); err != nil {
		return err
	}
	return c.Notify(storage.Notice{Code: "league_fixtures"}, playerIDs...)
}

// Postpone moves the play-by dates of league matches.
func (c *Change) Postpone(pairings []*storage.Pairing, by time.Duration) error {
	if !c.IsLeague() {
		return nil
	}
	moved := make([]*storage.Pairing, len(pairings))
	for i, p := range pairings {
		moved[i] = c.EditPairing(p)
		moved[i].PlayBy = p.PlayBy.Add(by)
	}
	return c.SetAlarms(moved...)
}

// NotifyPlayers tells the two players of a pairing, and refreshes its match's page.
func (c *Change) NotifyPlayers(p *storage.Pairing, code string) error {
	c.Runner.Hub.ChangedBy(c.Tx, core.MatchTopic, p.MatchID)
	return c.Notify(storage.Notice{Code: code, Link: events.MatchPath(p.MatchID)}, p.FirstID, p.SecondID)
}
