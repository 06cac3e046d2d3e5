package demo_test

import (
	"testing"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/demo"
	"github.com/damiera/damiera/internal/events"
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
			found, err := site.Events.List(t.Context(), events.ListQuery{Format: format, Status: status})
			if err != nil || len(found.Items) != 1 {
				t.Fatalf("%d %s events of %s, %v", len(found.Items), status, format, err)
			}
			boards, err := site.Events.Boards(t.Context(), found.Items[0].ID)
			if err != nil || (len(boards) > 0) != (status == storage.Active) {
				t.Errorf("the %s %s has %d open boards, %v", status, format, len(boards), err)
			}
		}
	}
}
