package noticepages_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events/applications"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/applicationsdb"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

// open is an event with pre-registration.
type open struct {
	organiser *apptest.Client
	id, path  string
}

func planWith(more JSON) JSON {
	plan := JSON{"name": "Test Open", "format": "swiss", "rounds": 2, "over_the_board": true}
	for name, value := range more {
		plan[name] = value
	}
	return plan
}

func newOpen(organiser *apptest.Client, more JSON) open {
	more["applications"] = true
	id := organiser.Post("/tournaments", planWith(more)).Want(201).String("id")
	return open{organiser, id, "/tournaments/" + id}
}

// apply returns the path of a new application, and the applicant's own.
func (o open) apply(details JSON) (path, own string) {
	sent := o.organiser.Site.Stranger().Post(o.path+"/applications", details).Want(201)
	return o.path + "/applications/" + sent.String("id"), sent.String("path")
}

func (o open) admit(name string) (handle, own string) {
	path, own := o.apply(JSON{"name": name})
	return o.organiser.Post(path+"/accept", nil).OK().String("player"), own
}

func wantStored(t *testing.T, site *apptest.Site, text string, want bool) {
	t.Helper()
	if got := strings.Contains(fmt.Sprint(dbtest.Contents(t, site.Config.Storage.Location)), text); got != want {
		t.Errorf("that the database holds %q is %v", text, got)
	}
}

func TestAnApplicationIsPrivateUntilAcceptedAndGoesIfNot(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		me, stranger := site.Register("organiser"), site.Stranger()
		o := newOpen(me, JSON{"max_entrants": 2})
		first, own := o.apply(JSON{"name": " Test Alpha ", "card": "A77", "birth_year": 1980, "club": "Test Club", "rating": 1500})
		refused, refusedOwn := o.apply(JSON{"name": "Test Refused"})
		_, withdrawn := o.apply(JSON{"name": "Test Withdrawn"})
		late, _ := o.apply(JSON{"name": "Test Undecided"})
		stranger.Post(o.path+"/applications", JSON{"name": " "}).Refused(422, "required")
		site.Register("account").Post(o.path+"/entries", nil).Refused(403, "entry_by_application")
		if stranger.Get(o.path+"/entries").OK().Len("items") != 0 || stranger.Get(own).OK().Value("accepted") != false {
			t.Error("someone is entered before being accepted")
		}
		stranger.Get(first+"?key=wrong").Refused(404, "not_found")
		stranger.Do(http.MethodDelete, first, nil).Refused(404, "not_found")

		statuses := make([]int, 2)
		var tabs sync.WaitGroup
		for i := range statuses {
			tabs.Go(func() { statuses[i] = me.Post(first+"/accept", nil).Status })
		}
		tabs.Wait()
		if slices.Sort(statuses); !slices.Equal(statuses, []int{200, 409}) {
			t.Errorf("two tabs got %v", statuses)
		}
		me.Post(first+"/refuse", nil).Refused(409, "application_accepted")
		stranger.Do(http.MethodDelete, own, nil).Refused(409, "application_accepted")
		entry := stranger.Get(own).OK()
		if entry.String("name") != "Test Alpha" || entry.String("entry.club") != "Test Club" || entry.Int("entry.rating") != 1500 {
			t.Errorf("the applicant reads %s", entry.Body)
		}

		wantStored(t, site, "Test Refused", true)
		me.Post(refused+"/refuse", nil).Want(204)
		me.Post(refused+"/accept", nil).Refused(404, "not_found")
		stranger.Get(refusedOwn).Refused(404, "not_found")
		stranger.Do(http.MethodDelete, withdrawn, nil).Want(204)
		wantStored(t, site, "Test Refused", false)
		wantStored(t, site, "Test Withdrawn", false)

		o.admit("Test Beta")
		me.Post(late+"/accept", nil).Refused(409, "tournament_full")
		me.Post(o.path+"/start", nil).OK()
		stranger.Post(o.path+"/applications", JSON{"name": "Test Late"}).Refused(409, "applications_closed")
		wantStored(t, site, "Test Undecided", true)
		me.Post(o.path+"/cancel", JSON{"reason": "Test"}).OK()
		wantStored(t, site, "Test Undecided", false)
		stranger.Get(own).OK()
		me.Do(http.MethodDelete, o.path, nil).Want(204)
		wantStored(t, site, o.id, false)
	}, apptest.FakeTime)
}

