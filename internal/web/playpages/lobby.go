package playpages

import (
	"fmt"
	"strings"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/web/ui"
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

type lobbyPage struct {
	Agenda      *lobby.Agenda
	Games       paging.List[play.GameSummary]
	Challenges  paging.List[*lobby.Challenge]
	Online      paging.List[players.Card]
	OnlineCount int
	QuickClocks []match.Rules
	Filtered    bool
}

// readLobbyBasics reads what the home page and the lobby both show.
func readLobbyBasics(v *ui.Visit, games int) (page lobbyPage, err error) {
	if v.Viewer.Known() {
		if page.Agenda, err = v.App.Lobby.Agenda(v.Ctx, v.Viewer); err != nil {
			return page, err
		}
	}
	if page.OnlineCount, err = v.App.Players.CountOnline(v.Ctx); err != nil {
		return page, err
	}
	page.Games, err = v.App.Play.OpenGames(v.Ctx, v.Viewer, "", paging.Request{Limit: games})
	return page, err
}

func showHome(v *ui.Visit) error {
	page, err := readLobbyBasics(v, homeGames)
	if err != nil {
		return err
	}
	return v.Render("home", page)
}

func showLobby(v *ui.Visit) error {
	page, err := readLobbyBasics(v, lobbyGames)
	if err != nil {
		return err
	}
	query := &ui.Form{Values: v.QueryParams()}
	filter := lobby.Filter{
		Variant: query.Text("variant"), Speed: strings.TrimPrefix(query.Text("speed"), "any"), Rated: query.Text("rated"),
		MinRating: query.Number("min_rating", 0), MaxRating: query.Number("max_rating", 0),
	}
	if query.Err != nil {
		return query.Err
	}
	if page.Challenges, err = v.App.Lobby.OpenChallenges(v.Ctx, v.Viewer, filter, v.Paging(lobbyChallenges)); err != nil {
		return err
	}
	if page.Online, err = v.App.Players.Online(v.Ctx, paging.Request{Limit: lobbyPlayers}); err != nil {
		return err
	}
	page.QuickClocks, page.Filtered = quickClocks, filter != lobby.Filter{}
	return v.Render("lobby", page)
}

func quickPair(v *ui.Visit) error {
	var clock match.Clock
	if _, err := fmt.Sscanf(v.Form.Text("clock"), "%d+%d", &clock.InitialSeconds, &clock.IncrementSeconds); err != nil {
		return v.Refuse(fault.Invalid("clock", "choose_clock"), showLobby)
	}
	// One game, drawn or not: strangers have not agreed to play on until one of them wins.
	options := match.Options{Variant: v.Form.Text("variant"), Clock: &clock, MaxGames: new(1)}
	challenge, err := v.App.Lobby.QuickPair(v.Ctx, v.Viewer, options)
	if err != nil {
		return v.Refuse(err, showLobby)
	}
	if err := v.App.Lobby.KeepWaiting(v.Ctx, v.Viewer, challenge); err != nil {
		return err
	}
	return v.Redirect(challengePath(challenge))
}

func showOpenGames(v *ui.Visit) error {
	games, err := v.App.Play.OpenGames(v.Ctx, v.Viewer, "", v.Paging(watchedGames))
	if err != nil {
		return err
	}
	return v.Render("games", games)
}

func dismissNotice(v *ui.Visit) error {
	if err := v.App.Lobby.DismissNotice(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return err
	}
	return v.Redirect(v.Here())
}
