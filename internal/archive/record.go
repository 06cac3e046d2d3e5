package archive

import (
	"cmp"
	"context"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// A Record is a whole game, ready to be replayed.
type Record struct {
	Summary
	InProgress   bool              `json:"in_progress"`
	Reason       string            `json:"reason,omitempty" doc:"Why a game played here ended."`
	MatchID      string            `json:"match_id,omitempty"`
	TournamentID string            `json:"tournament_id,omitempty"`
	Tags         map[string]string `json:"tags" doc:"The PDN tags."`
	Start        Step              `json:"start" doc:"Step 0: the position before any move."`
	Main         Line              `json:"main"`
}

// Record returns any game by its id: imported, finished here, or still being played.
func (s *Service) Record(ctx context.Context, id string) (*Record, error) {
	r := s.db.Read(ctx)
	game, row, played, err := s.find(r, id)
	if err != nil {
		return nil, err
	}
	summaries, err := summarise(r, []*archivedb.ArchiveGame{row})
	if err != nil {
		return nil, err
	}
	record := &Record{Summary: summaries[0], Tags: map[string]string{}}
	for _, tag := range game.Tags {
		record.Tags[tag.Name] = tag.Value
	}
	if played != nil {
		record.InProgress, record.Reason = !played.Status.Over(), played.Reason
		record.MatchID, record.TournamentID = played.MatchID, played.TournamentID
	}
	record.Start, record.Main = stepsOf(game)
	return record, nil
}

// ImportedBoard plays an imported game's main line, up to its first set-up, for analysis.
func (s *Service) ImportedBoard(ctx context.Context, id string) (board *engine.Game, white, black string, err error) {
	game, row, played, err := s.find(s.db.Read(ctx), id)
	if err != nil || played != nil {
		return nil, "", "", cmp.Or[error](err, fault.NotFound("game"))
	}
	board = engine.NewGame(game.Start, engine.DrawRules{})
	for _, node := range game.Main.Nodes {
		if node.SetUp || board.Play(node.Move) != nil {
			break
		}
	}
	return board, row.White, row.Black, nil
}

// find reads a game played here from its own row, which is never behind. For an
// imported game, played is nil.
func (s *Service) find(
	r storage.Reader, id string,
) (game *pdn.Game, row *archivedb.ArchiveGame, played *storage.Game, err error) {
	if played, err = r.Game(id); fault.Is(err, "not_found") {
		if row, err = archivedb.FindArchiveGame(r, id); err == nil {
			game, err = parseRow(row)
		}
		return game, row, nil, err
	} else if err != nil {
		return nil, nil, nil, err
	}
	c, err := castOf(r, []*storage.Game{played})
	if err != nil {
		return nil, nil, nil, err
	}
	if game, err = s.recordOf(played, c); err != nil {
		return nil, nil, nil, err
	}
	return game, playedRow(played, game, c), played, nil
}

// FinalFEN is the position at the end of the main line.
func (r *Record) FinalFEN() string {
	if steps := r.Main.Steps; len(steps) > 0 {
		return steps[len(steps)-1].FEN
	}
	return r.Start.FEN
}
