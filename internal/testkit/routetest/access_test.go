package routetest

import (
	"net/http"
	"slices"
	"testing"

	"github.com/damiera/damiera/internal/testkit/dbtest"
)

// refusals has, for each kind of access in the table, the status that each refused role gets.
var refusals = map[string]map[string]int{
	"anyone":    {},
	"player":    {stranger: 401},
	"party":     {stranger: 401, player: 403, organiser: 403, admin: 403},
	"private":   {stranger: 401, player: 404, organiser: 404, admin: 404},
	"organiser": {stranger: 401, player: 403, organiser: 403},
	"admin":     {stranger: 401, player: 403, organiser: 403, owner: 403},
}

func TestEveryRouteRefusesExactlyThoseItShould(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		readers := map[string]caller{owner: s.readOnly(owner), admin: s.readOnly(admin)}
		before := dbtest.Contents(t, s.Config.Storage.Location)
		for _, r := range s.routes {
			s.wantRefusals(r, readers[r.rightful()])
		}
		for table, rows := range dbtest.Contents(t, s.Config.Storage.Location) {
			if !slices.Equal(rows, before[table]) && !slices.Contains([]string{"sightings", "nodes", "heartbeat"}, table) {
				t.Errorf("a refused request changed %s", table)
			}
		}

		// Reading comes first, while everything is still there to be read.
		for _, reading := range []bool{true, false} {
			for _, r := range s.routes {
				if r.reads() == reading {
					s.wantAdmissions(r)
				}
			}
		}
	})
}

// rightful is a role that may use the route.
func (r route) rightful() string {
	if r.access == "admin" {
		return admin
	}
	return owner
}

func (s *stage) wantRefusals(r route, reader caller) {
	want := func(status int, q request, as caller, who string) {
		if got := s.send(q, as); got.status != status {
			s.t.Errorf("%s, as %s: %v, want %d", r, who, got, status)
		}
	}
	q := s.request(r)
	for role, status := range refusals[r.access] {
		want(status, q, s.callers[role], role)
	}
	switch {
	case r.path == "/unsubscribe": // Mail programs post it, and it acts on its token alone.
	case !r.isAPI() && !r.reads():
		q.form.Del("_csrf")
		want(http.StatusForbidden, q, s.callers[r.rightful()], "another site's form")
	case r.isAPI() && r.access != "anyone":
		want(http.StatusUnauthorized, q, caller{cookie: s.callers[r.rightful()].cookie}, "a cookie without a token")
		if logsOut := r.path == apiPrefix+"/sessions/current"; !r.reads() && !logsOut || r.access == "admin" {
			want(http.StatusForbidden, q, reader, "a token that may only read")
		}
	}
}

func (s *stage) wantAdmissions(r route) {
	for _, role := range roles {
		if refusals[r.access][role] != 0 {
			continue
		}
		got := s.send(s.request(r), s.callers[role])
		// A change may find that an earlier one has done its work, or want better values.
		refused := got.status == 401 || got.status == 403 || r.reads() && got.status >= 400
		if refused && got.status != r.status {
			s.t.Errorf("%s, as %s: %v", r, role, got)
		}
		s.stayLoggedIn(role)
	}
}
