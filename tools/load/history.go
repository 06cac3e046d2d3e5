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
	// Games are played here and imported by turns, so that nearly every segment of the index has both.
	historyTurn = 10_000
)

// history fills the database with finished games, without the cost of a commit for every move.
type history struct {
	*bench
	players []*storage.Player
	rules   match.Rules
	// first are the first games played here.
	first            []*storage.Game
	live             *table
	played, imported int
	// collectionID names the first import.
	collectionID string
}

func newHistory(ctx context.Context, b *bench) (h *history, err error) {
	tables, err := b.seat(ctx, historyPlayers/2, longClock)
	if err != nil {
		return nil, err
	}
	b.server.Kill()
	h = &history{bench: b, live: tables[0]}
	if h.rules, err = (match.Options{MaxGames: new(1)}).Resolve(); err != nil {
		return nil, err
	}
	h.players, err = b.seeding.DB.Read(ctx).AccountsByPrefix("load-", paging.Window{Size: historyPlayers})
	return h, err
}

// growTo adds games, half of them played here and half imported, and has the archive index them.
func (h *history) growTo(ctx context.Context, size int) error {
	for h.played < size/2 {
		turn := min(historyTurn, size/2-h.played)
		for end := h.played + turn; h.played < end; {
			count := min(historyBatch, end-h.played)
			if err := h.seeding.DB.Write(ctx, func(tx *storage.Tx) error { return h.store(tx, count) }); err != nil {
				return err
			}
			h.played += count
		}
		// An import ends only when all that came before it can be found.
		if err := h.importMore(ctx, turn); err != nil {
			return err
		}
	}
	return nil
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
		h.first = games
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
