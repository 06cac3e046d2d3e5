package play

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

// maxPlies draws a game that its options would let go on for ever.
const maxPlies = 5000

var (
	errRepeated = errors.New("the move is stored already")
	errLate     = errors.New("the game's deadline has passed")
	errRewound  = errors.New("the move was timed and the game was read in different eras")
)

// MoveRequest is a move as a player sends it.
type MoveRequest struct {
	Ply       int    `json:"ply" doc:"Moves played so far."`
	Move      string `json:"move" doc:"Such as 22-18 or 22x13x6; 22x6 if only one move fits."`
	Takebacks *int   `json:"takebacks,omitempty" doc:"As in the game that you saw. Without it, a move that was taken back cannot be made again at that ply."`
	// Lag is the round trip of the player's socket, as the server measured it.
	Lag time.Duration `json:"-"`
}

// Move plays a move, and returns the game after it once that is durable.
// Repeating a stored move changes nothing.
func (s *Service) Move(ctx context.Context, actor auth.Actor, gameID string, request MoveRequest) (*GameState, error) {
	if err := actor.RequireOrVisitor(auth.ScopePlay); err != nil {
		return nil, err
	}
	// The move is timed as it arrives, so waiting for the database costs the player nothing.
	era := s.DB.Era()
	now, err := s.DB.Now(ctx)
	if err != nil {
		return nil, err
	}
	after, err := s.storeMove(ctx, gameID, func(st *state) (*state, error) {
		if st.era != era {
			return nil, errRewound
		}
		return st.afterMove(actor.PlayerID, request, now.Play)
	})
	switch {
	case errors.Is(err, errRewound):
		return s.Move(ctx, actor, gameID, request)
	case errors.Is(err, errRepeated):
		stored, err := s.current(ctx, gameID)
		if err != nil {
			return nil, err
		}
		return stored.view(s.DB.Estimate()), nil
	case errors.Is(err, errLate):
		return nil, s.refuseLate(ctx, gameID)
	case err != nil:
		return nil, s.hideFromOutsider(ctx, actor, gameID, err)
	}
	view := after.view(s.DB.Estimate())
	if !after.game.Status.Over() {
		s.cache.put(after)
		s.Hub.Publish(core.GameTopic, gameID, era, view.Version, func() any { return after.withHistory(view) })
		s.announce(after.game, !after.game.Realtime())
	}
	return view, nil
}

// storeMove tries the cached game, then the stored one, then the locked one.
func (s *Service) storeMove(ctx context.Context, gameID string, move func(*state) (*state, error)) (*state, error) {
	var after *state
	if cached := s.cache.get(gameID); cached != nil {
		after, _ = move(cached)
	}
	if after == nil {
		stored, err := s.current(ctx, gameID)
		if err != nil {
			return nil, err
		}
		if after, err = move(stored); err != nil {
			return nil, err
		}
	}
	if !after.outcome().Over() {
		if swapped, err := s.DB.SwapMove(after.game, after.era); swapped || err != nil {
			return after, err
		}
	}
	err := s.withGame(ctx, gameID, func(tx *storage.Tx, m *storage.Match, game *storage.Game) error {
		locked, err := s.stateOf(tx.Reader, game, func() (*storage.Match, error) { return m, nil })
		if err != nil {
			return err
		}
		if after, err = move(locked); err != nil {
			return err
		}
		outcome := after.outcome()
		if !outcome.Over() {
			return tx.UpdateGame(after.game)
		}
		// Ending the game saves it, and the loser's clock must not be charged for that.
		after.game.Version, after.game.RunsFrom = game.Version, 0
		if err := s.endGame(tx, m, after.game, outcome.Result, string(outcome.Reason)); err != nil {
			return err
		}
		after.match = MatchOf(m, after.cards())
		return nil
	})
	return after, err
}

func (st *state) outcome() engine.Outcome {
	if outcome := st.board.Outcome(); outcome.Over() || st.board.Ply() < maxPlies {
		return outcome
	}
	return engine.Outcome{Result: engine.Draw, Reason: engine.ByMoveRule}
}

// afterMove judges a move, and returns the next version of the game.
func (st *state) afterMove(playerID string, request MoveRequest, now instant.Play) (*state, error) {
	colour, plays := st.game.ColorOf(playerID)
	switch {
	case !plays:
		return nil, fault.Forbidden("not_a_player")
	case st.repeats(colour, request):
		return nil, errRepeated
	}
	if err := checkPlayable(st.game, now); err != nil {
		return nil, err
	}
	position := st.board.Position()
	switch {
	case request.Ply != st.game.Ply:
		return nil, stalePly(st.game)
	case request.Takebacks != nil && *request.Takebacks != st.game.Takebacks:
		return nil, takenBack(st.game)
	case colour != position.Turn():
		return nil, fault.Conflict("not_your_turn")
	}
	move, err := position.ParseMove(request.Move)
	if err != nil {
		return nil, fault.From(Refusal("move", err)).With("legal_moves", moveTexts(position.LegalMoves()))
	}
	// Without the count, nothing tells a late retry from the same move chosen again.
	if request.Takebacks == nil && wasTakenBack(st.game, request.Ply, move) {
		return nil, takenBack(st.game)
	}
	next := *st
	next.game, next.board = new(*st.game), st.board.Clone()
	if err := next.board.Play(move); err != nil {
		return nil, err
	}
	g := next.game
	turnUp(g, colour, now)
	record(g, move, next.board.Position(), g.Press(colour, now, request.Lag))
	if g.DrawOffer != colour.String() {
		g.DrawOffer = ""
	}
	g.MovedAt = now
	g.Version++
	setFlag(g)
	return &next, nil
}

func stalePly(g *storage.Game) error {
	return fault.Conflict("stale_ply", "Ply", g.Ply).With("ply", g.Ply)
}

// record adds a move to a game's row.
func record(g *storage.Game, move engine.Move, after engine.Position, reading int64) {
	g.Moves = strings.TrimLeft(g.Moves+" "+move.String(), " ")
	if g.Timed() {
		g.Readings = strings.TrimLeft(g.Readings+" "+strconv.FormatInt(reading, 10), " ")
	}
	g.Ply++
	g.FEN = after.FEN()
}

// repeats reports whether the player has made this very move at that ply.
func (st *state) repeats(colour engine.Color, request MoveRequest) bool {
	if request.Ply < 0 || request.Ply >= st.game.Ply {
		return false
	}
	position, moves := st.board.Start(), st.board.Moves()
	for _, move := range moves[:request.Ply] {
		position = position.Play(move)
	}
	move, err := position.ParseMove(request.Move)
	return err == nil && position.Turn() == colour && move == moves[request.Ply]
}

// checkPlayable refuses a game that is over, paused, or past its deadline.
func checkPlayable(g *storage.Game, now instant.Play) error {
	switch {
	case g.Status.Over():
		return fault.Conflict("game_over")
	case g.Status == storage.Paused:
		return fault.Conflict("game_paused")
	case g.Deadline != 0 && now >= g.Deadline:
		return errLate
	}
	return nil
}
