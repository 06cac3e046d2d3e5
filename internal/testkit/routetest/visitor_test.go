package routetest

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// visitorActs are the routes that are closed to strangers, yet open to a visitor.
var visitorActs = regexp.MustCompile(`^\w+ (/api/v1)?(` + strings.Join([]string{
	`/challenges`, `/me`, `/me/agenda`, `/me/notices/:id`, `/notices/:id/dismiss`, `/sessions/current`,
}, "|") + `)$|/puzzles|/retry$`)

func TestAVisitorIsRefusedAllButPlay(t *testing.T) {
	t.Parallel()
	s := newStage(t, apptest.New(t, apptest.FakeTime))
	cookie, err := s.Accounts.VisitInBrowser(t.Context(), accounts.Client{})
	if err != nil {
		t.Fatal(err)
	}
	visitor := caller{token: s.Visitor().Token, cookie: cookie}
	for _, r := range s.routes {
		if r.access == "anyone" || visitorActs.MatchString(r.String()) {
			continue
		}
		got := s.send(s.request(r), visitor)
		if got.status != http.StatusForbidden && !strings.HasPrefix(got.header.Get("Location"), "/register?") {
			t.Errorf("%s, as a visitor: %v", r, got)
		}
	}
}
