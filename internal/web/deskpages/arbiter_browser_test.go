package deskpages_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// armed waits until a button of the desk takes clicks.
func armed(page *browsertest.Page, selector string) string {
	page.WaitUntil(fmt.Sprintf("getComputedStyle(document.querySelector(%q)).pointerEvents !== 'none'", selector))
	return selector
}

// holdTime stops the page's animations or lets them run, so that a busy machine cannot make a double click slow.
func holdTime(page *browsertest.Page, held bool) {
	rate := 1
	if held {
		rate = 0
	}
	page.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		return target.Call(ctx, "Animation.setPlaybackRate", map[string]any{"playbackRate": rate}, nil)
	}))
}

func TestADoubleClickScoresOneBoard(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	for _, scripts := range []bool{true, false} {
		event := webtest.NewEvent(organiser, events.Plan{Format: tournament.RoundRobin, OverTheBoard: true}).Guests(3).Start()
		page := webtest.Browser(organiser).Language("it").Phone()
		if !scripts {
			page.WithoutScripts()
		}
		const button = `.desk-quick [value="first"]`
		armed(page.Go(event.Path+"/desk"), button)
		holdTime(page, true)
		page.Click(button)
		page.WaitText(".event-place", "Turno 2")
		page.Click(button)
		holdTime(page, false)
		page.Click(armed(page, `.desk-quick [value="second"]`))
		page.WaitText(".event-place", "Turno 3")
		page.Go(event.Path+"/rounds/rounds/2").WaitText(".event-score.finished", "0–1")
	}
}

func TestADoubleClickSparesTheBoardThatMovesUnderIt(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, events.Plan{Format: tournament.RoundRobin, OverTheBoard: true}).Guests(6).Start()
	page := webtest.Browser(organiser).Phone().Go(event.Path + "/desk")
	var taken []bool
	page.Eval(`[...document.querySelectorAll('.desk-quick [value="first"]')].map((button, at) => {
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
	page := webtest.Browser(organiser).Language("it").Phone().Go(event.Path + "/desk/entrants")
	page.Fill("#add-name", "guest 1")
	page.Click("#add .button")
	page.WaitText(".toast", "è già fra gli iscritti")
	page.Screenshot("desk-namesake")
	page.Click("#add-namesake")
	page.Click("#add .button")
	page.WaitText(".event-entrants", "guest 1")

	page.Go(event.Start().Path + "/desk")
	page.Click(armed(page, ".desk-release .button"))
	page.Wait(".desk-quick")
	page.Screenshot("desk-scores")
	page.Audit()
	boards := event.Open()
	page.Click(armed(page, `.desk-quick [value="first 1 0 1"]`))
	page.WaitText(".toast", "partite vinte 1–0, 1 patta")

	page.Go(event.Desk(boards[1])).Click(`#result [value="draw 1 1 0"]`)
	event.Set(boards[1], desk.ResultInput{SecondGames: 2})
	page.WaitText("#pairing", "0–2")
	page.Follow("#result .button")
	page.WaitText(".notice.danger", "Ora risulta: Vince "+boards[1].Second.Name+" (partite vinte 0–2)")
	page.Screenshot("desk-result-changed")
	page.Audit()
	page.Click(`#result [value="not_played"]`)
	page.Follow("#result .button")
	page.WaitText("#correction", "Non ancora giocato")
	page.Screenshot("desk-not-played")
	page.Follow(`[name="confirm"]`)
	page.Wait(`.desk-quick [value="draw 1 1 0"]`)
	page.Go(event.Path+"/log").WaitText(".event-log", "→ Non ancora giocato")
	page.Screenshot("desk-log")
}

func TestARulingChosenForOneGameIsNotCarriedToTheNext(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	people := site.RegisterAll("organiser", "first", "second")
	plan := events.Plan{Format: tournament.Swiss, Rounds: 1, Rules: match.Options{Wins: new(2)}}
	event := webtest.NewEvent(people["organiser"], plan).Enter(people["first"], people["second"]).Start()
	page := webtest.Browser(people["organiser"]).Language("it").Phone().Go(event.Desk(event.Open()[0]))
	page.Click("#adjudicate summary")
	page.Click(`#adjudicate [value="first"]`)
	var gameID string
	page.Eval(`document.querySelector('#adjudicate [name="game_id"]').value`, &gameID)
	people["second"].Post("/games/"+gameID+"/resign", nil).OK()
	site.Settle()
	page.WaitText("#adjudicate", "Esito della partita 2")
	if page.Count("#adjudicate :checked") != 0 {
		t.Error("the ruling on game 1 is still chosen")
	}
	page.Screenshot("desk-adjudicate")

	page.Go(event.Path+"/entrants/first").WaitText("#manage .notice", "perde a tavolino l’incontro in corso con second")
	page.Screenshot("desk-withdraw")
	page.Follow(`#manage [value="withdraw"]`)
	page.WaitText(".notice.success", "perde a tavolino")
}