func TestUndecidedApplicationsGoWithTheLastResult(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	o := newOpen(site.Register("organiser"), JSON{})
	late, _ := o.apply(JSON{"name": "Test Latecomer"})
	o.apply(JSON{"name": "Test Undecided"})
	event := (&webtest.Event{ID: o.id, Path: o.path, Organiser: o.organiser}).Guests(5).Start()
	o.organiser.Post(late+"/accept", nil).OK()
	event.PlayRounds(2)
	wantStored(t, site, "Test Undecided", false)
}

func TestLikelyDuplicatesAreShownAndChosenAmong(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		me := site.Register("organiser")
		club, members := me.NewClub("Test Club", "Prova Niccolò")
		holder := me.Post("/clubs/"+club+"/members", JSON{"name": "Test Holder", "card": "0042"}).Want(201).String("player")
		other := site.Register("other")
		other.NewClub("Other Club", "Test Stranger")
		o := newOpen(me, JSON{"club_id": club})
		byName, _ := o.apply(JSON{"name": "NICCOLO prova", "category": "A"})
		byCard, _ := o.apply(JSON{"name": "Test Other", "card": "42"})
		byBoth, _ := o.apply(JSON{"name": "holder test", "card": "042"})
		o.apply(JSON{"name": "Test Stranger"})

		list := me.Get(o.path + "/applications").OK()
		for path, want := range map[string]any{
			"items.0.known.0.username": members[0], "items.0.known.0.same_card": false, "items.0.twins": nil,
			"items.1.known.0.username": holder, "items.1.known.0.same_name": false, "items.1.twins.0": list.String("items.2.id"),
			"items.2.known.0.same_card": true, "items.2.known.0.same_name": true, "items.2.known.1": nil, "items.3.known": nil,
		} {
			if got := list.Value(path); got != want {
				t.Errorf("%s is %v, want %v", path, got, want)
			}
		}
		me.Post(byCard+"/accept", nil).Refused(409, "card_of_another")
		me.Post(byCard+"/accept", JSON{"username": holder, "new_record": true}).Refused(422, "known_or_new")
		fresh := me.Post(byCard+"/accept", JSON{"new_record": true}).OK().String("player")
		known := me.Post(byName+"/accept", JSON{"username": members[0]}).OK()
		if fresh == holder || me.Post(byBoth+"/accept", nil).OK().String("player") != holder ||
			known.String("player") != members[0] || known.String("category") != "A" {
			t.Error("the wrong people were entered")
		}
	}, apptest.FakeTime)
}

func TestTicksAndLinksFollowMergesAndErasures(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		me := site.Register("organiser")
		club, members := me.NewClub("Test Club", "Test Survivor")
		o := newOpen(me, JSON{"club_id": club})
		duplicate, own := o.admit("Test Duplicate")
		unpaid, _ := o.admit("Test Unpaid")
		for _, handle := range []string{duplicate, duplicate, unpaid} {
			me.Do(http.MethodPatch, o.path+"/reception/"+handle, JSON{"paid": true, "present": true}).Want(204)
		}
		me.Do(http.MethodPatch, o.path+"/reception/"+unpaid, JSON{"paid": false}).Want(204)
		me.Post("/players/"+duplicate+"/merge", JSON{"into": members[0]}).OK()
		list := me.Get(o.path + "/reception").OK()
		if list.String("items.0.player") != members[0] || list.Value("items.0.paid") != true ||
			list.Value("items.1.paid") != false || list.Value("items.1.checked_in") != true {
			t.Errorf("the reception is %s", list.Body)
		}
		if site.Stranger().Get(own).OK().String("entry.player") != members[0] {
			t.Error("the link did not follow the merge")
		}
		if strings.Contains(string(site.Stranger().Get(o.path+"/export.json").OK().Body), `"paid"`) {
			t.Error("who has paid is public")
		}

		o.apply(JSON{"name": "survivor test"})
		if err := site.Events.Careers.Erase(t.Context(), me.Actor(), members[0]); err != nil {
			t.Fatal(err)
		}
		site.Stranger().Get(own).Refused(404, "not_found")
		if left := dbtest.Contents(t, site.Config.Storage.Location); len(left["paid_fees"]) != 0 || len(left["applications"]) != 1 {
			t.Errorf("the erasure left %v and %v", left["paid_fees"], left["applications"])
		}
	}, apptest.FakeTime)
}

