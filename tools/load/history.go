package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
	"github.com/damiera/damiera/tournament/match"
)

const (
	// The same players play all the games, so that each one's history grows with the total.
	historyPlayers = 200
	historyBatch   = 1000
)

// history fills the database with finished games, without the cost of a commit for every move.
type history struct {
	*bench
	players []*storage.Player
	rules   match.Rules
	size    int
	first   *storage.Game
}

func newHistory(ctx context.Context, b *bench) (h *history, err error) {
	h = &history{bench: b}
	if h.rules, err = (match.Options{MaxGames: new(1)}).Resolve(); err != nil {
		return nil, err
	}
	h.players, err = b.seeding.DB.Read(ctx).AccountsByPrefix("load-", paging.Window{Size: historyPlayers})
	return h, err
}

// growTo adds games, and has the archive index them.
func (h *history) growTo(ctx context.Context, size int) error {
	db := h.seeding.DB
	for h.size < size {
		count := min(historyBatch, size-h.size)
		if err := db.Write(ctx, func(tx *storage.Tx) error { return h.store(tx, count) }); err != nil {
			return err
		}
		h.size += count
	}
	for {
		if err := h.seeding.Archive.Work(ctx); err != nil {
			return err
		}
		if waiting, err := archivedb.ArchiveQueue(db.Read(ctx), 1); err != nil || len(waiting) == 0 {
			return err
		}
	}
}

func (h *history) store(tx *storage.Tx, count int) error {
	var (
		matches []*storage.Match
		games   []*storage.Game
		changes []storage.RatingChange
		queue   []archivedb.QueuedGame
	)
	for range count {
		m, g := h.playOne(tx)
		matches, games = append(matches, m), append(games, g)
		queue = append(queue, archivedb.QueuedGame{ID: ids.New(), GameID: g.ID})
		for _, playerID := range []string{g.WhiteID, g.BlackID} {
			changes = append(changes, storage.RatingChange{
				GameID: g.ID, PlayerID: playerID, Variant: g.Variant, Value: 1400 + 200*rand.Float64(), CreatedAt: g.FinishedAt,
			})
		}
	}
	if h.first == nil {
		h.first = games[0]
		for _, player := range h.players[1:] {
			if _, err := tx.LockRatings(engine.DefaultVariant.String(), h.players[0].ID, player.ID); err != nil {
				return err
			}
			if err := tx.AddToRivalry(storage.Rivalry{PlayerID: h.players[0].ID, OpponentID: player.ID, Wins: 1}); err != nil {
				return err
			}
		}
	}
	return errors.Join(tx.Insert(matches), tx.Insert(games), tx.Insert(changes), tx.Insert(queue))
}

// playOne plays a one-game match of random moves between two random players.
func (h *history) playOne(tx *storage.Tx) (*storage.Match, *storage.Game) {
	white := rand.IntN(len(h.players))
	black := (white + 1 + rand.IntN(len(h.players)-1)) % len(h.players)
	played, moves := newGame(ids.New(), "", ""), []string{}
	for !played.over() {
		_, _, move := played.advance()
		moves = append(moves, move.String())
	}
	ending := played.board.Outcome()
	outcome := map[engine.Result]match.Outcome{
		engine.WhiteWins: match.First, engine.BlackWins: match.Second, engine.Draw: match.Draw,
	}[ending.Result]
	m := &storage.Match{
		ID: ids.New(), FirstID: h.players[white].ID, SecondID: h.players[black].ID, Status: storage.Finished, Rules: h.rules,
		Games:   []match.Game{{ID: played.id, Stage: match.Regular, Starter: match.First, Outcome: outcome}},
		Outcome: outcome, Version: 1, CreatedAt: tx.Now.Wall, FinishedAt: tx.Now.Wall,
	}
	score := match.Tally(m.Games)
	m.FirstWins, m.SecondWins, m.Draws = score.First, score.Second, score.Draws
	return m, &storage.Game{
		ID: played.id, MatchID: m.ID, Number: 1, Stage: match.Regular, Variant: engine.DefaultVariant.String(),
		WhiteID: m.FirstID, BlackID: m.SecondID,
		Rated: true, Status: storage.Finished, Result: ending.Result, Reason: string(ending.Reason),
		Moves: strings.Join(moves, " "), Ply: len(moves), FEN: played.board.Position().FEN(),
		Version: 1, CreatedAt: tx.Now.Wall, FinishedAt: tx.Now.Wall,
	}
}
