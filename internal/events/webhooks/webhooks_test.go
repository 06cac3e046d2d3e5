package webhooks_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/webhookdb"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

type JSON = apptest.JSON

// hook is a webhook with the server that it calls.
type hook struct {
	*apptest.Receiver
	owner        *apptest.Client
	path, secret string
}

type heard struct {
	ID, Type string
	Data     struct {
		TournamentID    string `json:"tournament_id"`
		MatchID         string `json:"match_id"`
		Round           int
		Result          *struct{ Outcome string }
		First, Champion struct{ Name string }
	}
}

func each(t *testing.T, test func(*testing.T, *apptest.Site)) {
	t.Parallel()
	apptest.Each(t, test, apptest.FakeTime, apptest.CallsLoopback)
}

func newEvent(site *apptest.Site, format tournament.Format, guests int) *webtest.Event {
	plan := webtest.InRoom(format)
	plan.Visibility = storage.Private
	return webtest.NewEvent(site.Register("organiser"), plan).Guests(guests)
}

func addHook(owner *apptest.Client, event *webtest.Event) *hook {
	h := &hook{Receiver: apptest.NewReceiver(owner.Site.T), owner: owner}
	made := owner.Post(event.Path+"/webhooks", JSON{"url": h.URL + "/key"}).Want(201)
	h.path, h.secret = event.Path+"/webhooks/"+made.String("id"), made.String("secret")
	return h
}

// want checks the types and the signatures of the messages since the last time.
func (h *hook) want(types ...string) (all []heard) {
	site := h.owner.Site
	site.T.Helper()
	site.Settle()
	verifier, err := standard.NewWebhook(h.secret)
	if err != nil {
		site.T.Fatal(err)
	}
	var got []string
	for _, call := range h.Take() {
		m := heard{ID: call.Header.Get("webhook-id")}
		if err := verifier.VerifyIgnoringTimestamp(call.Body, call.Header); err != nil || json.Unmarshal(call.Body, &m) != nil {
			site.T.Errorf("%s: %v", call.Body, err)
		}
		if sent, _ := strconv.ParseInt(call.Header.Get("webhook-timestamp"), 10, 64); site.DB.Estimate().Wall.Time().Sub(time.Unix(sent, 0)).Abs() > time.Minute {
			site.T.Errorf("signed at %d, which is not the time of the attempt", sent)
		}
		all, got = append(all, m), append(got, m.Type)
	}
	if !slices.Equal(got, types) {
		site.T.Fatalf("heard %q, want %q", got, types)
	}
	return all
}

func (h *hook) wantLatest(summary string) {
	h.owner.Site.T.Helper()
	log := h.owner.Get(h.path + "/deliveries").OK()
	if got := fmt.Sprintln(log.String("items.0.status"), log.Int("items.0.attempts"), log.Int("items.0.http_status"), log.String("items.0.problem")); strings.TrimSpace(got) != summary {
		h.owner.Site.T.Fatalf("the log has %q, want %q", got, summary)
	}
}

func outcome(o tournament.Outcome) desk.ResultInput {
	return desk.ResultInput{Outcome: o, Confirm: true}
}

func TestAPrivateEventIsToldToItsWebhookFromStartToEnd(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site) {
		event := newEvent(site, tournament.SingleElimination, 4)
		h := addHook(event.Organiser, event)
		if listed := event.Organiser.Get(event.Path + "/webhooks").OK(); strings.Contains(string(listed.Body), "whsec_") || listed.Len("items") != 1 {
			t.Errorf("the list is %s", listed.Body)
		}
		boards := event.Start().Open()
		if round := h.want("round.published")[0].Data; round.Round != 1 || round.TournamentID != event.ID {
			t.Errorf("the round is told as %+v", round)
		}
		event.Set(boards[0], outcome(tournament.SecondWins)).Set(boards[0], outcome(events.NotPlayed))
		told := h.want("result.recorded", "result.retracted")
		if d := told[0].Data; d.MatchID != boards[0].MatchID || d.Result.Outcome != "second" || d.First.Name != "Guest 1" || told[1].Data.Result != nil {
			t.Errorf("the results are told as %+v", told)
		}
		event.PlayRounds(1)
		h.want("result.recorded", "result.recorded", "round.published")
		event.Set(boards[1], outcome(tournament.SecondWins))
		h.want("result.corrected", "round.changed", "round.published")
		final := event.Open()[0]
		event.Set(final, outcome(tournament.FirstWins)).Set(final, outcome(tournament.SecondWins))
		if end := h.want("result.recorded", "tournament.finished", "result.corrected", "tournament.finished")[3]; end.Data.Champion.Name != final.Second.Name {
			t.Errorf("the champion is %q", end.Data.Champion.Name)
		}
		h.wantLatest("delivered 1 200")

		event.Organiser.Do("DELETE", event.Path, nil).Want(204)
		if left, err := webhookdb.Of(site.DB.Read(t.Context()), event.ID); err != nil || len(left) > 0 {
			t.Errorf("%d webhooks outlive their event: %v", len(left), err)
		}
	})
}

