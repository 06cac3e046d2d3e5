package main

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/careers"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/festivals"
	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/events/webhooks"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/backup"
	"github.com/damiera/damiera/tournament"
)

// The limits at which the acts are done.
const (
	mostEntrants = 5000
	trfRounds    = 10
	mostWebhooks = 5
	oldNotices   = 100_000
)

func swiss(overTheBoard bool) events.Plan {
	return events.Plan{Format: tournament.Swiss, Rounds: 7, OverTheBoard: overTheBoard}
}

func (d *arbiter) room() {
	plan := swiss(true)
	plan.ManualRounds = true
	id := d.create(plan)
	d.measure("A roster of 4,999 new people", d.importing(id, rosterOf(mostEntrants-1, nil)))
	d.measure("Their draw", d.starting(id))
	d.measure("A latecomer, who moves every seed", func() error {
		_, err := d.Events.Entries.AddEntrant(d.ctx, d.organiser, id, entries.NewEntrant{Named: entries.Named{Name: "Test Latecomer", Rating: 2500}})
		return err
	})
	d.measure("Pairing 2,500 boards by hand", func() error { return d.Events.Swiss.PairByHand(d.ctx, d.organiser, id, d.neighbours(id, 0), "") })
	d.measure("Releasing them", func() error { return d.Events.Desk.Release(d.ctx, d.organiser, id) })
	d.measure("Unpairing them for 2,500 others", func() error { return d.Events.Swiss.Amend(d.ctx, d.organiser, id, d.neighbours(id, 1), "") })
	d.measure("Cancelling the event", d.ruling(id, d.Events.Desk.Cancel))

	var festivalID string
	d.prepare(func() (err error) {
		festivalID, err = d.Events.Festivals.Create(d.ctx, d.organiser, festivals.FestivalTerms{Name: "Load test"})
		for i := 0; i < 10 && err == nil; i++ {
			band := festivals.Admission{MinRating: 1000 + 100*i, MaxRating: 1099 + 100*i}
			err = d.Events.Festivals.NewSection(d.ctx, d.organiser, festivalID, fmt.Sprint("Section ", i), band)
		}
		return err
	})
	d.measure("A roster of 5,000 for a festival's 10 sections", func() error {
		_, err := d.Events.Festivals.ImportRoster(d.ctx, d.organiser, festivalID, lists.RosterFile{Data: rosterOf(mostEntrants, nil)})
		return err
	})
	d.measure("Deleting the account that keeps those 10,000 people", d.settled(func() error {
		return d.Privacy.Delete(d.ctx, d.organiser, password, accounts.Client{})
	}))
}

func (d *arbiter) trf() {
	var id string
	file := trfOf(mostEntrants, trfRounds)
	d.measure("A TRF file of 25,000 matches, and the event's end", d.settled(func() error {
		imported, err := d.Events.Swiss.ImportTRF(d.ctx, d.organiser, swissdesk.TRFImport{}, file)
		id = imported.ID
		return err
	}))
	d.measure("Its exports, and a backup", func() error {
		_, trfErr := d.Events.Swiss.ExportTRF(d.ctx, id)
		_, jsonErr := d.Events.Exports.ExportJSON(d.ctx, id)
		_, err := backup.Write(d.ctx, d.Config.Storage.Location, io.Discard)
		return cmp.Or(trfErr, jsonErr, err)
	})
	clubID := d.found()
	d.measure("Giving it to a club, and the recount of ratings", d.settled(d.replanning(id, func(p *events.Plan) { p.ClubID = clubID })))
	d.measure("Correcting a result of round 1, and the recount", d.settled(func() error {
		snap, err := d.Events.Reading.Read(d.ctx, id)
		if err != nil {
			return err
		}
		return d.Events.Desk.SetResult(d.ctx, d.organiser, id, snap.Pairings[0].MatchID, desk.ResultInput{Outcome: tournament.Drawn, Reason: "A slip"})
	}))
	var seriesIDs [2]string
	for i := range seriesIDs {
		d.prepare(func() error {
			made, err := d.Events.Series.Create(d.ctx, d.organiser, series.SeriesTerms{Name: fmt.Sprint("Load test ", i)})
			seriesIDs[i] = made.ID
			return err
		})
	}
	d.measure("Adding it to a series", func() error { return d.Events.Series.SetEvent(d.ctx, d.organiser, seriesIDs[0], id, 0) })
	d.measure("Moving it to another by its plan", d.replanning(id, func(p *events.Plan) { p.SeriesID = seriesIDs[1] }))
	d.measure("Making it private", d.settled(d.replanning(id, func(p *events.Plan) { p.Visibility = storage.Private })))
	d.measure("Making it public", d.settled(d.replanning(id, func(p *events.Plan) { p.Visibility = storage.Public })))

	handles := d.handlesIn(id)
	d.measure("Merging an entrant into another person", d.settled(func() error {
		other, err := d.Events.Entries.AddEntrant(d.ctx, d.organiser, d.create(swiss(true)), entries.NewEntrant{Named: entries.Named{Name: "Test Twin"}})
		if err == nil {
			_, err = d.Events.Careers.Merge(d.ctx, d.organiser, handles[0], careers.MergeRequest{Into: other.Player})
		}
		return err
	}))
	d.measure("Erasing an entrant", d.settled(func() error { return d.Events.Careers.Erase(d.ctx, d.organiser, handles[1]) }))
	d.measure("Deleting the event", d.settled(d.deleting(id)))
}

