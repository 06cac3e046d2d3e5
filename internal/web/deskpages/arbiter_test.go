package deskpages_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

func TestAFormOfTheDeskIsRefusedOnceWhatItShowedHasChanged(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	plan := webtest.InRoom(tournament.Swiss)
	plan.ManualRounds = true
	event, visitor := webtest.NewEvent(organiser, plan).Guests(6), webtest.As(organiser)
	open := func(path string) *webtest.Page { return visitor.Get(event.Path + path) }

	editor, desk, seeds := open("/edit"), open("/desk"), open("/desk/seeds")
	open("/edit").Submit("/edit", "rounds", "2").Says()
	editor.Submit("/edit", "name", "Renamed").Want(http.StatusConflict, "settings have changed")
	desk.Submit("/start").Want(http.StatusConflict, "settings have changed")
	open("/desk/entrants").Submit("/entrants", "name", "Seventh guest", "rating", "2000").Says()
	seeds.Submit("/seeds").Want(http.StatusConflict, "their order have changed", "Seventh guest")

	desk = open("/desk").Submit("/start").Says("The next round is ready")
	swap := func(page *webtest.Page, path string) *webtest.Page {
		_, seats := page.Form(path)
		return page.Submit(path, "first_0", seats.Get("second_0"), "second_0", seats.Get("first_0"))
	}
	pairing := open("/desk/pairing")
	swap(open("/desk/pairing"), "/pairing").Says()
	swap(pairing, "/pairing").Want(http.StatusConflict, "pairings have changed")
	desk.Submit("/release").Want(http.StatusConflict, "pairings have changed")
	pairing = open("/desk/pairing")
	swap(open("/desk/pairing"), "/pairing").Says()
	pairing.Submit("/discard").Want(http.StatusConflict, "pairings have changed")
	open("/desk").Submit("/release").Says("The round is published")

	amendment, board := open("/desk/amend"), event.Open()[0]
	form := visitor.Get(event.Desk(board))
	event.PlayRounds(1)
	form.Submit("/result", "outcome", "draw").Want(http.StatusConflict, "now stands as: "+board.First.Name+" wins")
	open("/desk").Submit("/release").Says()
	swap(amendment, "/amend").Want(http.StatusConflict, "Another round has been published")
}

func TestARulingOnAGameThatHasEndedIsRefused(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "first")
	plan := events.Plan{Format: tournament.SingleElimination, Rules: match.Options{Wins: new(2)}}
	event := webtest.NewEvent(people["organiser"], plan).Enter(people["first"], people["organiser"]).Start()
	visitor, path := webtest.As(people["organiser"]), event.Desk(event.Open()[0])
	stale := visitor.Get(path).Says("Result of game 1")
	visitor.Get(path).Submit("/adjudicate", "outcome", "first").Says("Result of game 2")
	stale.Submit("/adjudicate", "outcome", "first").Want(http.StatusConflict, "That game is over")
	stale.Submit("/time").Want(http.StatusConflict, "That game is over")
}

func TestATwoGameEncounterOffersOnlyItsScores(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	plan := webtest.InRoom(tournament.RoundRobin)
	plan.CountGames = true
	event, visitor := webtest.NewEvent(organiser, plan).Guests(4).Start(), webtest.As(organiser)
	board := event.Open()[0]
	desk := visitor.Get(event.Path+"/desk").Says("Guest 1 4–0 2–0 3–1 1–0 ½", "1–3 0–1 ½ 0–4 0–2 Guest 1 wins by forfeit")
	desk.Submit(board.MatchID+"/quick-result").Want(http.StatusUnprocessableEntity, "Choose a result")
	desk.Submit(board.MatchID+"/quick-result", "outcome", "first 1 0 1").Says("Guest 1 wins (games won 1–0, 1 game drawn)")

	form := visitor.Get(event.Desk(board))
	if _, sheet := form.Form("/sheets"); sheet.Get("outcome") != "" {
		t.Errorf("the score sheet starts on %q", sheet.Get("outcome"))
	}
	form.Submit("/sheets", "moves", "22-18").Want(http.StatusUnprocessableEntity)
	form.Submit("/result", "first_games", "1").Want(http.StatusUnprocessableEntity, "2–0; 1–0, 1 game drawn; 1–1; 0–0, 2 games drawn.")
	form.Submit("/result", "outcome", "first 2 0 0", "second_games", "1").Want(http.StatusUnprocessableEntity, "has its score already")
	const before, after = "Guest 1 wins (games won 1–0, 1 game drawn)", "Drawn (games won 0–0, 2 games drawn)"
	form.Submit("/result", "outcome", "draw 0 0 2").Says("Now "+before, "Corrected "+after).Submit("/result", "confirm", "on").Says()
	visitor.Get(event.Desk(board)).Submit("/result", "outcome", "not_played").Says("Corrected Not played yet").
		Submit("/result", "confirm", "on").Says("The match is back to not played")
	visitor.Get(event.Path+"/log").Says(before+" → "+after, "Result taken back : "+after+" → Not played yet")
}

