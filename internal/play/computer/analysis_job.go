package computer

import (
	"context"
	"encoding/json"

	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
)

const (
	analysisJob = "analyse"
	// A position gets nodesPerPosition, or its share of nodesPerGame if that is less.
	nodesPerPosition = 400_000
	nodesPerGame     = 30_000_000
)

// analyse is the job that fills in a stored request.
func (s *Service) analyse(ctx context.Context, id string) error {
	request, err := s.DB.Read(ctx).Analysis(id)
	if err != nil || request == nil || request.FinishedAt != 0 {
		return err
	}
	game := &storage.Game{ID: id, Variant: request.Variant, StartFEN: request.StartFEN, Moves: request.Moves}
	board, err := play.Replay(game, request.DrawRules)
	if err != nil {
		return err
	}
	var verdicts []brain.Verdict
	err = s.pool.run(ctx, forAnalysis, func(seat *seat) (err error) {
		options := s.options(seat, board)
		options.Nodes = min(nodesPerPosition, nodesPerGame/(board.Ply()+1))
		verdicts, err = seat.player.Review(ctx, board, options)
		return err
	})
	if err != nil {
		return err
	}
	moves, positions := board.Moves(), make([]AnalysedPosition, len(verdicts))
	for ply, position := range positionsOf(board) {
		positions[ply].Judgement = judgementOf(position, verdicts[ply].Thought)
		if ply < len(moves) {
			positions[ply].Move = new(moves[ply].String())
		}
		if mark := verdicts[ply].Mark; mark != "" {
			positions[ply].Mark = new(string(mark))
		}
	}
	encoded, err := json.Marshal(positions)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		request.Positions, request.RequestedBy, request.FinishedAt = string(encoded), "", tx.Now.Wall
		return tx.Update(request)
	})
}
