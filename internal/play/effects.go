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
}

// EffectOf describes a legal move.
func EffectOf(position engine.Position, move engine.Move) Effect {
	effect := Effect{Move: move.String(), Crowned: position.Crowns(move)}
	for _, square := range move.Captured() {
		effect.Captured = append(effect.Captured, int(square))
	}
	return effect
}

// LegalEffects describes every legal move.
func LegalEffects(position engine.Position) []Effect {
	moves := position.LegalMoves()
	effects := make([]Effect, len(moves))
	for i, move := range moves {
		effects[i] = EffectOf(position, move)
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
