package play

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

// maxTakebacks bounds the list of undone moves in a game's row.
const maxTakebacks = 1000

// GameSeen names a moment of a game. The ply alone cannot, since a takeback makes plies come again.
type GameSeen struct {
	Ply       int `json:"ply" doc:"As in the game that you saw."`
	Takebacks int `json:"takebacks" doc:"As in the game that you saw."`
}

// OfferTakeback asks to undo the actor's last move, and the reply to it if there is one.
// A computer agrees at once. The request lapses with the next move.
func (s *Service) OfferTakeback(ctx context.Context, actor auth.Actor, gameID string, seen GameSeen) (*Game, error) {
	return s.actInGame(ctx, actor, gameID, func(tx *storage.Tx, _ *storage.Match, g *storage.Game, c engine.Color) error {
		if seen.Takebacks != g.Takebacks {
			return takenBack(g)
		}
		if err := checkTakeback(g, c); err != nil {
			return err
		}
		switch {
		// The opponent's reply may have crossed the request, which still means the same move.
		case seen.Ply <= lastMoveOf(g, c) || seen.Ply > g.Ply:
			return stalePly(g)
		case AgainstComputer(g):
			return s.takeBack(tx, g, c)
		case takebackOffer(g) == c.String():
			return nil
		case takebackOffer(g) != "":
			return fault.Conflict("takeback_awaits_answer")
		case g.Ply < *takebackFrom(g, c):
			return fault.Conflict("takeback_declined_recently")
		}
		// The notice of an earlier request, which has lapsed, would stand beside this one.
		if err := s.dropNotices(tx, g, takebackOffered); err != nil {
			return err
		}
		g.TakebackOffer, g.TakebackOfferPly, *takebackFrom(g, c) = c.String(), g.Ply, g.Ply+1
		if err := s.tell(tx, g, c.Opponent(), takebackOffered); err != nil {
			return err
		}
		return s.saveGame(tx, g)
	})
}

// AnswerTakeback grants or declines the opponent's request.
func (s *Service) AnswerTakeback(ctx context.Context, actor auth.Actor, gameID string, seen GameSeen, accept bool) (*Game, error) {
	return s.actInGame(ctx, actor, gameID, func(tx *storage.Tx, _ *storage.Match, g *storage.Game, c engine.Color) error {
		asker := c.Opponent()
		if takebackOffer(g) != asker.String() || seen != (GameSeen{g.Ply, g.Takebacks}) {
			return fault.Conflict("no_takeback_offer")
		}
		if !accept {
			g.TakebackOffer, *takebackFrom(g, asker) = "", g.Ply+offerEveryPlies
			return s.decline(tx, g, c, takebackOffered, "takeback_declined")
		}
		if err := checkTakeback(g, asker); err != nil {
			return err
		}
		// They may have meant to turn up by a move, which is no longer theirs to make.
		turnUp(g, c, tx.Now.Play)
		if err := s.takeBack(tx, g, asker); err != nil {
			return err
		}
		return s.tell(tx, g, asker, takebackAccepted)
	})
}

// checkTakeback refuses a game in which c has no move that could be undone now.
func checkTakeback(g *storage.Game, c engine.Color) error {
	switch {
	case g.Rated:
		return fault.Conflict("takeback_rated")
	case g.TournamentID != "" && AgainstComputer(g):
		return fault.Conflict("takeback_in_tournament")
	case g.Status == storage.Paused:
		return fault.Conflict("game_paused")
	case !hasMoved(g, c):
		return fault.Conflict("nothing_to_take_back")
	case g.Takebacks >= maxTakebacks:
		return fault.Conflict("too_many_takebacks", "Max", maxTakebacks)
	}
	return nil
}

// mayTakeBack lists the colours that could ask for a takeback now.
func mayTakeBack(g *storage.Game) (colours []string) {
	if g.Rated || g.Status != storage.Active || takebackOffer(g) != "" {
		return nil
	}
	for _, c := range [...]engine.Color{engine.White, engine.Black} {
		if g.Ply >= *takebackFrom(g, c) && checkTakeback(g, c) == nil {
			colours = append(colours, c.String())
		}
	}
	return colours
}

