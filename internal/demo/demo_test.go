package demo_test

import (
	"slices"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/demo"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/tournament"
)

func TestSeedHoldsAFinishedAndARunningEventOfEachFormat(t *testing.T) {
	var config app.Config
	config.Storage.Location = dbtest.SQLite(t)
	site, err := app.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer site.Close()
	password, err := demo.Seed(t.Context(), site)
	if err != nil {
		t.Fatal(err)
	}
	credentials := accounts.Credentials{Username: demo.Organiser, Password: password}
	if _, err := site.Accounts.Login(t.Context(), credentials, accounts.Client{}); err != nil {
		t.Errorf("the organiser cannot log in: %v", err)
	}
	for _, format := range tournament.Formats() {
		for _, status := range []storage.Status{storage.Finished, storage.Active} {
			found, err := site.Events.Reading.List(t.Context(), auth.Actor{}, reading.ListQuery{Search: reading.Search{Format: format, Status: status}})
			found.Items = slices.DeleteFunc(found.Items, func(event events.Summary) bool { return event.ClubID != "" })
			if err != nil || len(found.Items) != 1 {
				t.Fatalf("%d %s events of %s, %v", len(found.Items), status, format, err)
			}
			snap, err := site.Events.Reading.Read(t.Context(), found.Items[0].ID)
			if err != nil {
				t.Fatal(err)
			}
			if boards := snap.Boards(); (len(boards) > 0) != (status == storage.Active) {
				t.Errorf("the %s %s has %d open boards", status, format, len(boards))
			}
		}
	}
	large, err := site.Events.Reading.List(t.Context(), auth.Actor{}, reading.ListQuery{Search: reading.Search{Variant: "international"}})
	if err != nil || len(large.Items) < 2 {
		t.Errorf("%d events on 10×10, %v", len(large.Items), err)
	}
	checkClub(t, site)
}

func checkClub(t *testing.T, site *app.App) {
	seasons, err := site.Events.Series.List(t.Context(), auth.Actor{}, series.SeriesQuery{})
	if err != nil || len(seasons.Items) != 1 {
		t.Fatalf("%d series, %v", len(seasons.Items), err)
	}
	table, err := site.Events.Series.Table(t.Context(), auth.Actor{}, seasons.Items[0].ID, "")
	if err != nil || !slices.Equal(table.Categories, []string{"Junior", "Open"}) {
		t.Fatalf("the season's table is %+v, %v", table, err)
	}
	running, err := site.Events.Reading.List(t.Context(), auth.Actor{},
		reading.ListQuery{Search: reading.Search{Club: seasons.Items[0].ClubID, Status: storage.Active}})
	if err != nil || len(running.Items) != 2 || running.Items[1].Name != "Demo club ladder" {
		t.Fatalf("the club is running %+v, %v", running.Items, err)
	}
	league, err := site.Events.Reading.Read(t.Context(), running.Items[0].ID)
	if err != nil || len(league.Teams()) != 6 || league.LastRound() != 4 || len(league.Boards()) != 12 {
		t.Errorf("the team league is not in the fourth round of six teams: %v", err)
	}
}
