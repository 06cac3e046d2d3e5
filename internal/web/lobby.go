package web

import (
	"fmt"
	"strings"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/tournament/match"
)

// How much of each list a page shows.
const (
	homeGames       = 6
	lobbyGames      = 8
	lobbyChallenges = 30
	lobbyPlayers    = 30
	watchedGames    = 24
)

// quickClocks are few, so that those who wait find each other.
var quickClocks = []match.Rules{
	{Clock: &match.Clock{InitialSeconds: 60, IncrementSeconds: 1}},
	{Clock: &match.Clock{InitialSeconds: 180, IncrementSeconds: 2}},
	{Clock: &match.Clock{InitialSeconds: 300, IncrementSeconds: 3}},
	{Clock: &match.Clock{InitialSeconds: 600, IncrementSeconds: 5}},
	{Clock: &match.Clock{InitialSeconds: 900, IncrementSeconds: 10}},
	{Clock: &match.Clock{InitialSeconds: 1800, IncrementSeconds: 20}},
}

func init() {
	addRoutes(func(r router) {
		r.get("/", showHome)
		r.get("/play", showLobby)
		r.post("/play/quick", signedIn(quickPair))
		r.get("/games", showOpenGames)
		r.post("/notices/:id/dismiss", signedIn(dismissNotice))
	})
}

type lobbyPage struct {
	Agenda      *lobby.Agenda
	Games       paging.List[play.GameSummary]
	Challenges  paging.List[*lobby.Challenge]
	Online      paging.List[players.Card]
	OnlineCount int
	QuickClocks []match.Rules
	Filtered    bool
}

// lobbyBasics reads what the home page and the lobby both show.
func (v *visit) lobbyBasics(games int) (page lobbyPage, err error) {
	if v.viewer.SignedIn() {
		if page.Agenda, err = v.app.Lobby.Agenda(v.ctx, v.viewer); err != nil {
			return page, err
		}
	}
	if page.OnlineCount, err = v.app.Players.CountOnline(v.ctx); err != nil {
		return page, err
	}
	page.Games, err = v.app.Play.OpenGames(v.ctx, "", paging.Request{Limit: games})
	return page, err
}

func showHome(v *visit) error {
	page, err := v.lobbyBasics(homeGames)
	if err != nil {
		return err
	}
	return v.render("home", page)
}

func showLobby(v *visit) error {
	page, err := v.lobbyBasics(lobbyGames)
	if err != nil {
		return err
	}
	query := &form{values: v.QueryParams()}
	filter := lobby.Filter{
		Variant: query.text("variant"), Speed: strings.TrimPrefix(query.text("speed"), "any"), Rated: query.text("rated"),
		MinRating: query.number("min_rating", 0), MaxRating: query.number("max_rating", 0),
	}
	if query.err != nil {
		return query.err
	}
	if page.Challenges, err = v.app.Lobby.OpenChallenges(v.ctx, v.viewer, filter, v.page(lobbyChallenges)); err != nil {
		return err
	}
	if page.Online, err = v.app.Players.Online(v.ctx, paging.Request{Limit: lobbyPlayers}); err != nil {
		return err
	}
	page.QuickClocks, page.Filtered = quickClocks, filter != lobby.Filter{}
	return v.render("lobby", page)
}

func quickPair(v *visit) error {
	var clock match.Clock
	if _, err := fmt.Sscanf(v.form.text("clock"), "%d+%d", &clock.InitialSeconds, &clock.IncrementSeconds); err != nil {
		return v.refuse(fault.Invalid("clock", "choose_clock"), showLobby)
	}
	// One game, drawn or not: strangers have not agreed to play on until one of them wins.
	options := match.Options{Variant: v.form.text("variant"), Clock: &clock, MaxGames: new(1)}
	challenge, err := v.app.Lobby.QuickPair(v.ctx, v.viewer, options)
	if err != nil {
		return v.refuse(err, showLobby)
	}
	if err := v.app.Lobby.KeepWaiting(v.ctx, v.viewer, challenge); err != nil {
		return err
	}
	return v.redirect(challengePath(challenge))
}

func showOpenGames(v *visit) error {
	games, err := v.app.Play.OpenGames(v.ctx, "", v.page(watchedGames))
	if err != nil {
		return err
	}
	return v.render("games", games)
}

func dismissNotice(v *visit) error {
	if err := v.app.Lobby.DismissNotice(v.ctx, v.viewer, v.Param("id")); err != nil {
		return err
	}
	return v.redirect(v.here())
}
