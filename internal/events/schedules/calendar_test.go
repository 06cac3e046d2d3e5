package schedules_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events/schedules"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func names(answer *apptest.Response) string {
	var found []string
	for _, t := range slices.Backward(apptest.As[struct{ Items []struct{ Name string } }](answer.OK()).Items) {
		found = append(found, t.Name)
	}
	return strings.Join(found, ", ")
}

func TestEventsAreFoundByNamePlaceClubVariantAndDate(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		for _, plan := range []JSON{
			{"name": "Città", "place": "Forlì", "starts_at": "2030-03-31T22:30:00Z"},
			{"name": "Sociale", "club_id": newClub(author), "starts_at": "2030-03-10T10:00:00Z"},
			{"name": "Sant’Agata", "rules": JSON{"variant": "english"}},
			{"name": "Città nascosta", "visibility": "unlisted", "place": strings.Repeat("象", 100)},
		} {
			plan["format"] = "round_robin"
			author.Post("/tournaments", plan).Want(http.StatusCreated)
		}
		stranger := site.Stranger()
		for text, want := range map[string]string{
			"CITTA": "Città", "forli cit": "Città", "forlì": "Città", "forli sociale": "", "societa": "Sociale", "cantu": "Sociale",
			"sant'agata": "Sant’Agata", "santagata": "Sant’Agata", "agata": "Sant’Agata", "%": "", "_itta": "", strings.Repeat("象", 99): "",
		} {
			expect(t, text, names(stranger.Get("/tournaments?q="+url.QueryEscape(text))), want)
		}
		for query, want := range map[string]string{
			"variant=english": "Sant’Agata", "to=2030-03-31": "Città, Sociale", "from=2030-03-11": "Città",
			"to=2030-03-31&time_zone=Europe/Rome": "Sociale",
		} {
			expect(t, query, names(stranger.Get("/tournaments?"+query)), want)
		}
		for _, query := range []string{"variant=x", "from=March", "from=2030-03-02&to=2030-03-01", "time_zone=x", "q=" + strings.Repeat("x", 101)} {
			stranger.Get("/tournaments?" + query).Want(http.StatusUnprocessableEntity)
		}

		id := stranger.Get("/tournaments?q=agata").OK().String("items.0.id")
		write(site, func(tx *storage.Tx) error {
			row, err := tx.LockTournament(id)
			if err != nil {
				return err
			}
			row.Words, row.Variant = "", ""
			return tx.Update(row)
		})
		site.Settle()
		expect(t, "stored by an earlier release", names(stranger.Get("/tournaments?q=agata&variant=english")), "Sant’Agata")
	})
}

func TestTheCalendarHasEachDateOnce(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		path := create(author, JSON{"club_id": newClub(author)}, JSON{"days_ahead": 7})
		author.Post("/tournaments", JSON{"name": "Test cup", "format": "arena", "starts_at": "2030-03-10T10:00:00Z"}).Want(http.StatusCreated)
		author.Do(http.MethodPut, path+"/dates/"+second, JSON{"skip": true}).OK()
		author.Do(http.MethodPut, path+"/dates/2030-04-04", JSON{"start": "2030-03-31T23:30"}).OK()
		for query, want := range map[string]string{
			"": "07* 10* 21 28 31", "&q=cantu": "07* 21 28 31", "&format=arena": "10*", "&variant=english": "", "&status=finished": "",
		} {
			var days []string
			march := site.Stranger().Get("/calendar?from=2030-03-01&to=2030-03-31&time_zone=Europe/Rome" + query).OK()
			for _, d := range apptest.As[schedules.Calendar](march).Dates {
				days = append(days, d.StartsAt.Format("02")+strings.Repeat("*", min(len(d.TournamentID), 1)))
			}
			expect(t, "days, starred once made, for "+query, strings.Join(days, " "), want)
		}
		author.Get("/calendar?from=2030-01-01&to=2031-01-02").Refused(http.StatusUnprocessableEntity, "period_too_long")
		author.Get("/calendar").Refused(http.StatusUnprocessableEntity, "required")
	})
}
