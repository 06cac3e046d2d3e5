package puzzles

import (
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
	tactics "github.com/damiera/damiera/engine/puzzles"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/puzzledb"
)

const (
	// Only games of this many plies are mined.
	minMinedPlies = 8
	maxMinedPlies = 600
	// heldFor is how long a game is left to the miner that took it, which may have stopped.
	heldFor = 10 * time.Minute
)

// enqueue hears of every game that ends, and again of a score sheet that is corrected.
// It does so even where mining is off, since another process may mine.
func enqueue(tx *storage.Tx, game *storage.Game) error {
	if game.Ply < minMinedPlies || game.Ply > maxMinedPlies {
		return nil
	}
	return tx.Upsert([]puzzledb.UnminedGame{{GameID: game.ID, DueAt: tx.Now.Wall}})
}

// MineNext takes one game from the queue, and mines it if it is public. It reports whether one was waiting.
func (s *Service) MineNext(ctx context.Context) (found bool, err error) {
	now := s.DB.Estimate().Wall
	next, err := puzzledb.NextUnmined(s.DB.Read(ctx), now)
	if next == nil {
		return false, err
	}
	held, until := false, now.Add(heldFor)
	err = s.DB.Write(ctx, func(tx *storage.Tx) (err error) {
		held, err = puzzledb.Hold(tx, *next, until)
		return err
	})
	if err != nil || !held {
		return true, err
	}
	rows, err := s.mine(ctx, next.GameID)
	if err != nil {
		return true, err
	}
	return true, s.DB.Write(ctx, func(tx *storage.Tx) error {
		// Hiding or deleting its tournament meanwhile took the game out of the queue.
		if released, err := puzzledb.Release(tx, next.GameID, until); !released {
			return err
		}
		return puzzledb.ReplaceOfGame(tx, next.GameID, rows)
	})
}

// mine returns the puzzles of a game that are not shipped already.
func (s *Service) mine(ctx context.Context, gameID string) (rows []*puzzledb.Puzzle, err error) {
	game, board, err := minable(s.DB.Read(ctx), gameID)
	if board == nil {
		return nil, err
	}
	var found []tactics.Puzzle
	variant := board.Start().Variant()
	err = s.computer.Background(ctx, variant, func(player *brain.Player, options brain.Options) (err error) {
		player.Forget() // What it remembers of other searches would change what it finds.
		found, err = tactics.Mine(ctx, player, board, options.Pause)
		return err
	})
	for _, p := range found {
		if e := newEntry(p); shelfOf(variant).byID[e.id] == nil {
			row := newRow(e)
			row.GameID, row.TournamentID, row.FEN = game.ID, game.TournamentID, p.Position.FEN()
			row.Solution, row.Themes = strings.Join(p.Moves(), " "), " "+strings.Join(e.themes, " ")+" "
			rows = append(rows, row)
		}
	}
	return rows, err
}

// minable returns no board for a game that is gone, hidden, not over, or of a variant that the computer does not play.
func minable(r storage.Reader, gameID string) (*storage.Game, *engine.Game, error) {
	public, err := r.PublicGames([]string{gameID})
	if err != nil {
		return nil, nil, err
	}
	games, err := r.Games(public)
	if len(games) == 0 || games[0].Status != storage.Finished || games[0].Ply > maxMinedPlies {
		return nil, nil, err
	}
	game := games[0]
	sides, err := r.Players(game.WhiteID, game.BlackID)
	if err != nil {
		return nil, nil, err
	}
	if play.AgainstComputer(game) && (sides[game.WhiteID].Kind == storage.Visitor || sides[game.BlackID].Kind == storage.Visitor) {
		return nil, nil, nil // Such a game is in no list.
	}
	board, err := play.Replay(game, engine.DrawRules{})
	if err != nil || !brain.Plays(board.Start().Variant()) {
		return nil, nil, err
	}
	return game, board, nil
}
