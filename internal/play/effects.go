package play

import "github.com/damiera/damiera/engine"

// boardTopic is a game's topic as [Game.WithEffects] gives it.
const boardTopic = "board"

// An Effect is what a move does, for a board that knows no rules.
type Effect struct {
	// Move is the full path.
	Move string `json:"move"`
	// Captured has a square for each leg of a capture, in order.
	Captured []int `json:"captured,omitempty"`
	Crowned  bool  `json:"crowned,omitempty"`
	// Routes are the other ways to make a legal move, where a variant takes them for the same one.
	Routes []Route `json:"routes,omitempty"`
}

// A Route is a capture's full path, with the square that each leg jumps.
type Route struct {
	Move     string `json:"move"`
	Captured []int  `json:"captured"`
}

// EffectOf describes a legal move.
func EffectOf(position engine.Position, move engine.Move) Effect {
	return Effect{Move: move.String(), Captured: capturedBy(move), Crowned: position.Crowns(move)}
}

func capturedBy(move engine.Move) (squares []int) {
	for _, square := range move.Captured() {
		squares = append(squares, int(square))
	}
	return squares
}

// LegalEffects describes every legal move.
func LegalEffects(position engine.Position) []Effect {
	moves := position.LegalMoves()
	effects := make([]Effect, len(moves))
	for i, move := range moves {
		effects[i] = EffectOf(position, move)
		for _, path := range position.Routes(move)[1:] {
			route := position.Variant().NewMove(path, move.Captured())
			effects[i].Routes = append(effects[i].Routes, Route{route.String(), capturedBy(route)})
		}
	}
	return effects
}

// GameWithEffects is a game with what each of its moves did, and what each legal one would do.
type GameWithEffects struct {
	*Game
	Played []Effect `json:"played"`
	Legal  []Effect `json:"legal"`
}

// WithEffects is kept apart from the game itself, so that only those who ask pay for it.
func (g *Game) WithEffects() GameWithEffects {
	described := GameWithEffects{Game: g, Played: make([]Effect, g.board.Ply()), Legal: []Effect{}}
	position := g.board.Start()
	for ply, move := range g.board.Moves() {
		described.Played[ply], position = EffectOf(position, move), position.Play(move)
	}
	if len(g.LegalMoves) > 0 {
		described.Legal = LegalEffects(position)
	}
	return described
}