func (d *arbiter) found() (id string) {
	d.prepare(func() error {
		club, err := d.Clubs.Found(d.ctx, d.organiser, clubs.NewClub{Name: "Load test"})
		if err == nil {
			id = club.ID
		}
		return err
	})
	return id
}

func (d *arbiter) club() {
	id := d.found()
	var members lists.RosterPreview
	importing := func() (err error) {
		members, err = d.Clubs.ImportMembers(d.ctx, d.organiser, id, lists.RosterFile{Data: rosterOf(clubs.MaxMembers-1, nil)})
		return err
	}
	d.measure("A list of 4,999 new members", importing)
	d.measure("A list that renames them all", importing)
	d.measure("Renaming the club, and naming its minors", func() error {
		_, err := d.Clubs.Edit(d.ctx, d.organiser, id, clubs.ClubChange{Name: new("Load test again"), NamesMinors: new(true)})
		return err
	})
	plan := swiss(true)
	plan.ClubID = id
	eventID := d.create(plan)
	var ticks entries.Ticks
	for _, row := range members.Rows {
		ticks.Enter = append(ticks.Enter, row.Player)
	}
	d.measure("Ticking them all for an event", func() error { return d.Events.Entries.Tick(d.ctx, d.organiser, eventID, ticks) })
	d.measure("Seeding them by hand", func() error { return d.Events.Plans.SetSeeds(d.ctx, d.organiser, eventID, ticks.Enter) })
}

func (d *arbiter) teams() {
	const boards = 20
	plan := swiss(true)
	plan.Boards = boards
	id := d.create(plan)
	for half := range 2 {
		d.measure("A roster of 200 teams of 20", d.importing(id, rosterOf(200*boards, func(i int) string { return fmt.Sprint("Test ", half, " ", i/boards) })))
	}
	d.measure("Their first round, of 4,000 boards", d.starting(id))
	d.measure("Cancelling it", d.ruling(id, d.Events.Desk.Cancel))
	d.measure("Deleting it", d.deleting(id))
}

// online leaves the jobs undone, since they would only send its messages.
func (d *arbiter) online() {
	id := d.create(swiss(false))
	for i := range mostWebhooks {
		d.prepare(func() error {
			_, err := d.Events.Webhooks.Create(d.ctx, d.organiser, id, webhooks.WebhookInput{URL: fmt.Sprint(d.receiver, "/", i)})
			return err
		})
	}
	d.measure("A roster of 5,000 accounts", d.importing(id, d.accounts(mostEntrants)))
	d.measure("Starting their Swiss: 2,500 games and 5,000 pushes", d.starting(id))
	d.measure("An announcement", d.ruling(id, d.Events.Desk.Announce))
	d.measure("Pausing", d.ruling(id, d.Events.Desk.Pause))
	d.measure("Resuming", d.ruling(id, d.Events.Desk.Resume))
	d.measure("Cancelling", d.ruling(id, d.Events.Desk.Cancel))
	d.measure("Deleting", d.deleting(id))
}

func (d *arbiter) formats() {
	for _, event := range []struct {
		name string
		plan events.Plan
	}{
		{"a double league of 100: 9,900 fixtures", events.Plan{Format: tournament.RoundRobin, Cycles: 2, DaysPerRound: 7}},
		{"a double knockout of 512", events.Plan{Format: tournament.DoubleElimination}},
		{"an arena of 5,000", events.Plan{Format: tournament.Arena, ArenaMinutes: 60}},
	} {
		id := d.create(event.plan)
		d.prepare(d.importing(id, d.accounts(event.plan.Format.MaxField())))
		d.measure("Starting "+event.name, d.starting(id))
		d.measure("Finishing it early", d.ruling(id, d.Events.Desk.Finish))
	}
}

func (d *arbiter) site() {
	notices := make([]storage.Notice, oldNotices)
	for i := range notices {
		notices[i] = storage.Notice{ID: ids.New(), PlayerID: d.organiser.PlayerID, Code: "tournament_started", Args: map[string]string{}, CreatedAt: 1}
	}
	d.prepare(func() error { return d.DB.WriteLarge(d.ctx, func(tx *storage.Tx) error { return tx.Insert(notices) }) })
	d.measure("Clearing 100,000 old notices", func() error { return d.DB.DropNoticesBefore(d.ctx, d.DB.Estimate().Wall.Add(-time.Hour)) })
}
