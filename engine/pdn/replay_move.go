package pdn

import (
	"cmp"
	"errors"
	"strings"

	"github.com/damiera/damiera/engine"
)

// maxEffort bounds the work of telling a game's captures apart by what follows
// them. Real games need a few hundred steps.
const maxEffort = 200_000

// move returns the move that the token at an index names.
func (p *replay) move(position engine.Position, at int) (engine.Move, *Error) {
	t := &p.record.body[at]
	if move, ok := p.onlyMatch(position, t); ok {
		return move, nil
	}
	matches := position.MatchMoves(p.squaresOf(t))
	if best, _, decided := p.bestRoute(position, matches, at, false); decided {
		return best, nil
	}
	fault := &Error{Line: t.line, Code: Illegal, Text: excerpt(t.text)}
	if len(matches) > 1 {
		fault.Code = Ambiguous
	}
	_, fault.Err = position.ParseMove(p.plainText(t))
	if refusal, ok := errors.AsType[*engine.MoveError](fault.Err); ok {
		fault.Rule = refusal.Rule
	}
	return engine.Move{}, fault
}

// onlyMatch returns the move that a token names if just one fits. The token
// remembers it, since a game may be played once to find its variant and again to build it.
func (p *replay) onlyMatch(position engine.Position, t *item) (engine.Move, bool) {
	if t.move == (engine.Move{}) || t.playedIn != position {
		matches := position.MatchMoves(p.squaresOf(t))
		if len(matches) != 1 {
			return engine.Move{}, false
		}
		t.playedIn, t.move = position, matches[0]
	}
	return t.move, true
}

// bestRoute finds the capture after which the game can be followed furthest.
func (p *replay) bestRoute(
	position engine.Position, routes []engine.Move, at int, pastSetUps bool,
) (best engine.Move, furthest int, decided bool) {
	furthest = at
	for _, route := range routes {
		if p.effort > maxEffort {
			return best, furthest, false
		}
		reached := p.reach(position.Play(route), at+1, pastSetUps)
		p.effort += reached - at
		if reached >= furthest {
			best, furthest, decided = route, reached, reached > furthest
		}
	}
	return best, furthest, decided && p.effort <= maxEffort
}

// reach plays a line from an index, skipping its variations, and returns the
// index of the first token that cannot be played, or of the line's end. Moves
// after a set-up say nothing about those before, so it can stop there too.
func (p *replay) reach(position engine.Position, from int, pastSetUps bool) int {
	body := p.record.body
	for i := from; i < len(body); i++ {
		switch t := &body[i]; t.kind {
		case closeToken, algebraicToken:
			return i
		case openToken:
			i = p.closing(i)
		case setupToken:
			var fault *Error
			if position, fault = p.setUp(position, t.text, t.line, i+1); fault != nil || !pastSetUps {
				return i
			}
		case moveToken:
			move, ok := p.onlyMatch(position, t)
			if !ok {
				_, furthest, _ := p.bestRoute(position, position.MatchMoves(p.squaresOf(t)), i, pastSetUps)
				return furthest
			}
			position = position.Play(move)
		}
	}
	return len(body)
}

// squaresOf returns a move's squares, valid until the next call.
func (p *replay) squaresOf(t *item) []engine.Square {
	if t.kind != moveToken {
		return nil
	}
	return appendSquares(p.squares[:0], cmp.Or(t.numbered, t.text))
}

// plainText respells a move as the engine reads it.
func (p *replay) plainText(t *item) string {
	if t.kind != moveToken {
		return t.text
	}
	var numbers []string
	for _, square := range p.squaresOf(t) {
		numbers = append(numbers, square.String())
	}
	if strings.ContainsAny(t.text, "xX:×") {
		return strings.Join(numbers, "x")
	}
	return strings.Join(numbers, "-")
}
