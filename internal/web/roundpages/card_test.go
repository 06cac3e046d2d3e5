package roundpages_test

import (
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/boardreports"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

type JSON = apptest.JSON

var encounters = events.Plan{Format: tournament.RoundRobin, OverTheBoard: true, CountGames: true}

// cards are those of the open boards, in their order.
func cards(e *webtest.Event) []boardreports.CardAddress {
	return apptest.As[struct{ Items []boardreports.CardAddress }](e.Organiser.Get(e.Path + "/board-cards").OK()).Items
}

func send(e *webtest.Event, card boardreports.CardAddress, result JSON) *apptest.Response {
	return e.Organiser.Site.Stranger().Post("/board-cards/"+card.Token+"/reports", result)
}

func reports(e *webtest.Event) *apptest.Response {
	return e.Organiser.Get(e.Path + "/result-reports").OK()
}

func TestConfirmingTakesOnlyWhatWasSeenAndUndisputed(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		organiser := site.Register("organiser")
		event := webtest.NewEvent(organiser, encounters).Guests(8).Start()
		card, phone := cards(event), webtest.Stranger(site)
		form := phone.Get(card[0].Path).Says("Test Cup", "Board 1", "Guest 1 – Guest 8").Lacks("by forfeit")
		form.Submit(card[0].Path, "outcome", "first 1 0 1").Says("waiting for the arbiter", "Guest 1 wins (games won 1–0, 1 game drawn)")
		send(event, card[0], JSON{"first_games": 1, "drawn_games": 1}).Want(204)
		send(event, card[1], JSON{"outcome": "second"}).Want(204)
		if len(event.Open()) != 4 || reports(event).Len("items") != 2 {
			t.Fatalf("two different reports gave %s", reports(event).Body)
		}
		seen := webtest.As(organiser).Get(event.Path + "/desk").Says("Confirm all 2 undisputed")

		send(event, card[1], JSON{"outcome": "draw"}).Want(204)
		send(event, card[2], JSON{"outcome": "first"}).Want(204)
		page := seen.Submit("/confirm-all").Says("Confirmed: 1.", "meanwhile: 1.", "1 conflict", "3 results missing")
		if p := site.Event(event.ID).ByMatch()[card[0].MatchID]; p.Outcome != tournament.FirstWins || p.FirstGames != 1 || p.DrawnGames != 1 {
			t.Errorf("board 1 has %+v", p)
		}
		phone.Get(card[0].Path).Says("The result is recorded").Lacks("Guest")
		form.Submit(card[0].Path, "outcome", "second 0 2 0").Want(http.StatusConflict, "This board has its result")
		phone.Get(card[1].Path).Says("Different results were sent")

		left := reports(event)
		page.Submit(left.String("items.1.id")+"/confirm").Says("The result is confirmed", "2 results missing").Lacks("Conflicting")
		organiser.Post(event.Path+"/result-reports/"+left.String("items.0.id")+"/confirm", nil).Refused(404, "not_found")
		organiser.Do("DELETE", event.Path+"/result-reports/"+left.String("items.2.id"), nil).Want(204)
		done := organiser.Post(event.Path+"/result-reports/confirm", JSON{"reports": []string{left.String("items.2.id")}}).OK()
		if done.Len("skipped") != 1 || reports(event).Len("items") != 0 || len(event.Open()) != 2 {
			t.Errorf("confirming a dismissed report gave %s", done.Body)
		}

		send(event, card[3], JSON{"outcome": "first"}).Want(204)
		organiser.Do("DELETE", event.Path, nil).Want(204)
		phone.Get(card[3].Path).Want(http.StatusNotFound)
	})
}

func TestConfirmingAWholeRoundTwiceAtOnce(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		organiser := site.Register("organiser")
		event := webtest.NewEvent(organiser, webtest.InRoom(tournament.Swiss)).Guests(46).Start()
		for _, card := range cards(event) {
			send(event, card, JSON{"outcome": "draw"}).Want(204)
		}
		var seen []string
		for _, report := range apptest.As[struct{ Items []boardreports.ResultReport }](reports(event)).Items {
			seen = append(seen, report.ID)
		}
		var arbiters sync.WaitGroup
		var confirmed [2]int
		for i := range confirmed {
			arbiters.Go(func() {
				confirmed[i] = organiser.Post(event.Path+"/result-reports/confirm", JSON{"reports": seen}).Len("confirmed")
			})
		}
		arbiters.Wait()
		if open := event.Open(); confirmed[0]+confirmed[1] != 23 || len(open) != 23 || open[0].Round != 2 {
			t.Errorf("%v were confirmed, and %d boards are open", confirmed, len(open))
		}
	})
}

