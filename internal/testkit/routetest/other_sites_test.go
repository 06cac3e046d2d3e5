package routetest

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

const otherSite = "http://other.example.org"

func TestOtherSitesMayFrameOnlyEmbedsAndReadOnlyWhatIsPublic(t *testing.T) {
	t.Parallel()
	s := newStage(t, apptest.New(t, apptest.FakeTime))
	for _, r := range s.routes {
		socketOrPage := r.path == apiPrefix+"/live" || strings.HasPrefix(r.path, apiPrefix+"/docs")
		public := r.isAPI() && r.reads() && r.access == "anyone" && !socketOrPage
		q := s.request(r)
		q.header = http.Header{"Origin": {otherSite}}
		s.wantOpenness(q, caller{}, public)
		if r.reads() {
			s.wantOpenness(q, caller{token: s.callers[owner].token}, false)
			s.wantOpenness(q, caller{cookie: s.callers[owner].cookie}, false)
		}
		if r.isAPI() {
			q.method = http.MethodOptions
			q.header.Set("Access-Control-Request-Method", r.method)
			got := s.wantOpenness(q, caller{}, public)
			if public && (got.status != http.StatusNoContent || strings.Contains(got.header.Get("Access-Control-Allow-Headers"), "Authorization")) {
				t.Errorf("the preflight of %s: %v, with %v", r, got, got.header)
			}
		}
	}
}

func (s *stage) wantOpenness(q request, as caller, readable bool) answer {
	got := s.send(q, as)
	embed := strings.HasPrefix(q.path, "/embed/")
	policy := got.header.Get("Content-Security-Policy")
	if embed && strings.Contains(policy, "frame-ancestors") || !embed && !strings.Contains(policy, "frame-ancestors 'none'") {
		s.t.Errorf("%s has the policy %s", q, policy)
	}
	if embed && (got.header.Get("Set-Cookie") != "" || strings.Contains(got.body, "<form")) {
		s.t.Errorf("%s sets a cookie or holds a form", q)
	}
	allowed := got.header.Get("Access-Control-Allow-Origin")
	if readable && allowed != "*" || !readable && allowed != "" || got.header.Get("Access-Control-Allow-Credentials") != "" {
		s.t.Errorf("%s should be readable by other sites: %v, but has %v", q, readable, got.header)
	}
	return got
}
