package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage/database"
)

const (
	maxMoveBatch     = 512
	moveBatchTimeout = 10 * time.Second
	// A commit costs the processor more than several moves do. So when moves come
	// together, but in batches of fewer than worthwhileBatch, commits are spaced out.
	worthwhileBatch = 8
	smallBatchPace  = 4 * time.Millisecond
)

// moveQueue commits the moves that are waiting together, so that they share
// one statement and one flush of the disk.
type moveQueue struct {
	waiting  chan *queuedMove
	stopping chan struct{}
	stopped  chan struct{}
}

type queuedMove struct {
	game    *Game
	era     Era
	swapped bool
	err     error
	done    chan struct{}
}

// moveColumns are all that a move changes in a game that goes on.
var moveColumns = []struct {
	name, postgresType string
	value              func(*Game) any
}{
	{"id", "text", func(g *Game) any { return g.ID }},
	{"version", "bigint", func(g *Game) any { return g.Version }},
	{"moves", "text", func(g *Game) any { return g.Moves }},
	{"readings", "text", func(g *Game) any { return g.Readings }},
	{"ply", "bigint", func(g *Game) any { return int64(g.Ply) }},
	{"fen", "text", func(g *Game) any { return g.FEN }},
	{"draw_offer", "text", func(g *Game) any { return g.DrawOffer }},
	{"white_ms", "bigint", func(g *Game) any { return g.WhiteMS }},
	{"black_ms", "bigint", func(g *Game) any { return g.BlackMS }},
	{"white_lag_ms", "bigint", func(g *Game) any { return g.WhiteLagMS }},
	{"black_lag_ms", "bigint", func(g *Game) any { return g.BlackLagMS }},
	{"white_ready", "boolean", func(g *Game) any { return g.WhiteReady }},
	{"black_ready", "boolean", func(g *Game) any { return g.BlackReady }},
	{"runs_from", "bigint", func(g *Game) any { return int64(g.RunsFrom) }},
	{"deadline", "bigint", func(g *Game) any { return int64(g.Deadline) }},
	{"moved_at", "bigint", func(g *Game) any { return int64(g.MovedAt) }},
}

// SwapMove stores a game after a move that did not end it, provided that the
// stored version is the one before, which was read in the given era. It returns
// once the move is durable. False means that the game has changed or is being
// changed, and nothing was written.
func (db *DB) SwapMove(ctx context.Context, game *Game, era Era) (bool, error) {
	move := &queuedMove{game: game, era: era, done: make(chan struct{})}
	select {
	case db.moves.waiting <- move:
	case <-db.moves.stopping:
		return false, fault.Unavailable(sql.ErrConnDone)
	case <-ctx.Done():
		return false, database.Explain(ctx.Err())
	}
	<-move.done
	return move.swapped, move.err
}

func (q *moveQueue) start(db *DB) {
	*q = moveQueue{waiting: make(chan *queuedMove), stopping: make(chan struct{}), stopped: make(chan struct{})}
	swap := db.swapInSQLite
	if db.Postgres() {
		swap = db.swapInPostgres
	}
	go func() {
		defer close(q.stopped)
		for {
			select {
			case first := <-q.waiting:
				began, batch := time.Now(), q.gather(first)
				if commitMoves(batch, swap); len(batch) > 1 && len(batch) < worthwhileBatch {
					time.Sleep(smallBatchPace - time.Since(began))
				}
			case <-q.stopping:
				return
			}
		}
	}()
}

func (q *moveQueue) stop() {
	close(q.stopping)
	<-q.stopped
}

// gather returns the waiting moves by game. A second move in one game has lost its race.
func (q *moveQueue) gather(first *queuedMove) map[string]*queuedMove {
	batch := map[string]*queuedMove{first.game.ID: first}
	for len(batch) < maxMoveBatch {
		select {
		case move := <-q.waiting:
			if batch[move.game.ID] != nil {
				close(move.done)
			} else {
				batch[move.game.ID] = move
			}
		default:
			return batch
		}
	}
	return batch
}

func commitMoves(batch map[string]*queuedMove, swap func(context.Context, map[string]*queuedMove) error) {
	ctx, cancel := context.WithTimeout(context.Background(), moveBatchTimeout)
	defer cancel()
	err := database.Explain(swap(ctx, batch))
	for _, move := range batch {
		move.swapped, move.err = move.swapped && err == nil, err
		close(move.done)
	}
}

var sqliteSwap, postgresSwap = swapStatements()

func swapStatements() (forSQLite, forPostgres string) {
	var names, arrays, fromParameters, fromArrays []string
	for i, column := range moveColumns {
		names = append(names, column.name)
		arrays = append(arrays, fmt.Sprintf("$%d::%s[]", i+1, column.postgresType))
		fromParameters = append(fromParameters, fmt.Sprintf("%s = ?%d", column.name, i+1))
		fromArrays = append(fromArrays, fmt.Sprintf("%s = moved.%[1]s", column.name))
	}
	list := func(items []string) string { return strings.Join(items, ", ") }
	forSQLite = "UPDATE games SET " + list(fromParameters[1:]) + " WHERE id = ?1 AND version = ?2 - 1"
	// A locked game is skipped, so that one slow transaction cannot hold up every other game's move.
	forPostgres = `UPDATE games SET ` + list(fromArrays[1:]) + ` FROM unnest(` + list(arrays) + `) AS moved (` + list(names) + `),
		LATERAL (SELECT ctid FROM games WHERE id = moved.id AND version = moved.version - 1 FOR NO KEY UPDATE SKIP LOCKED) AS free
		WHERE games.ctid = free.ctid RETURNING games.id`
	return forSQLite, forPostgres
}

// gamesOfThisEra leaves out the moves that were judged before the database went
// back. Its caller holds a connection already, since making one may begin an era.
func (db *DB) gamesOfThisEra(batch map[string]*queuedMove) []*Game {
	games, era := make([]*Game, 0, len(batch)), db.Era()
	for _, move := range batch {
		if move.era == era {
			games = append(games, move.game)
		}
	}
	return games
}

func (db *DB) swapInSQLite(ctx context.Context, batch map[string]*queuedMove) error {
	return db.conn.Transact(ctx, func(orm *gorm.DB) error {
		values := make([]any, len(moveColumns))
		for _, game := range db.gamesOfThisEra(batch) {
			for i, column := range moveColumns {
				values[i] = column.value(game)
			}
			result, err := orm.Statement.ConnPool.ExecContext(ctx, sqliteSwap, values...)
			if err != nil {
				return err
			}
			changed, err := result.RowsAffected()
			if err != nil {
				return err
			}
			batch[game.ID].swapped = changed == 1
		}
		return nil
	})
}

func (db *DB) swapInPostgres(ctx context.Context, batch map[string]*queuedMove) error {
	pool, err := db.conn.Urgent.DB()
	if err != nil {
		return err
	}
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	games := db.gamesOfThisEra(batch)
	arrays := make([]any, len(moveColumns))
	for i, column := range moveColumns {
		values := make([]any, len(games))
		for j, game := range games {
			values[j] = column.value(game)
		}
		arrays[i] = values
	}
	rows, err := conn.QueryContext(ctx, postgresSwap, arrays...)
	if err != nil {
		return err
	}
	for rows.Next() {
		var id string
		if err := rows.Scan(&id); err != nil {
			return errors.Join(err, rows.Close())
		}
		batch[id].swapped = true
	}
	return errors.Join(rows.Err(), rows.Close())
}
