package match

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/damiera/damiera/engine"
)

// Peer is another program, which answers one line with one line:
//
//	MILLISECONDS FEN...
//	FEN SCORE MILLISECONDS
//
// The request gives the time to think and the positions since the last capture
// or move of a man, the current one last. The answer gives the position after
// the move, the score for the side that made it in hundredths of a man, and the
// CPU time taken.
type Peer struct {
	requests io.Writer
	answers  *bufio.Scanner
}

// NewPeer talks to a program over its standard input and output.
func NewPeer(requests io.Writer, answers io.Reader) *Peer {
	return &Peer{requests, bufio.NewScanner(answers)}
}

// Move implements Player.
func (p *Peer) Move(_ context.Context, game *engine.Game, allowed time.Duration) (Reply, error) {
	position := game.Start()
	recent := []string{position.FEN()}
	for _, m := range game.Moves() {
		if m.IsCapture() || !position.At(m.From()).IsKing() {
			recent = recent[:0]
		}
		position = position.Play(m)
		recent = append(recent, position.FEN())
	}
	if _, err := fmt.Fprintln(p.requests, allowed.Milliseconds(), strings.Join(recent, " ")); err != nil {
		return Reply{}, fmt.Errorf("writing to the peer: %w", err)
	}
	if !p.answers.Scan() {
		return Reply{}, errors.Join(errors.New("the peer did not answer"), p.answers.Err())
	}
	reply, err := parseAnswer(position, p.answers.Text())
	if err != nil {
		return Reply{}, fmt.Errorf("the peer answered %.200q: %w", p.answers.Text(), err)
	}
	return reply, nil
}

func parseAnswer(position engine.Position, line string) (Reply, error) {
	var fen string
	var score, milliseconds float64
	if _, err := fmt.Sscan(line, &fen, &score, &milliseconds); err != nil {
		return Reply{}, fmt.Errorf("want a FEN, a score and milliseconds: %w", err)
	}
	after, err := engine.ParseFEN(position.Variant(), fen)
	if err != nil {
		return Reply{}, err
	}
	for _, m := range position.LegalMoves() {
		if position.Play(m) == after {
			return Reply{m, score / 100, time.Duration(milliseconds * float64(time.Millisecond))}, nil
		}
	}
	return Reply{}, errors.New("no legal move leads there")
}
