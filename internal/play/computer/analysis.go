package computer

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
)

const (
	maxAnalysedPlies = 600
	// Analyses that may wait at once: for one player, and in all.
	maxPendingEach = 3
	maxPending     = 50
)

var analysisRate = limits.Rate{Name: "analysis", Burst: 20, Every: 3 * time.Minute}

// The states of an analysis.
const (
	AnalysisNone    = "none"
	AnalysisPending = "pending"
	AnalysisReady   = "ready"
)

// Analysis is the computer's review of a finished game.
type Analysis struct {
	GameID    string             `json:"game_id"`
	Variant   string             `json:"variant" enum:"$variants"`
	White     string             `json:"white"`
	Black     string             `json:"black"`
	Plies     int                `json:"plies" doc:"How many moves were played."`
	Status    string             `json:"status" enum:"none,pending,ready" doc:"none until somebody asks for it."`
	Positions []AnalysedPosition `json:"positions" doc:"The start, then one after each move; empty until it is ready."`

	WhiteID string `json:"-"`
	BlackID string `json:"-"`
	board   *engine.Game
}

// AnalysedPosition is a position of a game, and the move that was played in it.
type AnalysedPosition struct {
	Judgement
	Move *string `json:"move" doc:"Null in the last position."`
	Mark *string `json:"mark" enum:"inaccuracy,mistake,blunder" doc:"Grades the move; the line then starts with a better one."`
}

// Analysis returns a finished game's analysis, in whatever state it is.
func (s *Service) Analysis(ctx context.Context, gameID string) (*Analysis, error) {
	game, err := s.finishedGame(ctx, gameID)
	if err != nil {
		return nil, err
	}
	stored, err := s.DB.Read(ctx).Analysis(requestFor(game.Board).ID)
	if err != nil {
		return nil, err
	}
	view := &Analysis{
		GameID: gameID, Variant: game.Board.Start().Variant().String(), White: game.White, Black: game.Black,
		Plies: game.Board.Ply(), Status: AnalysisNone, Positions: []AnalysedPosition{},
		WhiteID: game.WhiteID, BlackID: game.BlackID, board: game.Board,
	}
	switch {
	case stored == nil:
	case stored.FinishedAt == 0:
		view.Status = AnalysisPending
	default:
		view.Status, err = AnalysisReady, json.Unmarshal([]byte(stored.Positions), &view.Positions)
	}
	return view, err
}

// RequestAnalysis has a finished game analysed, unless that was asked before.
func (s *Service) RequestAnalysis(ctx context.Context, actor auth.Actor, gameID string) (*Analysis, error) {
	if err := actor.Require(auth.ScopePlay); err != nil {
		return nil, err
	}
	game, err := s.finishedGame(ctx, gameID)
	if err != nil {
		return nil, err
	}
	if err := play.RequireComputer(game.Board.Start().Variant()); err != nil {
		return nil, err
	}
	if game.Board.Ply() > maxAnalysedPlies {
		return nil, fault.Conflict("too_long_to_analyse", "Max", maxAnalysedPlies)
	}
	if err := checkNotACopy(s.DB.Read(ctx), game); err != nil {
		return nil, err
	}
	request := requestFor(game.Board)
	if err := s.DB.Write(ctx, func(tx *storage.Tx) error { return s.enqueue(tx, request, actor.PlayerID) }); err != nil {
		return nil, err
	}
	return s.Analysis(ctx, gameID)
}

// checkNotACopy refuses a game that stops where a game in progress stands: its
// moves were imported, or played again and resigned, to get advice.
func checkNotACopy(r storage.Reader, game *FinishedGame) error {
	inPlay, err := r.PositionInPlay(game.Board.Position(), commonPlies)
	if inPlay {
		refusal := fault.Conflict("position_in_play")
		refusal.Key = "analysis.position_in_play"
		return refusal
	}
	return err
}

func (s *Service) enqueue(tx *storage.Tx, request *storage.Analysis, playerID string) error {
	if stored, err := tx.Analysis(request.ID); stored != nil || err != nil {
		return err
	}
	// Taking from the rate locks the player's bucket, so the count below holds.
	if err := s.Limits.Take(tx, analysisRate, playerID); err != nil {
		return err
	}
	requesters, err := tx.PendingAnalyses()
	if err != nil {
		return err
	}
	if len(requesters) >= maxPending {
		return errBusy()
	}
	own := 0
	for _, id := range requesters {
		if id == playerID {
			own++
		}
	}
	if err := s.Limits.Quota("analyses", own, maxPendingEach); err != nil {
		return err
	}
	request.RequestedBy, request.CreatedAt = playerID, tx.Now.Wall
	if err := tx.AddAnalysis(request); err != nil {
		return err
	}
	return s.Jobs.Schedule(tx, analysisJob, request.ID, 0)
}

func requestFor(board *engine.Game) *storage.Analysis {
	moves := make([]string, board.Ply())
	for i, m := range board.Moves() {
		moves[i] = m.String()
	}
	request := &storage.Analysis{
		Variant: board.Start().Variant().String(), StartFEN: board.Start().FEN(),
		DrawRules: board.DrawRules(), Moves: strings.Join(moves, " "),
	}
	hash := sha256.Sum256(fmt.Appendln(nil,
		request.Variant, request.StartFEN, request.DrawRules.Repetitions, request.DrawRules.MoveRule, request.Moves))
	request.ID = hex.EncodeToString(hash[:16])
	return request
}
