package deskpages_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

func TestTypingScores(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	plan := webtest.InRoom(tournament.SingleElimination)
	plan.Rules = match.Options{Wins: new(2)}
	event := webtest.NewEvent(organiser, plan).Guests(4).Start()
	desk, form := webtest.As(organiser).Get(event.Path+"/desk"), event.Open()[0].MatchID+"/quick-result"

	desk.Submit(form).Want(http.StatusUnprocessableEntity, "Choose a result")
	desk.Submit(form, "first_games", "x").Want(http.StatusUnprocessableEntity, "whole number")
	level := desk.Submit(form, "first_games", "1", "second_games", "1").Want(http.StatusUnprocessableEntity)
	level.Submit(form, "second_games", "2", "drawn_games", "3").
		Says("Guest 4 wins (games won 1–2, 3 games drawn).", "Guest 1 1–2 Guest 4 Correct 3 games drawn")
	desk.Submit(form, "first_games", "2").Want(http.StatusConflict, "now stands as: Guest 4 wins", "Guest 1 1–2 Guest 4")
}

func TestACorrectionFirstShowsWhatItResets(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		organiser := site.Register("organiser")
		event := webtest.NewEvent(organiser, webtest.InRoom(tournament.SingleElimination)).Guests(8).Start()
		opener, visitor := event.Open()[0], webtest.As(organiser)
		form := visitor.Get(event.PlayRounds(1).Desk(opener))

		form.Submit("/result", "first_games", "1", "drawn_games", "2").Says("No other match is reset")
		preview := form.Submit("/result", "outcome", "second", "reason", "Sheet misread").
			Says("Now Guest 1 wins Corrected Guest 8 wins", "This match depends", "Guest 1 – Guest 4")
		visitor.Get(event.Path + "/rounds/knockout/1").Says("Guest 1 1–0 Guest 8")

		// Play goes on while the organiser thinks, so the correction would now undo more than they saw.
		event.PlayRounds(1)
		preview = preview.Submit("/result", "confirm", "on").Says("These 2 matches depend")
		preview.Submit("/result", "confirm", "on").Says("The result is recorded", "Guest 8 1–0 0–1 Guest 8 wins by forfeit")
		visitor.Get(event.Path+"/log").Says("Guest 1 wins → Guest 8 wins", "Reason: Sheet misread")
	})
}

func TestForfeits(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.RoundRobin)).Guests(4).Start()
	open, visitor := event.Open(), webtest.As(organiser)
	visitor.Get(event.Desk(open[0])).Submit("/result", "outcome", "second_forfeit").Says("Guest 1 − : + Guest 4")
	visitor.Get(event.Desk(open[1])).Submit("/result", "outcome", "both_lose")
	visitor.Get(event.Path + "/rounds/rounds/1").Says("Guest 2 − : − Guest 3")
}

func TestScoreSheetsAreChecked(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.RoundRobin)).Guests(2).Start()
	form := webtest.As(organiser).Get(event.Desk(event.Open()[0]))

	const illegal = "1. 22-18 11-14 2. 21-17"
	page := form.Submit("/sheets", "moves", illegal, "outcome", "first").Want(http.StatusUnprocessableEntity, "18x11")
	if _, kept := page.Form("/sheets"); kept.Get("moves") != illegal {
		t.Errorf("the moves became %q", kept.Get("moves"))
	}
	page = page.Submit("/sheets", "moves", "1. 22-18 11-14 2. 18x11").Says("Game 1 3 moves")
	page.Submit("/sheets", "moves", "22-19", "outcome", "draw", "number", "1").Says("Game 1 1 move").Lacks("Game 2")
}

func TestActsOnAGameInPlay(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	people := site.RegisterAll("organiser", "first")
	plan := events.Plan{Format: tournament.SingleElimination, Rules: match.Options{Wins: new(2)}}
	event := webtest.NewEvent(people["organiser"], plan).Enter(people["first"], people["organiser"]).Start()
	pairing, visitor := event.Open()[0], webtest.As(people["organiser"])
	page := visitor.Get(event.Desk(pairing))

	page.Submit("/extend", "minutes", "0").Want(http.StatusUnprocessableEntity, "from 1 to 1440")
	page.Submit("/extend", "minutes", "2").Says("deadline is extended")
	page.Submit("/time", "seconds", "soon").Want(http.StatusUnprocessableEntity, "whole number")
	page.Submit("/time", "player", "first", "seconds", "90").Says("time is added")
	visitor.Get(event.Path+"/boards").Says("first 11:30", "organiser 10:00")
	page.Submit("/pause").Says("paused").Submit("/resume").Says("Pause this match")
	page.Submit("/cap", "max_games", "4").Says("at most 4 games")
	page.Submit("/adjudicate", "outcome", "second", "reason", "Outside help").Says("0–1")
	visitor.Get(event.Path+"/log").Says(": 2 minutes", ": first, 1 minute 30 seconds", ": at most 4 games",
		pairing.Second.Name+" wins", "Reason: Outside help")
}

func TestASingleInternationalGameIsWrittenTwoNil(t *testing.T) {
	organiser := apptest.New(t).Register("organiser")
	plan := webtest.InRoom(tournament.RoundRobin)
	plan.Rules.Variant = "international"
	event, visitor := webtest.NewEvent(organiser, plan).Guests(4).Start(), webtest.As(organiser)
	visitor.Get(event.Path+"/desk").Says("2–0", "1–1", "0–2").Lacks("1–0")
	open := event.Open()
	visitor.Get(event.Desk(open[0])).Submit("/result", "outcome", "second")
	visitor.Get(event.Desk(open[1])).Submit("/result", "outcome", "draw")
	for _, page := range []string{"/rounds/rounds/1", "/print/results?round=rounds-1"} {
		visitor.Get(event.Path+page).Says("Guest 1 0–2 Guest 4", "Guest 2 1–1 Guest 3", "A won game is 2–0").Lacks("game drawn")
	}

	plan.CountGames = true
	twoGames := webtest.NewEvent(organiser, plan).Guests(2).Start()
	visitor.Get(twoGames.Path + "/rounds/rounds/1").Says("Scores count games won")
}