func TestWithdrawingSaysWhichBoardIsForfeited(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	event, visitor := webtest.NewEvent(organiser, webtest.InRoom(tournament.Swiss)).Guests(4).Start(), webtest.As(organiser)
	board := event.Open()[0]
	visitor.Get(event.Path+"/entrants/"+board.First.Username).Says(board.First.Name+" forfeits the match under way against "+board.Second.Name).
		Submit("/status", "act", "withdraw").Says(board.First.Name + " is out of the tournament, and forfeits the match")
	visitor.Get(event.Path + "/log").Says("Withdrawal : " + board.First.Name + ", forfeits the match under way")
}

func TestAddingByHandDropsNothingAndWarnsOfANamesake(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.Swiss)).Guests(1)
	form := webtest.As(organiser).Get(event.Path + "/desk/entrants")
	form.Submit("/entrants", "name", "Test Name", "username", "organiser").Want(http.StatusUnprocessableEntity, "the name would be lost")
	form.Submit("/entrants", "name", "guest 1").Want(http.StatusConflict, "Guest 1 (Test Club 2) is entered already").
		Submit("/entrants", "namesake", "on").Says("The entrant is added", "guest 1")
}

func TestTheDeskOffersOnlyWhatTheStateAllows(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "first", "second")
	organiser, visitor := people["organiser"], webtest.As(people["organiser"])
	lacks := func(path string, offers ...string) {
		t.Helper()
		page := visitor.Get(path).Says()
		for _, offer := range offers {
			if strings.Contains(page.HTML, offer) {
				t.Errorf("%s offers %s", path, offer)
			}
		}
	}
	act := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, service := t.Context(), site.Events

	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.SingleElimination))
	lacks(event.Path+"/desk", `/start"`)
	event.Guests(4).Start()
	lacks(event.Path+"/desk/entrants", `id="add"`)

	plan := webtest.InRoom(tournament.Swiss)
	plan.ManualRounds = true
	event = webtest.NewEvent(organiser, plan).Guests(4).Start()
	act(service.Desk.Pause(ctx, organiser.Actor(), event.ID, ""))
	lacks(event.Path+"/desk", `/release"`)

	event = webtest.NewEvent(organiser, webtest.InRoom(tournament.Swiss)).Guests(4).Start()
	gone := event.Open()[0].First.Username
	act(service.Entries.Withdraw(ctx, organiser.Actor(), event.ID, gone, ""))
	act(service.Desk.Finish(ctx, organiser.Actor(), event.ID, ""))
	lacks(event.Path+"/entrants/"+gone, `value="reinstate"`, `value="withdraw"`)

	event = webtest.NewEvent(organiser, events.Plan{Format: tournament.RoundRobin, CountGames: true, MaxEntrants: 2, WaitingList: true})
	event.Enter(people["first"], people["second"], organiser)
	lacks(event.Path+"/entrants/organiser", `value="admit"`)
	act(service.Entries.Leave(ctx, organiser.Actor(), event.ID))
	lacks(event.Path+"/entrants/organiser", `id="manage"`)
	act(service.Desk.Pause(ctx, organiser.Actor(), event.Start().ID, ""))
	lacks(event.Desk(event.Open()[0]), `/cap"`, `/resume"`, `value="not_played"`)
}
