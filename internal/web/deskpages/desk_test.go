package deskpages_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func TestTheDeskIsForOrganisersOnly(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "player", "rival")
	event := webtest.NewEvent(people["organiser"], events.Plan{Format: tournament.SingleElimination})
	pairing := event.Enter(people["player"], people["rival"]).Start().Open()[0]
	player, board := webtest.As(people["player"]), "/desk/matches/"+pairing.MatchID

	for _, page := range []string{"/desk", "/desk/entrants", "/desk/roster", "/desk/seeds", "/desk/settings", "/edit", board} {
		player.Get(event.Path + page).Want(http.StatusForbidden)
		if path := webtest.Stranger(site).Get(event.Path + page).Path; !strings.HasPrefix(path, "/login") {
			t.Errorf("a stranger reached %s", path)
		}
	}
	_, values := player.Get(event.Path).Lacks("Desk").Form("/leave")
	for name, value := range map[string]string{"outcome": "first", "minutes": "1", "act": "disqualify", "username": "player"} {
		values.Set(name, value)
	}
	for _, act := range []string{
		"/edit", "/desk/start", "/desk/release", "/desk/pause", "/desk/resume", "/desk/announce", "/desk/finish", "/desk/cancel",
		"/desk/organisers", "/desk/organisers/remove", "/desk/step-down", "/desk/invitation", "/desk/entrants", "/desk/seeds",
		"/desk/entrants/rival/check-in", "/desk/entrants/rival/edit", "/desk/entrants/rival/status", "/desk/roster",
		"/desk/roster/import", board + "/result", board + "/quick-result", board + "/adjudicate", board + "/time",
		board + "/extend", board + "/cap", board + "/pause", board + "/resume", board + "/sheets",
	} {
		player.Post(event.Path+act, values).Want(http.StatusForbidden)
	}
	if len(event.Open()) != 1 {
		t.Error("the match has ended")
	}

	// Being an organiser of one tournament opens no match of another.
	own := webtest.NewEvent(people["player"], events.Plan{Format: tournament.Arena})
	player.Get(own.Desk(pairing)).Want(http.StatusNotFound)
	player.Post(own.Desk(pairing)+"/result", values).Want(http.StatusNotFound)
}

func TestCoOrganisers(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "helper")
	event := webtest.NewEvent(people["organiser"], webtest.InRoom(tournament.Swiss))
	settings, helper := webtest.As(people["organiser"]).Get(event.Path+"/desk/settings"), webtest.As(people["helper"])
	settings.Submit("/organisers", "username", "nobody").Want(http.StatusNotFound)
	settings.Submit("/organisers", "username", "helper").Submit("/remove", "username", "helper").Says("Saved")
	helper.Get(event.Path + "/desk").Want(http.StatusForbidden)
	webtest.As(people["organiser"]).Get(event.Path+"/desk/settings").Submit("/organisers", "username", "helper")
	helper.Get(event.Path + "/desk/settings").Lacks("co-organiser’s username").Submit("/step-down").Says("no longer an organiser")
}

func TestRosterPreviewNamesBadLinesAndImportsAllOrNothing(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.RoundRobin))
	visitor := webtest.As(organiser)
	form := visitor.Get(event.Path + "/desk/roster")
	form.Submit("/roster", "roster", " ").Want(http.StatusUnprocessableEntity)

	const bad = "Nome;Circolo;Elo\nOspite Uno;Nord;1500\n\nOspite Due;Sud;alto\n"
	page := form.Submit("/roster", "roster", bad).Says("1 line needs correcting", "Line 4", "alto").Lacks("Enter these")
	if _, kept := page.Form("/roster"); kept.Get("roster") != bad {
		t.Errorf("the pasted text became %q", kept.Get("roster"))
	}
	preview := page.Submit("/roster", "roster", strings.Replace(bad, "alto", "1600", 1)).Says("Enter these 2 players")
	visitor.Get(event.Path + "/entrants").Says("Nobody has entered")
	preview.Submit("/import", "previewed", "!").Want(http.StatusBadRequest)
	preview.Submit("/import").Says("Ospite Uno Nord 1500", "Ospite Due Sud 1600")
	preview.Submit("/import").Says("2 entrants") // a second click
	form.Submit("/roster", "roster", "Nome;Circolo\nOspite Uno;Nord").Says("Line 2", "already").Lacks("Enter this")
}

func TestSeedingByHand(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.SingleElimination)).Guests(4)
	entries := site.Event(event.ID).EntryList()
	third, fourth := "seed_"+entries[2].Participant.ID, "seed_"+entries[3].Participant.ID
	visitor := webtest.As(organiser)
	form := visitor.Get(event.Path + "/desk/seeds")
	form.Submit("/seeds", third, "1", fourth, "1").Want(http.StatusUnprocessableEntity, "Place 1 is typed twice")
	form.Submit("/seeds", third, "5").Want(http.StatusUnprocessableEntity, "from 1 to 4")
	form.Submit("/seeds", third, "top").Want(http.StatusUnprocessableEntity, "whole number")
	form.Submit("/seeds", fourth, "1").Says("The seeds are saved")
	visitor.Get(event.Path+"/desk").Submit("/start").Says("1 Guest 4 1–0 0–1", "2 Guest 1 1–0 0–1",
		"Guest 3 wins by forfeit Guest 3 Manage 2 Guest 1", "Guest 2 wins by forfeit Guest 2")
	form.Submit("/seeds").Want(http.StatusConflict)
}

func TestRunningAnEventFromTheDesk(t *testing.T) {
	site := apptest.New(t)
	organiser, public := site.Register("organiser"), webtest.Stranger(site)
	plan := webtest.InRoom(tournament.RoundRobin)
	plan.ManualRounds = true
	event := webtest.NewEvent(organiser, plan)
	visitor := webtest.As(organiser)
	visitor.Get(event.Path + "/desk").Says("needs at least two entrants")
	desk := visitor.Get(event.Guests(3).Path + "/desk").Submit("/start").Says("The next round is ready")
	desk = desk.Submit("/release").Says("Guest 2 1–0 ½–½ 0–1 Guest 2 wins by forfeit", "Guest 3 wins by forfeit")

	entrants := visitor.Get(event.Path + "/desk/entrants").Says("rest slot")
	entrants.Submit("/entrants", "name", "Late guest", "rating", "high").Want(http.StatusUnprocessableEntity, "whole number")
	entrants.Submit("/entrants", "name", "Late guest", "reason", "The train was late").Says("Late guest")
	desk.Submit("/announce", "text", "").Want(http.StatusUnprocessableEntity)
	desk.Submit("/announce", "text", "Lunch is at <one>")
	desk.Submit("/pause", "reason", "Lunch").Says("Paused").Submit("/resume").Says("Under way")

	card := visitor.Get(event.Path + "/entrants/" + event.Open()[0].First.Username)
	card.Submit("/edit", "club", "New club").Says("New club")
	card.Submit("/status", "act", "promote").Want(http.StatusUnprocessableEntity)
	card.Submit("/status", "act", "disqualify", "reason", "Used a phone").Says("disqualified")
	public.Get(event.Path).Says("Lunch is at <one>")
	visitor.Get(event.Path+"/desk/settings").Submit("/cancel", "reason", "Power cut").Says("Cancelled")
	public.Get(event.Path+"/log").Says("· organiser", ": Late guest Reason: The train was late", "Reason: Lunch",
		"Reason: Used a phone", "Reason: Power cut")
}
