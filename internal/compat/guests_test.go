package compat_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/damiera/damiera/internal/events/careers"
	"github.com/damiera/damiera/internal/storage/backup"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

type guestStanding struct {
	Player, Club                   string
	Participant                    struct{ Name string }
	Rank, Rating, Won, Drawn, Lost int
	Points                         float64
}

// The first release made the backup, of two events over the board that each had six
// guests of the same names. guests.json has the standings that it gave for them.
func TestGuestsOfTheFirstReleaseBecomeRecords(t *testing.T) {
	file, err := os.ReadFile("testdata/first/guests-backup.gz")
	check(t, err)
	encoded, err := os.ReadFile("testdata/first/guests.json")
	check(t, err)
	var released map[string][]guestStanding
	check(t, json.Unmarshal(encoded, &released))

	dbtest.Each(t, func(t *testing.T, location string) {
		_, err := backup.Restore(t.Context(), location, bytes.NewReader(file))
		check(t, err)
		site := apptest.Start(t, location)
		site.Settle()
		owner := (&apptest.Client{Site: site, Username: "organiser"}).Login()
		for path, want := range released {
			if got := apptest.As[struct{ Items []guestStanding }](owner.Get(path + "/standings").OK()).Items; !slices.Equal(got, want) {
				t.Errorf("%s has the standings %v, want %v", path, got, want)
			}
			for _, guest := range want {
				record := owner.Get("/players/" + guest.Player + "/record").OK()
				if record.String("name") != guest.Participant.Name || record.String("club") != guest.Club || record.Int("rating") != guest.Rating {
					t.Errorf("%v has the record %s", guest, record.Body)
				}
			}
		}
		found := site.Stranger().Get("/people?name=alfa").OK()
		if found.Len("items") != 2 {
			t.Fatalf("a search finds %s, want two namesakes", found.Body)
		}
		survivor := found.String("items.1.username")
		owner.Post("/players/"+found.String("items.0.username")+"/merge", apptest.JSON{"into": survivor}).OK()
		if results := apptest.As[struct{ Items []careers.EventResult }](owner.Get("/players/" + survivor + "/results").OK()); len(results.Items) != 2 {
			t.Errorf("the merged guest has the results %v, want both events", results.Items)
		}
	})
}
