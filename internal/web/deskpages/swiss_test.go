package deskpages_test

import (
	"fmt"
	"maps"
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// A room is a Swiss played over the board, by guests named Test 01, Test 02, ... in seed order.
type room struct {
	organiser *apptest.Client
	desk      *webtest.Visitor
	path      string
	handles   map[int]string
}

func newRoom(t *testing.T, field, rounds int, more apptest.JSON) *room {
	organiser := apptest.New(t).Register("organiser")
	plan := apptest.JSON{
		"name": "Test Swiss", "format": "swiss", "rounds": rounds, "over_the_board": true,
		"swiss": apptest.JSON{"top_seed_moves": "first"},
	}
	maps.Copy(plan, more)
	r := &room{organiser: organiser, desk: webtest.As(organiser), handles: map[int]string{}}
	r.path = "/tournaments/" + organiser.Post("/tournaments", plan).Want(http.StatusCreated).String("id")
	for number := 1; number <= field; number++ {
		r.enter(number)
	}
	return r
}

func (r *room) enter(number int) {
	entrant := apptest.JSON{"name": fmt.Sprintf("Test %02d", number)}
	r.handles[number] = r.organiser.Post(r.path+"/entrants", entrant).Want(http.StatusCreated).String("player")
}

func (r *room) act(verb string) { r.organiser.Post(r.path+"/"+verb, nil).OK() }

// play gives every open match to the better seed.
func (r *room) play() {
	for _, p := range apptest.As[struct{ Items []events.Pairing }](r.organiser.Get(r.path + "/boards").OK()).Items {
		outcome := "first"
		if p.Second.Name < p.First.Name {
			outcome = "second"
		}
		r.organiser.Post(r.path+"/matches/"+p.MatchID+"/result", apptest.JSON{"outcome": outcome}).OK()
	}
}

func TestEveryBoardIsExplained(t *testing.T) {
	r := newRoom(t, 11, 5, nil)
	r.act("start")
	r.play()
	r.play()
	stranger := webtest.Stranger(r.organiser.Site)
	stranger.Get(r.path+"/rounds/rounds/1").Says("Score group 0 · colours by the first round’s draw", "left over")
	stranger.Get(r.path+"/rounds/rounds/3").Says("floats down from score group 4 to 2", "both were due to move", "(TRF)")
}

func TestOptionsAreSetOnTheForm(t *testing.T) {
	organiser := apptest.New(t).Register("organiser")
	form := webtest.As(organiser).Get("/tournaments/new")
	fields := []string{"name", "Test Swiss", "format", "swiss", "requested_bye", "0,5", "top_seed_moves", "second"}
	form.Submit("/tournaments/new", append(fields, "allocated_bye", "7")...).
		Want(http.StatusUnprocessableEntity, "The bye scores from 0 to the most that a round gives")
	form.Submit("/tournaments/new", fields...).Says("Test Swiss")
	id := organiser.Get("/tournaments").OK().String("items.0.id")
	got := fmt.Sprint(organiser.Get("/tournaments/" + id).OK().Value("settings.swiss"))
	if want := "map[allocated_bye:2 requested_bye:0.5 scoring_byes:1 top_seed_moves:second]"; got != want {
		t.Errorf("options = %s, want %s", got, want)
	}
}

func TestByesAreAskedForByTheEntrantOrAnOrganiser(t *testing.T) {
	r := newRoom(t, 4, 3, nil)
	player := r.organiser.Site.Register("player")
	player.Post(r.path+"/entries", nil).Want(http.StatusCreated)
	visitor := webtest.As(player)
	visitor.Get(r.path).Says("Requested byes")
	visitor.Get(r.path+"/entrants/player/byes").Submit("/byes", "rounds", "2").Says("Will be missed, and scores 1")
	visitor.Get(r.path + "/entrants/" + r.handles[1] + "/byes").Want(http.StatusForbidden)

	form := r.desk.Get(r.path + "/entrants/" + r.handles[1] + "/byes")
	form.Submit("/byes", "rounds", "3").Says("Will be missed, and scores 0")
	r.act("start")
	form.Submit("/byes", "rounds", "1").Want(http.StatusUnprocessableEntity, "Round 1 has already been paired")
}

func TestPairsAreForbiddenAndAllowed(t *testing.T) {
	r := newRoom(t, 4, 2, nil)
	settings := r.desk.Get(r.path + "/desk/settings")
	settings.Submit("/forbid", "first", r.handles[1], "second", r.handles[1]).Want(http.StatusUnprocessableEntity)
	settings.Submit("/forbid", "first", r.handles[1], "second", r.handles[3]).Says("Test 01 – Test 03").
		Submit("/allow").Lacks("Test 01 – Test 03")
}

func TestDraftIsEditedAndRestored(t *testing.T) {
	r := newRoom(t, 5, 3, apptest.JSON{"manual_rounds": true})
	r.act("start")
	editor := r.desk.Get(r.path + "/desk/pairing").Lacks("Discard my changes") // 1-3 4-2 5
	editor.Submit("/pairing").Want(http.StatusUnprocessableEntity, "No board was changed")
	editor.Submit("/pairing", "second_0", "").Want(http.StatusUnprocessableEntity, "Choose both sides")
	editor.Submit("/pairing", "second_0", r.handles[5]).Want(http.StatusUnprocessableEntity, "Test 03 would be left without a board")
	editor.Submit("/pairing", "second_0", r.handles[5], "first_2", r.handles[3]).Says("Pairings saved", "paired by hand")
	r.desk.Get(r.path + "/desk/pairing").Submit("/discard").Says("Changes discarded").Lacks("· paired by hand")
	webtest.As(r.organiser.Site.Register("player")).Get(r.path + "/desk/pairing").Want(http.StatusForbidden)
}

func TestLargeRoundIsAmendedByPickingBoards(t *testing.T) {
	r := newRoom(t, 27, 3, nil)
	r.act("start")
	r.enter(28)
	r.desk.Get(r.path+"/desk/amend").Says("Choose up to 12 boards", "14. Test 27 – (has the bye)")
	r.desk.Get(r.path+"/desk/amend?boards=14").Says("Without a board: Test 28").Lacks("Test 01").
		Submit("/amend?boards=14", "second_0", r.handles[28]).Says("The new pairings are published")
	r.desk.Get(r.path + "/rounds/rounds/1").Says("paired by hand")
}

func TestDeadEndIsPairedByHand(t *testing.T) {
	r := newRoom(t, 2, 2, nil)
	r.desk.Get(r.path + "/desk").Says("round robin")
	r.act("start")
	r.play()
	r.desk.Get(r.path + "/desk").Says("Pair the round by hand")
	r.desk.Get(r.path+"/desk/pairing").Submit("/pairing", "first_0", r.handles[2], "second_0", r.handles[1]).
		Says("a second meeting").Submit("/release")
	r.desk.Get(r.path + "/rounds/rounds/2").Says("paired by hand · a second meeting")
}