// takebackOffer is the colour whose request stands, or "". It lapses without a move having to write anything.
func takebackOffer(g *storage.Game) string {
	if g.Status.Over() || g.Ply != g.TakebackOfferPly {
		return ""
	}
	return g.TakebackOffer
}

func takebackFrom(g *storage.Game, c engine.Color) *int {
	if c == engine.White {
		return &g.WhiteTakebackFrom
	}
	return &g.BlackTakebackFrom
}

// lastMoveOf is the ply at which c last moved.
func lastMoveOf(g *storage.Game, c engine.Color) int {
	if g.Turn() == c {
		return g.Ply - 2
	}
	return g.Ply - 1
}

// takeBack stores a locked game as it was before c's last move. The draw counts follow from the moves that remain.
func (s *Service) takeBack(tx *storage.Tx, g *storage.Game, c engine.Color) error {
	board, err := Replay(g, engine.DrawRules{})
	if err != nil {
		return err
	}
	moves, kept := board.Moves(), lastMoveOf(g, c)
	position := board.Start()
	for _, move := range moves[:kept] {
		position = position.Play(move)
	}
	for ply := kept; ply < g.Ply; ply++ {
		if !wasTakenBack(g, ply, moves[ply]) {
			g.TakenBack = strings.TrimLeft(g.TakenBack+" "+undoneMove(ply, moves[ply]), " ")
		}
	}
	rewindClock(g, c, kept, tx.Now.Play)

	// Offers were made in another position. Whoever must wait to make one has as many moves to wait as before.
	g.DrawOffer, g.StopOffer, g.TakebackOffer, *takebackFrom(g, c) = "", "", "", 0
	for _, from := range []*int{&g.WhiteOfferFrom, &g.BlackOfferFrom, takebackFrom(g, c.Opponent())} {
		*from = max(*from-(g.Ply-kept), 0)
	}
	g.Moves, g.Ply, g.FEN = firstWords(g.Moves, kept), kept, position.FEN()
	g.MovedAt = tx.Now.Play
	g.Takebacks++
	setFlag(g)
	if !AgainstComputer(g) {
		if err := s.dropNotices(tx, g, drawOffered, stopOffered, takebackOffered, takebackAccepted); err != nil {
			return err
		}
	}
	return s.saveGame(tx, g)
}

// rewindClock hands the clock to c, whose move at the ply kept is undone with any after it.
func rewindClock(g *storage.Game, c engine.Color, kept int, now instant.Play) {
	if !g.Timed() {
		return
	}
	g.Interrupt(g.Turn(), now)
	readings := Readings(g)
	for ply, mover := kept, c; ply < g.Ply; ply, mover = ply+1, mover.Opponent() {
		before := g.InitialMS
		if ply >= 2 {
			before = readings[ply-2]
		}
		// A move made before the clock started left it as it was.
		if readings[ply] != before {
			g.RemoveIncrement(mover)
		}
	}
	g.Readings = firstWords(g.Readings, kept)
}

func firstWords(text string, count int) string {
	return strings.Join(strings.Fields(text)[:count], " ")
}

// undoneMove has only the move's ends, which is all that a retry of it need give.
func undoneMove(ply int, move engine.Move) string {
	return fmt.Sprintf("%d:%d-%d", ply, move.From(), move.To())
}

func wasTakenBack(g *storage.Game, ply int, move engine.Move) bool {
	return g.TakenBack != "" && slices.Contains(strings.Fields(g.TakenBack), undoneMove(ply, move))
}

// takenBack has the code on which clients that know nothing of takebacks load the game again.
func takenBack(g *storage.Game) error {
	refusal := fault.Conflict("stale_ply", "Takebacks", g.Takebacks)
	refusal.Key = "error.taken_back"
	return refusal.With("ply", g.Ply).With("takebacks", g.Takebacks)
}