func TestAnOnlineResultAndACancellationAreTold(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site) {
		p := site.RegisterAll("one", "two", "three")
		event := webtest.NewEvent(p["one"], events.Plan{Format: tournament.RoundRobin}).Enter(p["one"], p["two"], p["three"]).Start()
		h, game := addHook(p["one"], event), p.PlayFirst(site.OpenGames(event.ID)[0], 2)
		p.Mover(game).Post("/games/"+game.ID+"/resign", nil).OK()
		h.want("result.recorded", "round.published")
		p["one"].Post(event.Path+"/cancel", JSON{}).OK()
		h.want("round.changed", "tournament.cancelled")
	})
}

func TestRetriesKeepTheirIDGrowAndEnd(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site) {
		event := newEvent(site, tournament.RoundRobin, 4)
		h := addHook(event.Organiser, event)
		h.Answer(500)
		event.Start()
		id := h.want("round.published")[0].ID
		h.wantLatest("waiting 1 500 status")
		for _, delay := range strings.Fields("5s 1m 5m 30m 2h 5h 10h 14h 24h") {
			wait, _ := time.ParseDuration(delay)
			site.Leap(wait * 7 / 10)
			h.want()
			site.Leap(wait * 5 / 10)
			if again := h.want("round.published")[0].ID; again != id {
				t.Fatalf("%s is sent again as %s", id, again)
			}
		}
		h.wantLatest("failed 10 500 status")
		event.Set(event.Open()[0], outcome(tournament.Drawn))
		site.Leap(48 * time.Hour)
		h.want()
		if stopped := h.owner.Get(event.Path + "/webhooks").String("items.0.stopped"); stopped != "failing" {
			t.Errorf("stopped = %q", stopped)
		}

		h.Answer(204)
		h.owner.Post(h.path+"/deliveries/"+id+"/resend", nil).OK()
		h.wantLatest("delivered 11 204")
		event.Set(event.Open()[0], outcome(tournament.Drawn))
		h.want("round.published", "result.recorded", "round.published")
	})
}

func TestAnswersAreHeeded(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site) {
		event := newEvent(site, tournament.RoundRobin, 6)
		h, elsewhere := addHook(event.Organiser, event), apptest.NewReceiver(t)
		h.Handle(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP)
		h.owner.Post(h.path+"/test", nil).OK()
		if h.wantLatest("failed 1 307 redirect"); len(elsewhere.Take()) > 0 {
			t.Error("a redirect was followed")
		}
		cut := make(chan int, 1)
		h.Handle(func(w http.ResponseWriter, _ *http.Request) {
			megabytes, chunk := 0, make([]byte, 1<<20)
			for err := error(nil); err == nil && megabytes < 200; megabytes++ {
				_, err = w.Write(chunk)
			}
			cut <- megabytes
		})
		h.owner.Post(h.path+"/test", nil).OK()
		if h.wantLatest("delivered 1 200"); <-cut == 200 {
			t.Error("a huge answer was read to its end")
		}
		h.Handle(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "600")
			w.WriteHeader(http.StatusTooManyRequests)
		})
		event.Start()
		h.want("webhook.test", "webhook.test", "round.published")
		site.Leap(9 * time.Minute)
		h.want()
		h.Answer(http.StatusGone)
		event.Set(event.Open()[0], outcome(tournament.Drawn))
		h.want("result.recorded")
		h.wantLatest("failed 1 410 status")
		site.Leap(time.Hour)
		event.Set(event.Open()[0], outcome(tournament.Drawn))
		h.want()
	})
}

