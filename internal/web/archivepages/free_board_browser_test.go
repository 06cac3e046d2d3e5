package archivepages_test

import (
	"fmt"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func waitBoard(p *browsertest.Page, variant, fen string) {
	p.WaitUntil(fmt.Sprintf(`document.querySelector('.board').dataset.fen === %q
		&& document.querySelector('.evaluation').dataset.variant === %q`, fen, variant))
}

func TestTheFreeBoardKeepsToThePositionShownOnAPhone(t *testing.T) {
	p := webtest.Browser(apptest.New(t).Register("tester")).Phone().Language("it").Go("/board")
	const english, italian = `#variants a[href*="english"]`, `#variants a[href*="italian"]`
	p.Follow(english)
	waitBoard(p, "english", "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12")
	p.Move("11-15")
	p.WaitText(".study-trail", "11-15")
	p.Follow(italian)
	waitBoard(p, "italian", "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15")

	p.Click("#evaluate")
	p.Wait(".evaluation-line button")
	p.Click("#setup summary")
	p.Fill("#fen", "W:W22:B1-2")
	p.Click(browsertest.Square(2))
	p.WaitText(".evaluation-verdict", "deve essere una dama")
	p.Click(browsertest.Square(2))
	p.Click(`img[src*="black-man"]`)
	p.Click(browsertest.Square(18))
	p.WaitText(".evaluation-line button", "22x13")
	p.Screenshot("board-setup")

	p.Follow(english)
	waitBoard(p, "english", "W:W22:B1,18")
	p.Click(browsertest.Square(32))
	p.Click("#evaluate")
	p.WaitText(".evaluation-line button", "22x15")
	p.Follow(".evaluation-line button")
	waitBoard(p, "english", "B:W15,32:B1")

	p.Keys("f")
	p.Wait(`a[href^="/computer?"][href*="colour=black"]`)
	p.Follow(`a[href^="/challenges/new"]`)
	p.WaitUntil(`document.querySelector('[name="fen"]').value === 'B:W15,32:B1'`)
	p.WaitUntil(`new FormData(document.querySelector('[name="fen"]').form).get('colour') === 'black'`)
	p.Screenshot("board-challenge")
}
