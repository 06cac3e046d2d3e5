// Package match plays two programs against each other over the three-move
// openings, each twice with colours reversed, at equal CPU time.
package match

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/openings"
)

// Reply is a program's answer to a position.
type Reply struct {
	Move engine.Move
	// Men is the advantage that the program sees for itself; 1 is an extra man.
	Men float64
	// Spent is the CPU time that it took.
	Spent time.Duration
}

// Player is one side of a match.
type Player interface {
	Move(ctx context.Context, game *engine.Game, allowed time.Duration) (Reply, error)
}

// Match describes a match. Forced moves are played without asking.
type Match struct {
	Variant engine.Variant
	Players [2]Player
	Pairs   int
	// Seed decides the order of the openings.
	Seed uint64
	// Time is the CPU time that each side is to average on a move.
	Time time.Duration
	// Adjudicate ends games early when both programs agree on the result.
	Adjudicate bool
}

// Record is a finished game.
type Record struct {
	Opening int
	Game    *engine.Game
	// Color is the first player's, and Points its 0, 1 or 2 half-points.
	Color  engine.Color
	Points int
	// Reason is the rule that ended the game, or how it was adjudicated.
	Reason string
}

// Run plays the match, calling report after each game.
func (m Match) Run(ctx context.Context, report func(Record, *Tally)) (*Tally, error) {
	deck, err := deckOf(m.Variant)
	if err != nil {
		return nil, err
	}
	rand.New(rand.NewPCG(m.Seed, 0)).Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	tally := new(Tally)
	for pair := range m.Pairs {
		for _, color := range [...]engine.Color{engine.White, engine.Black} {
			record, err := m.play(ctx, deck[pair%len(deck)], color, tally)
			if err != nil {
				return tally, fmt.Errorf("game %d: %w", len(tally.points)+1, err)
			}
			tally.points = append(tally.points, record.Points)
			report(record, tally)
		}
	}
	return tally, nil
}

func (m Match) play(ctx context.Context, opening openings.Opening, color engine.Color, tally *Tally) (Record, error) {
	game := engine.NewGame(m.Variant.Start(), m.Variant.DefaultDrawRules())
	record := Record{Opening: opening.Number, Game: game, Color: color}
	var judge adjudicator
	for !game.Outcome().Over() {
		position := game.Position()
		moves := position.LegalMoves()
		move := moves[0]
		if game.Ply() < len(opening.Moves) {
			move = opening.Moves[game.Ply()]
		} else if len(moves) > 1 {
			side := int(position.Turn() ^ color)
			reply, err := m.Players[side].Move(ctx, game, tally.Usage[side].allowance(m.Time))
			if err != nil {
				return record, fmt.Errorf("in %s: %w", position, err)
			}
			tally.Usage[side].add(reply.Spent)
			judge.hear(side, reply.Men)
			move = reply.Move
		}
		if err := game.Play(move); err != nil {
			return record, fmt.Errorf("in %s: %w", position, err)
		}
		if points, reason := judge.see(position, move, game.Ply()); m.Adjudicate && reason != "" && !game.Outcome().Over() {
			record.Points, record.Reason = points, reason
			return record, nil
		}
	}
	record.Points, record.Reason = 1, string(game.Outcome().Reason)
	if winner, won := game.Outcome().Winner(); won {
		record.Points = 2 * int(winner^color.Opponent())
	}
	return record, nil
}