func TestACardHoldsForItsBoardAlone(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		plan := webtest.InRoom(tournament.SingleElimination)
		plan.Visibility = storage.Private
		event := webtest.NewEvent(site.Register("organiser"), plan).Guests(4).Start()
		first, opener, phone := cards(event), event.Open()[0], webtest.Stranger(site)
		page := phone.Get(first[0].Path).Says("Guest 1 – Guest 4").Lacks("Test Cup").Lacks("Guest 2").Lacks("Draw")
		if strings.Contains(page.HTML, event.ID) || strings.Contains(page.HTML, "/t/") {
			t.Error("the card leads to the private event")
		}
		_, signature, _ := strings.Cut(first[0].Token, "-")
		for _, token := range []string{first[1].MatchID + "-" + signature, first[0].MatchID, "x"} {
			site.Stranger().Get("/board-cards/"+token).Refused(404, "not_found")
		}
		send(event, first[0], JSON{"outcome": "draw"}).Refused(422, "needs_winner")
		send(event, first[0], JSON{"first_games": 2}).Refused(422, "bad_result")
		page.Submit(first[0].Path, "outcome", "not_played").Want(http.StatusUnprocessableEntity)
		page.Submit(first[0].Path, "outcome", "first_forfeit").Want(http.StatusBadRequest)

		// A result typed at the desk takes the board's reports away, and they do not come back with the board.
		send(event, first[0], JSON{"outcome": "second"}).Want(204)
		event.Set(opener, desk.ResultInput{Outcome: tournament.FirstWins}).Set(opener, desk.ResultInput{Outcome: events.NotPlayed})
		phone.Get(first[0].Path).Says("How did it end?").Lacks("waiting for the arbiter")

		final := cards(event.PlayRounds(1))[0]
		send(event, final, JSON{"outcome": "first"}).Want(204)
		event.Set(opener, desk.ResultInput{Outcome: tournament.SecondWins, Confirm: true})
		send(event, final, JSON{"outcome": "first"}).Refused(409, "card_expired")
		if reports(event).Len("items") != 0 || cards(event)[0].Token == final.Token {
			t.Error("the final that was reset left its report or its card")
		}
	})
}

func TestReportsAreLimited(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime, apptest.Limited)
	plan := webtest.InRoom(tournament.SingleElimination)
	plan.Rules = match.Options{Wins: new(2)}
	event := webtest.NewEvent(site.Register("organiser"), plan).Guests(4).Start()
	card := cards(event)
	webtest.Stranger(site).Get(card[0].Path).Submit(card[0].Path, "first_games", "2", "drawn_games", "9").Says("2–0, 9 games drawn")
	for drawn := range 5 {
		send(event, card[0], JSON{"first_games": 2, "drawn_games": drawn}).Want(204)
	}
	send(event, card[0], JSON{"second_games": 2}).Refused(409, "too_many_results")
	for range 4 {
		send(event, card[0], JSON{"first_games": 2}).Want(204)
	}
	send(event, card[0], JSON{"first_games": 2}).Want(429)
	send(event, card[1], JSON{"first_games": 2}).Want(204)
}

func TestTheDeskWithoutScripts(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, encounters).Guests(6).Start()
	open, quick := event.Open(), func(p events.Pairing) string { return p.MatchID + "/quick-result" }
	page := webtest.As(organiser).Get(event.Path+"/desk?"+url.Values{"missing": {"1"}}.Encode()).
		Says("4–0 2–0 3–1 1–0 ½ 2–2", "2–2 1–1", "2–2 ½½", "1–3 0–1 ½ 0–4 0–2")
	page = page.Submit(quick(open[0]), "outcome", "draw 0 0 2").Submit(quick(open[1]), "outcome", "second_forfeit")
	page.Says("1 result missing", "Show every board").Lacks(open[0].First.Name)
}
