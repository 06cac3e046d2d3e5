package routetest

import (
	"cmp"
	"regexp"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

// The roles. The owner plays the game, runs the tournament, and has whatever else a path names.
const (
	stranger  = "stranger"
	player    = "player"
	organiser = "other-organiser"
	admin     = "admin"
	owner     = "owner"
)

var roles = []string{stranger, player, organiser, admin, owner}

// stage is a site with one of everything that a path can name.
type stage struct {
	*apptest.Site
	t      *testing.T
	routes []route
	// things are named by the path's area and the segment before the parameter, by that segment, or by the parameter.
	things  map[string]string
	callers map[string]caller
}

// stageParts add the things of an area, each from a file of its own.
var stageParts []func(s *stage, owner, rival *apptest.Client)

func stagePart(add func(s *stage, owner, rival *apptest.Client)) bool {
	stageParts = append(stageParts, add)
	return true
}

type caller struct{ token, cookie string }

func eachStage(t *testing.T, test func(*testing.T, *stage)) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) { test(t, newStage(t, site)) }, apptest.FakeTime)
}

func newStage(t *testing.T, site *apptest.Site) *stage {
	s := &stage{Site: site, t: t, routes: readRoutes(t, site), callers: map[string]caller{}}
	p := site.RegisterAll(player, organiser, owner, "rival", "suspect")
	site.Admin(admin)
	me, rival := p[owner].Login(), p["rival"]
	p[organiser].Post("/tournaments", JSON{"name": "Another", "format": "round_robin"}).Want(201)

	played := p.PlayFirst(me.Challenge(rival, JSON{}), 2)
	me.Post("/games/"+played.ID+"/resign", nil).OK()
	game := me.Challenge(rival, JSON{})
	event := me.Tournament(JSON{"name": "Swiss", "format": "swiss", "rounds": 1}, me, rival)
	league := me.Tournament(JSON{"name": "League", "format": "round_robin", "days_per_round": 7}, me, rival)
	s.things = map[string]string{
		"games": game.ID, "played": played.ID, "matches": game.MatchID, "rematch": played.MatchID,
		"tournaments": event, "tournaments/matches": me.Get("/tournaments/" + event + "/matches").String("items.0.id"),
		"fixture":     me.Get("/tournaments/" + league + "/matches").String("items.0.id"),
		"stage":       me.Get("/tournaments/" + event + "/rounds").String("items.0.stage"),
		"challenges":  rival.Post("/challenges", JSON{"opponent": owner}).Want(201).String("id"),
		"sent":        me.Post("/challenges", JSON{"opponent": "rival"}).Want(201).String("id"),
		"reports":     me.Post("/reports", JSON{"player": "rival", "text": "Test"}).Want(201).String("id"),
		"tokens":      me.Post("/me/tokens", JSON{"name": "Test", "scopes": []string{"read"}}).Want(201).String("id"),
		"sessions":    me.Get("/me/sessions").String("items.1.id"),
		"collections": me.ImportGame("Test"), "imports": me.Get("/imports").String("items.0.id"),
		"notices": "any", "number": "1", "variant": "italian", "object": "Game", "*": "site.css",
		"version":  regexp.MustCompile(`/static/([^/]+)/`).FindStringSubmatch(webtest.Stranger(site).Get("/login").HTML)[1],
		"username": "rival", "handle": "rival", "first": owner, "second": "rival", "admin/players": "suspect", "blocks": "suspect",
	}
	for _, add := range stageParts {
		add(s, me, rival)
	}
	for _, role := range roles[1:] {
		s.logIn(role)
	}
	site.Settle()
	// The stage's finished games must not reach the archive in the middle of a test.
	if err := site.Archive.Work(site.T.Context()); err != nil {
		site.T.Fatal(err)
	}
	return s
}

func (s *stage) logIn(role string) {
	credentials := accounts.Credentials{Username: role, Password: apptest.Password}
	tokens, err := s.Accounts.Login(s.t.Context(), credentials, accounts.Client{})
	cookie, browserErr := s.Accounts.LoginBrowser(s.t.Context(), credentials, accounts.Client{})
	if err := cmp.Or(err, browserErr); err != nil {
		s.t.Fatal(err)
	}
	s.callers[role] = caller{tokens.AccessToken, cookie}
}

// stayLoggedIn mends a session that the last request ended.
func (s *stage) stayLoggedIn(role string) {
	_, err := s.Accounts.Authenticate(s.t.Context(), s.callers[role].token)
	_, browserErr := s.Accounts.AuthenticateCookie(s.t.Context(), s.callers[role].cookie)
	if role != stranger && cmp.Or(err, browserErr) != nil {
		s.logIn(role)
	}
}

func (s *stage) readOnly(role string) caller {
	client := &apptest.Client{Site: s.Site, Token: s.callers[role].token}
	client.Token = client.Post("/me/tokens", JSON{"name": "Reader", "scopes": []auth.Scope{auth.ScopeRead}}).Want(201).String("token")
	client.Get("/me").OK() // A token's first use is recorded.
	return caller{token: client.Token}
}
