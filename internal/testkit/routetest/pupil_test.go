package routetest

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

// pupilActs are the only changes open to any player that are open to a pupil too. Package pupils tests with whom.
var pupilActs = regexp.MustCompile(`^(POST|PUT|DELETE) (/api/v1)?(` + strings.Join([]string{
	`/challenges(/new)?`, `/quick-pairings`, `/play/quick`, `/computer`, `/games/:id/analysis`,
	`/me/following/(players/:username|clubs/:id)`, `/(players/:handle|clubs/:id)/follow`,
	`/me/blocks/:username`, `/reports`, `/players/:handle/(block|report)`,
	`/(me|account)/(password|sessions|sessions/end-others)`, `/sessions/current`, `/me/notices/:id`, `/notices/:id/dismiss`,
	`/tournaments/:id/(availability|check-in|entries|enter|leave|play-for|rest|return)`, `/tournaments/estimate`,
	`/me/email/pending`, `/account/email/(pending/)?remove`,
	`/puzzles/:id/(moves|give-up|restart)`,
}, "|") + `)$|^DELETE /api/v1/me/email$`)

var offers = regexp.MustCompile(`<a [^>]*href="(/[^"#?]*)|<form [^>]*method="post" action="(/[^"#?]*)`)

func TestAPupilIsRefusedAllButPlayAndOfferedNothingElse(t *testing.T) {
	t.Parallel()
	s := newStage(t, apptest.New(t, apptest.FakeTime))
	pupil := s.things["pupils"]
	s.logIn(pupil)

	var refused []route
	for _, r := range s.routes {
		if r.access == "anyone" || r.access == "player" && (r.reads() && r.isAPI() || pupilActs.MatchString(r.String())) {
			continue
		}
		got := s.send(s.request(r), s.callers[pupil])
		switch forbidden := got.status == http.StatusForbidden || got.status == http.StatusNotFound; {
		case forbidden && r.access != "party" && r.access != "private":
			refused = append(refused, r)
		case !forbidden && (!r.reads() || r.access != "player"):
			t.Errorf("%s, as a pupil: %v", r, got)
		}
	}

	for _, r := range s.routes {
		if r.method != http.MethodGet || r.isAPI() {
			continue
		}
		for _, school := range []string{"", "school"} {
			if school != "" {
				if !strings.HasPrefix(r.path, "/clubs/:id") {
					continue
				}
				r.names = map[string][]string{"id": {school}}
			}
			page := s.send(s.request(r), s.callers[pupil])
			if page.status != http.StatusOK {
				continue
			}
			for _, offer := range offers.FindAllStringSubmatch(page.body, -1) {
				method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[offer[1] != ""]
				c := s.Echo.NewContext(nil, nil)
				s.Echo.Router().Find(method, offer[1]+offer[2], c)
				if slices.ContainsFunc(refused, func(other route) bool { return other.method == method && other.path == c.Path() }) {
					t.Errorf("%s offers a pupil %s %s", r, method, c.Path())
				}
			}
		}
	}
}