func TestApplicationsAreLimitedByAddressAndByEvent(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime, apptest.Limited)
	o := newOpen(site.Register("organiser"), JSON{})
	const burst = 30
	for range burst {
		o.apply(JSON{"name": "Test"})
	}
	site.Stranger().Post(o.path+"/applications", JSON{"name": "Test"}).Refused(429, "rate_limited")
	site.Advance(4 * time.Minute)
	rows := make([]applicationsdb.Application, applications.MaxUndecided-burst-1)
	for i := range rows {
		rows[i] = applicationsdb.Application{ID: fmt.Sprint(i), TournamentID: o.id, Details: `{"name":"Test"}`}
	}
	if err := site.DB.Write(t.Context(), func(tx *storage.Tx) error { return tx.Insert(rows) }); err != nil {
		t.Fatal(err)
	}
	o.apply(JSON{"name": "Test"})
	site.Stranger().Post(o.path+"/applications", JSON{"name": "Test"}).Refused(409, "too_many_applications")
}

func TestTheFormsAnswerDoubleClicksAndStaleTabs(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	o := newOpen(site.Register("organiser"), JSON{})
	stranger, desk := webtest.Stranger(site), webtest.As(o.organiser)
	stranger.Get(o.path).Says("Pre-register").Lacks("Log in to enter")
	form := stranger.Get(o.path + "/apply")
	if _, kept := form.Submit("/apply", "name", "Test <b>One", "birth_year", "12").Want(422).Form("/apply"); kept.Get("name") != "Test <b>One" {
		t.Errorf("the refused form holds %v", kept)
	}
	form.Submit("/apply", "name", "Test <b>One").Says("Waiting", "Test <b>One")
	own := form.Submit("/apply", "name", "Test <b>One").Says("Waiting")
	desk.Get(o.path + "/desk").Says("1 application awaits")
	twin, twinOwn := o.apply(JSON{"name": "test <b>one"})
	twinID := twin[strings.LastIndex(twin, "/"):]

	tab, otherTab := desk.Get(o.path+"/desk/applications").Says("Another application has this name"), desk.Get(o.path+"/desk/applications")
	tab.Submit("/accept").Says("is now among the entrants", "already entered")
	otherTab.Submit("/accept").Want(409, "already been accepted")
	otherTab.Submit(twinID+"/accept").Want(409, "Someone on record has this name")
	otherTab.Submit(twinID + "/refuse").Says("refused, and its data deleted")
	own.Submit("/withdraw").Want(409, "already been accepted", "You are among the entrants")
	stranger.Get(twinOwn).Want(404, "was not accepted")
	stranger.Get(o.path+"/apply").Submit("/apply", "name", "Test Two").Submit("/withdraw").Says("has been withdrawn")

	(&webtest.Event{ID: o.id, Path: o.path, Organiser: o.organiser}).Guests(3).Start()
	form.Submit("/apply", "name", "Test Late").Want(409, "Pre-registration has closed")
	desk.Get(o.path+"/desk/reception?q=guest+2").Says("Guest 2", "Entrants: 4").Lacks("Test <b>One")
}
