package apptest

import (
	"math/rand/v2"
	"net/http"

	"github.com/damiera/damiera/internal/play"
)

// Players are clients by username.
type Players map[string]*Client

// RegisterAll makes the accounts.
func (s *Site) RegisterAll(usernames ...string) Players {
	s.T.Helper()
	all := Players{}
	for _, username := range usernames {
		all[username] = s.Register(username)
	}
	return all
}

// WatchAs has Game, Match and OpenGames read as someone who may see a private event, and not as a stranger.
func (s *Site) WatchAs(c *Client) { s.spectatorToken = c.Token }

func (s *Site) spectator() *Client { return &Client{Site: s, Token: s.spectatorToken} }

// Game reads a game.
func (s *Site) Game(id string) *play.Game {
	s.T.Helper()
	return As[*play.Game](s.spectator().Get("/games/" + id).OK())
}

// Match reads a match.
func (s *Site) Match(id string) *play.Match {
	s.T.Helper()
	return As[*play.Match](s.spectator().Get("/matches/" + id).OK())
}

// Challenge starts a match against an opponent, and returns its first game.
func (c *Client) Challenge(opponent *Client, rules JSON) *play.Game {
	c.Site.T.Helper()
	id := c.Post("/challenges", JSON{"opponent": opponent.Username, "rules": rules}).Want(http.StatusCreated).String("id")
	matchID := opponent.Post("/challenges/"+id+"/accept", nil).OK().String("match_id")
	return c.Site.Game(c.Site.Match(matchID).Games[0])
}

// Move sends a move at the game's ply.
func (c *Client) Move(game *play.Game, move string) *Response {
	c.Site.T.Helper()
	return c.Post("/games/"+game.ID+"/moves", JSON{"ply": game.Ply, "move": move})
}

// Mover returns whose turn it is.
func (p Players) Mover(game *play.Game) *Client {
	if game.Turn == "white" {
		return p[game.White]
	}
	return p[game.Black]
}

// Waiter returns whose turn it is not.
func (p Players) Waiter(game *play.Game) *Client {
	if game.Turn == "white" {
		return p[game.Black]
	}
	return p[game.White]
}

// Play makes the moves, for both sides, and returns the game after them.
func (p Players) Play(game *play.Game, moves ...string) *play.Game {
	site := p.Mover(game).Site
	site.T.Helper()
	for _, move := range moves {
		game = p.step(game, move)
	}
	return site.Game(game.ID)
}

// step returns the answer to a move, which has no history.
func (p Players) step(game *play.Game, move string) *play.Game {
	mover := p.Mover(game)
	mover.Site.T.Helper()
	return As[*play.Game](mover.Move(game, move).OK())
}

// PlayOut makes random legal moves until the game is over.
func (p Players) PlayOut(game *play.Game, random *rand.Rand) *play.Game {
	for len(game.LegalMoves) > 0 {
		game = p.step(game, game.LegalMoves[random.IntN(len(game.LegalMoves))])
	}
	return p.Play(game)
}
