package schedules_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func newClub(founder *apptest.Client) string {
	return founder.Post("/clubs", JSON{"name": "Test Società", "place": "Cantù"}).Want(http.StatusCreated).String("id")
}

func write(site *apptest.Site, change func(*storage.Tx) error) {
	if err := site.DB.Write(site.T.Context(), change); err != nil {
		site.T.Fatal(err)
	}
}

func setRole(club string, player *apptest.Client, role storage.Role) {
	write(player.Site, func(tx *storage.Tx) error {
		return tx.Upsert([]storage.Membership{{ClubID: club, PlayerID: player.ID, Role: role}})
	})
}

func TestAScheduleOfPrivateEventsIsPrivate(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		club, member, outsider := newClub(author), site.Register("member"), site.Register("outsider")
		setRole(club, member, storage.Member)
		setRole(club, outsider, storage.Requested)
		series := author.Post("/series", JSON{"name": "Test season", "club_id": club, "points_by_place": []int{2, 1}}).
			Want(http.StatusCreated).String("id")
		path := create(author, JSON{"club_id": club, "series_id": series, "visibility": "private"}, JSON{"days_ahead": 7})
		author.Do(http.MethodPut, path, thursdays(JSON{"club_id": club, "series_id": series}, JSON{"days_ahead": 14})).OK()

		event := member.Get(newest(member)).OK()
		expect(t, "the second event", []string{event.String("club_id"), event.String("plan.series_id"), event.String("visibility"), event.String("place")},
			[]string{club, series, "private", "Cantù"})
		member.Get(path).OK()
		member.Do(http.MethodDelete, path, nil).Refused(http.StatusForbidden, "not_schedule_manager")
		for reader, want := range map[*apptest.Client]int{member: 4, outsider: 0, site.Stranger(): 0} {
			expect(t, "dates in March", reader.Get("/calendar?from=2030-03-01&to=2030-03-31").OK().Len("dates"), want)
			expect(t, "schedules", reader.Get("/schedules?club="+club).OK().Len("items"), min(want, 1))
			feed := string(reader.Get("/clubs/" + club + "/calendar.ics").OK().Body)
			expect(t, "a made and a coming date in the feed", strings.Count(feed, "DTSTART:20300314T200000Z")+strings.Count(feed, "DTSTART:20300404T190000Z"), want/2)
		}
		outsider.Get(path).Want(http.StatusNotFound)
		outsider.Get(path + "/dates").Want(http.StatusNotFound)
		outsider.Do(http.MethodDelete, path, nil).Want(http.StatusNotFound)
	})
}

func TestAHiddenEventOfAnOpenScheduleStaysHidden(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	author := site.Register("secretary")
	path := create(author, nil, JSON{"days_ahead": 7})
	author.Do(http.MethodPut, newest(author), JSON{"name": "Secret", "format": "round_robin", "visibility": "private"}).OK()
	expect(t, "for its author", nextDate(author, path).Name, "Secret")
	expect(t, "for a stranger", nextDate(site.Stranger(), path).Day, second)
}

func TestAnotherOfficerTakesOverFromAnAuthorWhoHasGone(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		club, heir, last := newClub(author), site.Register("heir"), site.Register("last")
		path, own := create(author, JSON{"club_id": club}, nil), create(heir, JSON{"name": "Of no club"}, JSON{"first_start": "2031-01-01T21:00"})
		setRole(club, heir, storage.Officer)
		setRole(club, author, storage.Member)
		author.Do(http.MethodDelete, path, nil).Want(http.StatusForbidden)
		goTo(site, "2030-03-05T12:00")
		expect(t, "organiser", heir.Get(newest(heir)).OK().String("organiser.username"), "heir")
		expect(t, "notices", notices(heir), []string{"schedule_inherited"})
		expect(t, "schedules in the heir's data", heir.Login().Get("/me/export").OK().Len("schedules"), 2)

		setRole(club, last, storage.Officer)
		write(site, func(tx *storage.Tx) error { return site.Privacy.Erase(tx, heir.ID) })
		site.Settle()
		expect(t, "author", last.Get(path).OK().String("author.username"), "last")
		last.Get(own).Want(http.StatusNotFound)
	})
}

func TestADateThatCannotBeMadeIsToldAndCanBeTriedAgain(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		path, admin := create(author, nil, nil), site.Admin("admin")
		admin.Do(http.MethodPut, "/admin/players/secretary/suspension", JSON{"reason": "Test"}).Want(http.StatusNoContent)
		goTo(site, "2030-03-05T12:00")
		expect(t, "events", made(site.Stranger()), nil)
		admin.Login().Do(http.MethodDelete, "/admin/players/secretary/suspension", nil).Want(http.StatusNoContent)
		author = author.Login()
		expect(t, "problem", nextDate(author, path).Problem, "author_suspended")
		expect(t, "problem for a stranger", nextDate(site.Stranger(), path).Problem, "")
		expect(t, "notice", notices(author)[0], "schedule_failed")
		author.Do(http.MethodDelete, path+"/dates/"+first, nil).OK()
		expect(t, "events", len(made(author)), 1)
	})
}

func TestEventsGoOnWhenTheirSeriesHasGone(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	author := site.Register("secretary")
	series := author.Post("/series", JSON{"name": "Test season", "points_by_place": []int{2, 1}}).Want(http.StatusCreated).String("id")
	create(author, JSON{"series_id": series}, nil)
	author.Do(http.MethodDelete, "/series/"+series, nil).Want(http.StatusNoContent)
	goTo(site, "2030-03-05T12:00")
	expect(t, "events", len(made(author)), 1)
	expect(t, "notices", notices(author), []string{"schedule_left_series"})
}
