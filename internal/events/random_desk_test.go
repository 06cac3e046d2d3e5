package events_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
	"github.com/damiera/damiera/tournament"
)

var deskRuns = flag.Int("desk-runs", 2, "how many events of each format the random desk runs")

// TestRandomDesk has an organiser act at random, in ways that may be refused.
// Nothing may fail inside, the event must still end, and the matches must
// agree with what the tournament says of them.
func TestRandomDesk(t *testing.T) {
	h := openHall(t, migrated.SQLite(t))
	for run := range *deskRuns {
		for i, format := range tournament.Formats() {
			t.Run(fmt.Sprint(format, "/", run), func(t *testing.T) {
				h.t, h.random = t, rand.New(rand.NewPCG(uint64(run), uint64(i)))
				d := randomDesk{h, h.prepare(h.randomPlan(format), 2+h.random.IntN(9))}
				d.check(h.Events.Plans.Start(t.Context(), h.organiser, d.id))
				for range 30 {
					if err := d.act(); err != nil && fault.From(err).Status() >= 500 {
						t.Fatal(err)
					}
				}
				d.wrapUp()
				d.checkRecords()
			})
		}
	}
	h.t = t
}

func (h *hall) coin() bool { return h.random.IntN(2) == 0 }

func (h *hall) randomPlan(format tournament.Format) events.Plan {
	plan := events.Plan{Format: format, Rounds: 4, ThirdPlace: h.coin(), OverTheBoard: h.coin()}
	if format != tournament.Arena {
		if plan.ManualRounds = h.coin(); !plan.OverTheBoard && h.coin() {
			plan.DaysPerRound = 7
		}
	}
	return plan
}

type randomDesk struct {
	*hall
	id string
}

func (d randomDesk) matches(status storage.Status) []events.PlacedMatch {
	query := reading.MatchQuery{Status: status, Request: paging.Request{Limit: paging.MaxLimit}}
	page, err := d.Events.Reading.Matches(d.t.Context(), d.id, query)
	d.check(err)
	return page.Items
}

func (d randomDesk) act() error {
	ctx, e := d.t.Context(), d.Events
	field := d.Event(d.id).EntryList()
	someone := field[d.random.IntN(len(field))].Player
	switch d.random.IntN(16) {
	case 0:
		return e.Entries.Withdraw(ctx, d.organiser, d.id, someone, "")
	case 1:
		return e.Entries.Disqualify(ctx, d.organiser, d.id, someone, "")
	case 2:
		return e.Entries.Reinstate(ctx, d.organiser, d.id, someone, "")
	case 3:
		_, err := e.Entries.AddEntrant(ctx, d.organiser, d.id, entries.NewEntrant{Named: entries.Named{Username: d.accounts(1)[0].Handle}})
		return err
	case 4:
		return e.Desk.Pause(ctx, d.organiser, d.id, "")
	case 5, 6:
		return e.Desk.Resume(ctx, d.organiser, d.id, "")
	case 7, 8, 9:
		return e.Desk.Release(ctx, d.organiser, d.id)
	case 10, 11:
		d.end(d.id, 3) // The job is left waiting, as on a busy server.
		return nil
	}
	matches := d.matches("")
	if len(matches) == 0 {
		return nil
	}
	outcomes := []tournament.Outcome{tournament.FirstWins, tournament.SecondWins, tournament.Drawn, tournament.BothLose, events.NotPlayed}
	result := desk.ResultInput{Outcome: outcomes[d.random.IntN(len(outcomes))], Confirm: true}
	result.Forfeit = result.Outcome != events.NotPlayed && d.coin()
	return e.Desk.SetResult(ctx, d.organiser, d.id, matches[d.random.IntN(len(matches))].ID, result)
}

// wrapUp does only what the event asks for, until it is over.
func (d randomDesk) wrapUp() {
	ctx, e := d.t.Context(), d.Events
	for range 100 {
		d.check(d.Settle(ctx))
		view, err := e.Reading.Get(ctx, auth.Actor{}, d.id)
		d.check(err)
		switch {
		case view.Status == storage.Finished:
			return
		case view.Status == storage.Paused:
			d.check(e.Desk.Resume(ctx, d.organiser, d.id, ""))
		case view.Attention == events.NeedsRelease:
			d.check(e.Desk.Release(ctx, d.organiser, d.id))
		case view.Attention == events.DeadEnd, view.Format == tournament.Arena && !view.Closed:
			d.check(e.Desk.Finish(ctx, d.organiser, d.id, ""))
		default:
			d.end(d.id, 100)
		}
	}
	d.t.Fatal("the event is stuck")
}

func (d randomDesk) checkRecords() {
	for _, m := range d.matches("") {
		p := m.Pairing
		winner := map[tournament.Outcome]*string{tournament.FirstWins: &m.Players[0], tournament.SecondWins: &m.Players[len(m.Players)-1]}[p.Outcome]
		if m.Status != storage.Finished || (winner == nil) != (m.Winner == nil) || winner != nil && *winner != *m.Winner ||
			m.Wins[p.First.Username] != p.FirstGames || m.Draws != p.DrawnGames {
			d.t.Fatalf("match %+v disagrees with its pairing", m)
		}
	}
	for _, m := range d.matches(storage.Cancelled) {
		apptest.Expect(d.t, "status of a reset match", m.Status, storage.Cancelled)
	}
	games, err := d.Play.OpenGames(d.t.Context(), auth.Actor{}, d.id, paging.Request{})
	d.check(err)
	apptest.Expect(d.t, "games left open", len(games.Items), 0)

	remembered := d.everything()
	d.Events.States.Forget()
	apptest.Expect(d.t, "the event read afresh", d.everything(), remembered)
}

func (d randomDesk) everything() string {
	ctx := d.t.Context()
	standings := d.Event(d.id).Standings(true)
	bracket := d.Event(d.id).Bracket()
	tables := d.Event(d.id).Tables()
	export, err := d.Events.Exports.ExportJSON(ctx, d.id)
	d.check(err)
	text, err := json.Marshal([]any{standings, bracket, tables, json.RawMessage(export.Body)})
	d.check(err)
	return string(text)
}
