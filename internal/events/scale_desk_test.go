package events_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/tournament"
)

// arbiter makes the hall's organiser an account, and returns what sends the requests of their browser's scripts.
func (h *hall) arbiter() func(method, path, form string) {
	credentials := accounts.Credentials{Username: "test-arbiter", Password: "a long test password"}
	card, err := h.Accounts.Register(h.t.Context(), credentials, accounts.Client{})
	h.check(err)
	session, err := h.Accounts.LoginBrowser(h.t.Context(), credentials, accounts.Client{})
	h.check(err)
	h.organiser.PlayerID = card.ID
	return func(method, path, form string) {
		request, answer := httptest.NewRequest(method, path, strings.NewReader(form)), httptest.NewRecorder()
		request.Header = http.Header{
			"Cookie": {"damiera_csrf=test; " + accounts.CookieName + "=" + session}, "Damiera-Script": {"1"},
			"Content-Type": {"application/x-www-form-urlencoded"}, "Accept-Encoding": {"gzip"},
		}
		if h.handler.ServeHTTP(answer, request); answer.Code != http.StatusOK {
			h.t.Fatalf("%s: status %d", path, answer.Code)
		}
	}
}

// BenchmarkTypedResult types a result in the fifth round of a Swiss, runs its jobs, and fetches the desk again.
func BenchmarkTypedResult(b *testing.B) {
	eachDatabase(b, func(b *testing.B, h *hall) {
		send := h.arbiter()
		for _, field := range []int{100, 2000} {
			b.Run(fmt.Sprint(field), func(b *testing.B) {
				id := h.prepare(events.Plan{Format: tournament.Swiss, Rounds: 7, OverTheBoard: true}, field)
				h.check(h.Events.Plans.Start(b.Context(), h.organiser, id))
				for range 4 {
					h.decide(id, field)
				}
				desk, boards := "/tournaments/"+id+"/desk", h.Event(id).Boards()
				send(http.MethodGet, desk, "")
				for i := 0; b.Loop(); i++ {
					if i == len(boards)-1 {
						b.Fatalf("there are %d boards: use -benchtime 40x", len(boards))
					}
					send(http.MethodPost, desk+"/matches/"+boards[i].MatchID+"/quick-result", "_csrf=test&outcome=first")
					h.check(h.Settle(b.Context()))
					send(http.MethodGet, desk, "")
				}
			})
		}
	})
}
