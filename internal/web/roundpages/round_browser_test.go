package roundpages_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestARoundInAHall(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, encounters).Guests(24).Start()
	boards, card := event.Open(), cards(event)
	row := func(number int) string { return "#pairing-" + boards[number-1].MatchID }

	player := browsertest.New(t, site.URL).Language("it").Phone().Go(shortPath(event))
	player.Fill("#seat-name", boards[11].Second.Name)
	player.Screenshot("seat-question")
	player.Follow("#find-seat .button")
	player.WaitText("#seat", "Tavolo 12")
	player.Screenshot("seat")
	player.Audit()

	laptop := webtest.Browser(organiser).Language("it").Desktop().Go(event.Path + "/desk")
	phone := webtest.Browser(organiser).Language("it").Phone().Go(event.Path + "/desk?missing=1")
	phone.Wait(row(2))
	place := func(page *browsertest.Page) (top float64) {
		page.Eval(fmt.Sprintf("document.querySelector('%s .desk-quick').getBoundingClientRect().top", row(3)), &top)
		return top
	}
	laptop.Keys("1")
	laptop.WaitText("#by-number-board", boards[0].First.Name)
	before := map[*browsertest.Page]float64{phone: place(phone), laptop: place(laptop)}
	event.Set(boards[1], desk.ResultInput{SecondGames: 1, DrawnGames: 1})
	for _, page := range []*browsertest.Page{phone, laptop} {
		page.WaitText(row(2), "Correggi")
		if after := place(page); math.Abs(after-before[page]) > 1 {
			t.Errorf("another arbiter's result moved the buttons from %v to %v", before[page], after)
		}
	}
	laptop.Keys("2", "s") // The 1 has outlived the update.
	player.WaitText("#seat", "Vince "+boards[11].First.Name+" (partite vinte 1–0, 1 patta)")
	laptop.Keys("2", "a")
	laptop.WaitText("#by-number-board", "Già registrato")
	laptop.Keys("4", "e")
	laptop.WaitText(row(4), "− : +")

	player.WithoutScripts().Go(card[0].Path).Click(`[value="draw 1 1 0"]`)
	player.Follow("#report .button")
	player.Screenshot("board-card")
	send(event, card[2], JSON{"outcome": "first"}).Want(204)
	send(event, card[2], JSON{"outcome": "second"}).Want(204)
	laptop.WaitText("#reports", "Discordanti")
	laptop.Keys("5")
	laptop.Screenshot("desk-reports")
	laptop.Audit()
	phone.Wait(row(3) + " .reported")
	phone.Screenshot("desk-missing")
	laptop.WaitUntil("getComputedStyle(document.querySelector('.desk-confirm-all')).pointerEvents !== 'none'")
	laptop.Click(".desk-confirm-all .button")
	laptop.WaitText("#missing-count", "Mancano 8 risultati")
}
