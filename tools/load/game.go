package main

import (
	"context"
	"math/rand/v2"

	"github.com/damiera/damiera/engine"
)

// game follows a table's game on the tool's own board, so that choosing a move needs no parsing.
type game struct {
	id    string
	board *engine.Game
	// usernames are by colour.
	usernames [2]string
	moves     []engine.Move
}

// currentGame returns the game at a table, which must not have begun.
func (b *bench) currentGame(ctx context.Context, t *table) (*game, error) {
	m, err := b.seeding.Play.Match(ctx, t.matchID)
	if err != nil {
		return nil, err
	}
	first, err := b.seeding.Play.Game(ctx, m.Games[len(m.Games)-1])
	if err != nil {
		return nil, err
	}
	return newGame(first.ID, first.White, first.Black), nil
}

func newGame(id, white, black string) *game {
	board := engine.NewGame(engine.DefaultVariant.Start(), engine.DefaultVariant.DefaultDrawRules())
	return &game{id: id, board: board, usernames: [2]string{engine.White: white, engine.Black: black}}
}

// rematch begins another match at a table, and returns its first game.
func (b *bench) rematch(ctx context.Context, t *table) (*game, error) {
	if err := b.beginMatch(ctx, t); err != nil {
		return nil, err
	}
	return b.currentGame(ctx, t)
}

// ending is what the tool reads of a game that is over.
type ending struct {
	White, Black string
	Match        struct {
		CurrentGame *string `json:"current_game"`
	}
}

// next returns the game after this one, given the server's view of its end; nil if the match is over.
func (g *game) next(ended *ending) *game {
	if ended.Match.CurrentGame == nil {
		return nil
	}
	return newGame(*ended.Match.CurrentGame, ended.Black, ended.White)
}

// advance plays a random legal move, and returns who made it and at which ply.
func (g *game) advance() (username string, ply int, move engine.Move) {
	position, ply := g.board.Position(), g.board.Ply()
	g.moves = position.AppendMoves(g.moves[:0])
	move = g.moves[rand.IntN(len(g.moves))]
	_ = g.board.Play(move) // It is legal.
	return g.usernames[position.Turn()], ply, move
}

func (g *game) over() bool { return g.board.Outcome().Over() }
