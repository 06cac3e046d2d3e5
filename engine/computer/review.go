package computer

import (
	"context"
	"fmt"
	"slices"

	"github.com/damiera/damiera/engine"
)

// Mark grades a move by how much of its player's expected result it gave away.
type Mark string

// The marks. A sound move has none.
const (
	Inaccuracy Mark = "inaccuracy"
	Mistake    Mark = "mistake"
	Blunder    Mark = "blunder"
)

func markFor(loss float64) Mark {
	switch {
	case loss >= 0.3:
		return Blunder
	case loss >= 0.18:
		return Mistake
	case loss >= 0.1:
		return Inaccuracy
	}
	return ""
}

// Verdict is the review of one position of a game, and of the move played in it.
type Verdict struct {
	// Thought is the position's score and best line.
	Thought
	// Mark grades the move played. The last position has none.
	Mark Mark
}

// Review returns a verdict for every position of a game: the start, and then
// one after each move. The options apply to each position.
//
// It works from the end, so that what happened later is in the search's memory
// when it looks at earlier positions.
func (p *Player) Review(ctx context.Context, game *engine.Game, options Options) ([]Verdict, error) {
	moves := game.Moves()
	verdicts := make([]Verdict, len(moves)+1)
	for ply := range slices.Backward(verdicts) {
		earlier := engine.NewGame(game.Start(), game.DrawRules())
		for _, m := range moves[:ply] {
			if err := earlier.Play(m); err != nil {
				return nil, fmt.Errorf("replaying the game: %w", err)
			}
		}
		var err error
		if ply == len(moves) {
			verdicts[ply].Thought, err = p.Evaluate(ctx, earlier, options)
		} else {
			verdicts[ply], err = p.judge(ctx, earlier, moves[ply], verdicts[ply+1].Thought, options)
		}
		if err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

// judge compares the move played, which led to after, with the best one.
func (p *Player) judge(
	ctx context.Context, game *engine.Game, played engine.Move, after Thought, options Options,
) (Verdict, error) {
	position := game.Position()
	asPlayed := Thought{Line: append([]engine.Move{played}, after.Line...), Score: after.Score.earlier(), Depth: after.Depth}
	asPlayed.Line = asPlayed.Line[:min(len(asPlayed.Line), maxLine)]
	if len(position.LegalMoves()) == 1 {
		return Verdict{Thought: asPlayed}, nil
	}
	best, err := p.Evaluate(ctx, game, options)
	if err != nil {
		return Verdict{}, err
	}
	loss := best.Score.Expected(position.Turn()) - after.Score.Expected(position.Turn())
	if loss < 0 {
		return Verdict{Thought: asPlayed}, nil
	}
	if position.Play(best.Line[0]) == position.Play(played) {
		return Verdict{Thought: best}, nil
	}
	return Verdict{best, markFor(loss)}, nil
}