func TestASlowReceiverHoldsUpNothingElse(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site) {
		event := newEvent(site, tournament.RoundRobin, 2)
		slow, quick := addHook(event.Organiser, event), addHook(event.Organiser, event)
		called, release := make(chan bool, 3), make(chan bool)
		slow.Handle(func(http.ResponseWriter, *http.Request) { called <- true; <-release })
		event.Start()
		<-called
		event.PlayRounds(1)
		count := 0
		site.Eventually("the other webhook has heard of the end", func() bool { count += len(quick.Take()); return count == 3 })
		close(release)
		slow.want("round.published", "result.recorded", "tournament.finished")
	})
}

func TestTheWebhookOfAFormerOrganiserStops(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site) {
		event, helper := newEvent(site, tournament.RoundRobin, 4), site.Register("helper")
		if err := site.Events.Plans.AddOrganiser(t.Context(), event.Organiser.Actor(), event.ID, "helper"); err != nil {
			t.Fatal(err)
		}
		h := addHook(helper, event)
		if shown := event.Organiser.Get(event.Path + "/webhooks").String("items.0.url"); shown != h.URL {
			t.Errorf("another organiser is shown %s", shown)
		}
		h.Answer(503)
		event.Start()
		h.want("round.published")
		if err := site.Events.Plans.RemoveOrganiser(t.Context(), event.Organiser.Actor(), event.ID, "helper"); err != nil {
			t.Fatal(err)
		}
		event.PlayRounds(1)
		site.Leap(time.Hour)
		event.Organiser.Post(h.path+"/test", nil).Refused(409, "webhook_orphaned")
		h.want()

		if err := site.DB.Write(t.Context(), func(tx *storage.Tx) error { return site.ErasePersonalData(tx, helper.ID) }); err != nil {
			t.Fatal(err)
		}
		event.Organiser.Get(h.path+"/deliveries").Refused(404, "not_found")
	})
}

func TestLoopbackIsNotDialledUnlessAllowed(t *testing.T) {
	t.Parallel()
	event, own := newEvent(apptest.New(t), tournament.RoundRobin, 2), apptest.NewReceiver(t)
	me, path := event.Organiser, event.Path+"/webhooks"
	byName := strings.Replace(own.URL, "127.0.0.1", "localhost", 1)
	for address, code := range map[string]string{
		own.URL: "webhook_not_public", strings.Replace(own.URL, "127.0.0.1", "[::ffff:127.0.0.1]", 1): "webhook_not_public",
		" ": "required", "localhost/x": "bad_webhook_url", strings.Replace(byName, "http", "ftp", 1): "bad_webhook_url",
		"http://localhost:65536": "bad_webhook_url", strings.Replace(byName, "//", "//me:pw@", 1): "webhook_credentials",
		byName + "/" + strings.Repeat("x", 2000): "too_long",
	} {
		me.Post(path, JSON{"url": address}).Refused(422, code)
	}
	id := me.Post(path, JSON{"url": " " + byName + "\n"}).Want(201).String("id")
	if sent := me.Post(path+"/"+id+"/test", nil).OK(); sent.String("problem") != "refused_address" || len(own.Take()) > 0 {
		t.Errorf("a name for loopback gave %s", sent.Body)
	}
	me.Post(path, JSON{"url": byName}).Refused(422, "webhook_exists")
	for i := range 4 {
		me.Post(path, JSON{"url": fmt.Sprint(byName, "/", i)}).Want(201)
	}
	me.Post(path, JSON{"url": byName + "/sixth"}).Refused(409, "too_many_webhooks")
	other := webtest.NewEvent(me, webtest.InRoom(tournament.RoundRobin))
	me.Do("DELETE", other.Path+"/webhooks/"+id, nil).Refused(404, "not_found")
}
