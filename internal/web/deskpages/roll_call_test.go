package deskpages_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func TestAnEveningIsTickedOnAPhoneWithoutScripts(t *testing.T) {
	t.Parallel()
	organiser := apptest.New(t).Register("organiser")
	club, members := organiser.NewClub("Test club", "Socio di prova A", "Socio di prova B")
	plan := webtest.InRoom(tournament.Keizer)
	plan.ClubID = club
	event := webtest.NewEvent(organiser, plan).Guests(5).Start().PlayRounds(1)
	guests := organiser.Site.Event(event.ID).EntryList()

	p := webtest.Browser(organiser).Phone().Language("it").Go(event.Path + "/desk/attendance")
	p.Audit()
	p.WithoutScripts().Go(event.Path + "/desk")
	p.Screenshot("ladder-desk")
	p.Follow("#roll-due a")
	for handle, answer := range map[string]string{
		guests[0].Player: "present", guests[1].Player: "present", guests[2].Player: "excused", members[0]: "present",
	} {
		p.Click(`[name="is_` + handle + `"][value="` + answer + `"]`)
	}
	p.Screenshot("ladder-roll")
	p.Follow("#roll button.primary")
	for _, text := range []string{"Socio di prova A", "Giustificato", "in classifica"} {
		p.WaitText("#draft", text)
	}
	p.Screenshot("ladder-draft")
	p.Follow(armed(p, "#draft button.primary"))
	p.Follow(armed(p, `.desk-quick [value="draw"]`))
	p.Go(event.Path + "/standings?working=1")
	for _, text := range []string{"proprio valore", "½ × ", "Giustificato: 33% × "} {
		p.WaitText(".event-standings", text)
	}
	p.Screenshot("ladder-standings")
}

func TestARollFromAnOlderTabUndoesNobodysTicks(t *testing.T) {
	site := apptest.New(t)
	organiser, player := site.Register("organiser"), site.Register("player")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.Keizer)).Guests(2).Enter(player).Start().PlayRounds(1)
	roll := webtest.As(organiser).Get(event.Path + "/desk/attendance")
	webtest.As(player).Get(event.Path+"/entrants/player/byes").Says("33%").Submit("/byes", "rounds", "2")
	var ticks []string
	for _, entry := range site.Event(event.ID).EntryList() {
		if entry.Player != "player" {
			ticks = append(ticks, "is_"+entry.Player, "present")
		}
	}
	roll.Submit("/attendance", ticks[:2]...).Want(http.StatusUnprocessableEntity, "at least two")
	roll.Submit("/attendance", ticks...).Says("The next round is ready", "Excused")
	again := roll.Submit("/attendance", append(ticks, "is_player", "present")...).Want(http.StatusConflict, "meanwhile")
	if _, values := again.Form("/attendance"); values.Get("is_player") != "excused" {
		t.Errorf("the roll is shown again as %v", values)
	}
	again.Submit("/attendance", "is_player", "absent").Says("The next round is ready").Lacks("Excused")
}

func TestThePlanAsksToKeepClubMatesApartAndTheRoundSaysWhenItCouldNot(t *testing.T) {
	organiser := apptest.New(t).Register("organiser")
	visitor := webtest.As(organiser)
	page := visitor.Get(newEvent).Submit(newEvent, "name", "Test", "venue", "room", "apart_rounds", "2").Says("first 2 rounds")
	for _, name := range []string{"Test A", "Test B"} {
		organiser.Post(page.Path+"/entrants", apptest.JSON{"name": name, "club": "Test club"}).Want(http.StatusCreated)
	}
	organiser.Post(page.Path+"/start", nil).OK()
	visitor.Get(page.Path + "/rounds").Says("could not be kept apart")
}

func TestALadderMadeForARoomWaitsForEachEvening(t *testing.T) {
	organiser := apptest.New(t).Register("organiser")
	for venue, waits := range map[string]bool{"room": true, "online": false} {
		made := webtest.As(organiser).Get("/tournaments/new").Submit("/new", "name", "Test", "format", "keizer", "venue", venue)
		if got := eventAt(t, organiser, made).Plan.ManualRounds; got != waits {
			t.Errorf("%s: manual_rounds is %v", venue, got)
		}
	}
}
