package playpages_test

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// showToasts shows so many that stay, each with a word and a text too long for a line.
func showToasts(page *browsertest.Page) {
	page.Eval(`import(document.querySelector('script[src$="/site.js"]').src.replace('site.js', 'toasts.js')).then(({toast}) => {
		for (let i = 0; i < 8; i++) toast('W'.repeat(80) + ' è iniziato il torneo.'.repeat(i), {href: '/', label: 'Vai alla damiera'});
	})`, nil)
}

func TestASmallPhoneShowsTheBoardWithItsButtons(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	all := site.RegisterAll("tester-with-long-one", "tester-with-long-two")
	game := all["tester-with-long-one"].Challenge(all["tester-with-long-two"], apptest.JSON{"wins": 2, "clock": webtest.Clock(600, 0)})
	path := "/games/" + game.ID
	white := phone(all[game.White]).Go(path)
	const ready, offer = `[action$="/ready"] button`, `[action$="/draw"] button`
	const accept, decline = "#draw-asked button:first-of-type", "#draw-asked button:last-of-type"

	white.InView(".board", ".seat.white .clock", ".seat.black .clock", ready, offer, ".game-turn")
	white.Glance("phone-ready")
	white.Drag(square(26), square(22))
	white.WaitText(".board-hint", "occupata")
	white.InView(".board", ".board-hint", ready, offer)
	white.Glance("phone-ready-hint")

	all[game.Black].Post(path+"/draw/offer", nil).OK()
	white.InView(accept, decline, ready, ".board")
	white.Glance("phone-draw")
	showToasts(white)
	white.InView("#toasts", accept, decline, ready, square(1), square(32))
	white.Glance("phone-toasts")

	white.Go("/rules/matches")
	showToasts(white)
	white.InView("#toasts")
	white.Eval("scrollTo(0, document.body.scrollHeight)", nil)
	white.InView(`.site-footer button[value="dark"]`, `.site-footer button[value="it"]`, "#toasts")
	white.WaitUntil("toasts.scrollWidth <= toasts.clientWidth")
	white.Glance("phone-toasts-end")
	white.Audit()
}
