package apptest

import (
	"net/http"
	"strings"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/tournament"
)

// Formats are the names of the tournaments' formats.
var Formats = func() (names []string) {
	for _, format := range tournament.Formats() {
		names = append(names, string(format))
	}
	return names
}()

// Club is a site with something of everything in progress.
type Club struct {
	// Players are player-a to player-d, who play; organiser; and admin.
	Players Players
	// Tournaments has the id of a running event of each format, with one result in.
	Tournaments map[string]string
	// Game is the second of a friendly match between player-a and player-b; Played was the first.
	Game, Played                  *play.Game
	Challenge, Report, Collection string
}

// Admin makes an account that administers the site, and logs in.
func (s *Site) Admin(username string) *Client {
	s.T.Helper()
	admin := s.Register(username)
	if err := s.Accounts.SetAdmin(s.T.Context(), username, true); err != nil {
		s.T.Fatal(err)
	}
	return admin.Login()
}

// Tournament creates an event and starts it with the entrants.
func (c *Client) Tournament(plan JSON, entrants ...*Client) string {
	c.Site.T.Helper()
	event := c.Post("/tournaments", plan).Want(http.StatusCreated)
	id := event.String("id")
	for _, entrant := range entrants {
		entrant.Post("/tournaments/"+id+"/entries", JSON{"code": event.String("invitation_code")}).Want(http.StatusCreated)
	}
	c.Post("/tournaments/"+id+"/start", nil).OK()
	return id
}

// OpenGames reads the games in progress in a tournament.
func (s *Site) OpenGames(tournamentID string) (games []*play.Game) {
	s.T.Helper()
	for _, summary := range As[struct{ Items []play.GameSummary }](s.spectator().Get("/games?tournament=" + tournamentID).OK()).Items {
		games = append(games, s.Game(summary.ID))
	}
	return games
}

// PlayFirst makes the first legal move, so many times.
func (p Players) PlayFirst(game *play.Game, plies int) *play.Game {
	for range plies {
		game = p.Play(game, game.LegalMoves[0])
	}
	return game
}

// FoundClub fills an empty site.
func (s *Site) FoundClub() *Club {
	s.T.Helper()
	p := s.RegisterAll("player-a", "player-b", "player-c", "player-d", "organiser")
	p["admin"] = s.Admin("admin")
	club, a, b := &Club{Players: p, Tournaments: map[string]string{}}, p["player-a"], p["player-b"]
	for _, format := range Formats {
		club.Tournaments[format] = s.startClubEvent(p, format)
	}

	club.Played = p.PlayFirst(a.Challenge(b, JSON{"wins": 2}), 6)
	p.Mover(club.Played).Post("/games/"+club.Played.ID+"/resign", nil).OK()
	club.Game = p.PlayFirst(s.Game(s.Match(club.Played.MatchID).Games[1]), 3)
	a.Post("/matches/"+club.Game.MatchID+"/chat", JSON{"text": `È "tuo" il tratto \ ⛀`}).Want(http.StatusCreated)
	club.Report = b.Post("/reports", JSON{"player": a.Username, "match_id": club.Game.MatchID, "text": "A test\nof two lines"}).
		Want(http.StatusCreated).String("id")
	club.Challenge = a.Post("/challenges", JSON{"opponent": b.Username}).Want(http.StatusCreated).String("id")
	a.Do(http.MethodPut, "/me/blocks/organiser", nil).Want(http.StatusNoContent)
	p["admin"].Post("/admin/players/player-d/reset-links", nil).Want(http.StatusCreated)

	club.Collection = a.ImportGame("Test games")
	return club
}

// ImportGame imports one short game into a collection, and returns the collection's id.
func (c *Client) ImportGame(collection string) string {
	c.Site.T.Helper()
	const pdn = "[White \"Test White\"]\n[Black \"Test Black\"]\n[GameType \"22\"]\n1. 22-19 10-14 2. 19x10 5x14 *"
	started := c.Post("/imports?collection="+strings.ReplaceAll(collection, " ", "+"), pdn).Want(http.StatusAccepted)
	c.Site.Eventually("the game is imported", func() bool {
		c.Site.Settle()
		return c.Get("/imports/"+started.String("id")).OK().Int("imported") == 1
	})
	return started.String("collection.id")
}

func (s *Site) startClubEvent(p Players, format string) string {
	s.T.Helper()
	plan := JSON{"name": "Test " + format, "format": format, "turn_up_seconds": 3600}
	small := JSON{"rounds": 2, "groups": 2, "qualifiers": 1}
	for _, option := range tournament.Format(format).Options() {
		if value, set := small[option.Name]; set {
			plan[option.Name] = value
		}
	}
	id := p["organiser"].Tournament(plan, p["player-a"], p["player-b"], p["player-c"], p["player-d"])
	var games []*play.Game
	s.Eventually("the "+format+" has paired", func() bool {
		s.Settle()
		games = s.OpenGames(id)
		return len(games) == 2
	})
	for _, game := range games {
		p.PlayFirst(game, 4)
	}
	p.Mover(games[0]).Post("/games/"+games[0].ID+"/resign", nil).OK()
	s.Settle()
	return id
}

// PlayToTheEnd plays a little of each game of a club's event, and resigns it, until the event has finished.
func (s *Site) PlayToTheEnd(p Players, format, id string) {
	s.T.Helper()
	if tournament.Format(format).Traits().Continuous {
		p["organiser"].Post("/tournaments/"+id+"/finish", JSON{}).OK()
	}
	s.Eventually("the "+format+" has finished", func() bool {
		s.Settle()
		for _, game := range s.OpenGames(id) {
			p.Mover(p.PlayFirst(game, 2)).Post("/games/"+game.ID+"/resign", nil).OK()
		}
		return s.Stranger().Get("/tournaments/"+id).OK().String("status") == "finished"
	})
}

// NewClub founds a club with members who have no account, and returns its id and their handles.
func (c *Client) NewClub(name string, members ...string) (id string, handles []string) {
	c.Site.T.Helper()
	id = c.Post("/clubs", JSON{"name": name}).Want(http.StatusCreated).String("id")
	for _, member := range members {
		handles = append(handles, c.Post("/clubs/"+id+"/members", JSON{"name": member}).Want(http.StatusCreated).String("player"))
	}
	return id, handles
}

// JoinClub makes members of some accounts, by the invitation that the officer reads.
func (c *Client) JoinClub(id string, joiners ...*Client) {
	c.Site.T.Helper()
	code := c.Get("/clubs/" + id).OK().String("invitation_code")
	for _, joiner := range joiners {
		joiner.Post("/clubs/"+id+"/join", JSON{"code": code}).OK()
	}
}
