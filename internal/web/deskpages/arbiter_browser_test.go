package deskpages_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// armed waits until a button of the desk takes clicks.
func armed(desk *browsertest.Page, selector string) string {
	desk.WaitUntil(fmt.Sprintf("getComputedStyle(document.querySelector(%q)).pointerEvents !== 'none'", selector))
	return selector
}

// holdTime stops the page's animations or lets them run, so that a busy machine cannot make a double click slow.
func holdTime(desk *browsertest.Page, held bool) {
	rate := 1
	if held {
		rate = 0
	}
	desk.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		return target.Call(ctx, "Animation.setPlaybackRate", map[string]any{"playbackRate": rate}, nil)
	}))
}

func TestADoubleClickScoresOneBoard(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	for _, scripts := range []bool{true, false} {
		event := webtest.NewEvent(organiser, events.Plan{Format: tournament.RoundRobin, OverTheBoard: true}).Guests(3).Start()
		desk := webtest.Browser(organiser).Language("it").Phone()
		if !scripts {
			desk.WithoutScripts()
		}
		const button = `.desk-quick [value="first"]`
		armed(desk.Go(event.Path+"/desk"), button)
		holdTime(desk, true)
		desk.Click(button)
		desk.WaitText(".event-place", "Turno 2")
		desk.Click(button)
		holdTime(desk, false)
		desk.Click(armed(desk, `.desk-quick [value="second"]`))
		desk.WaitText(".event-place", "Turno 3")
		desk.Go(event.Path+"/rounds/rounds/2").WaitText(".event-score.finished", "0–1")
	}
}

func TestADoubleClickSparesTheBoardThatMovesUnderIt(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, events.Plan{Format: tournament.RoundRobin, OverTheBoard: true}).Guests(6).Start()
	desk := webtest.Browser(organiser).Phone().Go(event.Path + "/desk")
	var taken []bool
	desk.Eval(`[...document.querySelectorAll('.desk-quick [value="first"]')].map((button, at) => {
		let sent = false;
		button.form.addEventListener('submit', (event) => { sent = true; event.preventDefault(); });
		button.dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true, detail: 1, clientX: 99, clientY: [300, 303, 400][at]}));
		return sent;
	})`, &taken)
	if fmt.Sprint(taken) != "[true false true]" {
		t.Errorf("of two clicks on one spot and a third elsewhere, these were taken: %v", taken)
	}
}

func TestTwoArbitersOnTheirPhones(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	plan := events.Plan{Format: tournament.RoundRobin, OverTheBoard: true, CountGames: true, ManualRounds: true}
	event := webtest.NewEvent(organiser, plan).Guests(3)
	desk := webtest.Browser(organiser).Language("it").Phone().Go(event.Path + "/desk/entrants")
	desk.Fill("#add-name", "guest 1")
	desk.Click("#add .button")
	desk.WaitText(".toast", "è già fra gli iscritti")
	desk.Screenshot("desk-namesake")
	desk.Click("#add-namesake")
	desk.Click("#add .button")
	desk.WaitText(".event-entrants", "guest 1")

	desk.Go(event.Start().Path + "/desk")
	desk.Click(armed(desk, ".desk-release .button"))
	desk.Fill(".desk-quick select", "first 1 0 1")
	desk.Screenshot("desk-scores")
	desk.Audit()
	boards := event.Open()
	desk.Click(armed(desk, ".desk-quick .button"))
	desk.WaitText(".toast", "partite vinte 1–0, 1 patta")

	desk.Go(event.Desk(boards[1])).Click(`#result [value="draw 1 1 0"]`)
	event.Set(boards[1], events.ResultInput{SecondGames: 2})
	desk.WaitText("#pairing", "0–2")
	desk.Follow("#result .button")
	desk.WaitText(".notice.danger", "Ora risulta: Vince "+boards[1].Second.Name+" (partite vinte 0–2)")
	desk.Screenshot("desk-result-changed")
	desk.Audit()
	desk.Click(`#result [value="not_played"]`)
	desk.Follow("#result .button")
	desk.WaitText("#correction", "Non ancora giocato")
	desk.Screenshot("desk-not-played")
	desk.Follow(`[name="confirm"]`)
	desk.Wait(".desk-quick select")
	desk.Go(event.Path+"/log").WaitText(".event-log", "→ Non ancora giocato")
	desk.Screenshot("desk-log")
}

func TestARulingChosenForOneGameIsNotCarriedToTheNext(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	people := site.RegisterAll("organiser", "first", "second")
	plan := events.Plan{Format: tournament.Swiss, Rounds: 1, Rules: match.Options{Wins: new(2)}}
	event := webtest.NewEvent(people["organiser"], plan).Enter(people["first"], people["second"]).Start()
	desk := webtest.Browser(people["organiser"]).Language("it").Phone().Go(event.Desk(event.Open()[0]))
	desk.Click("#adjudicate summary")
	desk.Click(`#adjudicate [value="first"]`)
	var gameID string
	desk.Eval(`document.querySelector('#adjudicate [name="game_id"]').value`, &gameID)
	people["second"].Post("/games/"+gameID+"/resign", nil).OK()
	site.Settle()
	desk.WaitText("#adjudicate", "Esito della partita 2")
	if desk.Count("#adjudicate :checked") != 0 {
		t.Error("the ruling on game 1 is still chosen")
	}
	desk.Screenshot("desk-adjudicate")

	desk.Go(event.Path+"/entrants/first").WaitText("#manage .notice", "perde a tavolino l’incontro in corso con second")
	desk.Screenshot("desk-withdraw")
	desk.Follow(`#manage [value="withdraw"]`)
	desk.WaitText(".notice.success", "perde a tavolino")
}
