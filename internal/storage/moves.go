package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage/database"
)

const (
	maxMoveBatch     = 512
	moveBatchTimeout = 10 * time.Second
	// A commit costs the processor more than several moves do. So while moves come together,
	// the next commit waits until worthwhileBatch are ready, or until commitPace after the last began.
	worthwhileBatch = 16
	commitPace      = 4 * time.Millisecond
)

// moveQueue commits the moves that are waiting together, so that they share
// one statement and one flush of the disk.
type moveQueue struct {
	mu       sync.Mutex
	waiting  []*queuedMove
	stopping bool
	// wake is signalled when a first move waits, and when the wait for more should end.
	wake    chan struct{}
	working sync.WaitGroup
}

type queuedMove struct {
	game    *Game
	era     Era
	swapped bool
	err     error
	done    sync.WaitGroup
}

// moveBatch holds moves by game.
type moveBatch map[string]*queuedMove

type moveColumn struct {
	name, postgresType string
	// grows marks a list, whose value is only what the move adds to it.
	grows  bool
	value  func(*Game) any
	values func([]*Game) any
}

func columnOf[T any](name, postgresType string, value func(*Game) T) moveColumn {
	return moveColumn{
		name: name, postgresType: postgresType,
		value: func(g *Game) any { return value(g) },
		values: func(games []*Game) any {
			values := make([]T, len(games))
			for i, g := range games {
				values[i] = value(g)
			}
			return values
		},
	}
}

func listColumn(name string, list func(*Game) string) moveColumn {
	column := columnOf(name, "text", func(g *Game) string { return list(g)[max(strings.LastIndexByte(list(g), ' '), 0):] })
	column.grows = true
	return column
}

// moveColumns are all that a move changes in a game that goes on, and last the two that name its row.
var moveColumns = []moveColumn{
	listColumn("moves", func(g *Game) string { return g.Moves }),
	listColumn("readings", func(g *Game) string { return g.Readings }),
	columnOf("ply", "bigint", func(g *Game) int64 { return int64(g.Ply) }),
	columnOf("fen", "text", func(g *Game) string { return g.FEN }),
	columnOf("draw_offer", "text", func(g *Game) string { return g.DrawOffer }),
	columnOf("white_ms", "bigint", func(g *Game) int64 { return g.WhiteMS }),
	columnOf("black_ms", "bigint", func(g *Game) int64 { return g.BlackMS }),
	columnOf("white_lag_ms", "bigint", func(g *Game) int64 { return g.WhiteLagMS }),
	columnOf("black_lag_ms", "bigint", func(g *Game) int64 { return g.BlackLagMS }),
	columnOf("white_ready", "boolean", func(g *Game) bool { return g.WhiteReady }),
	columnOf("black_ready", "boolean", func(g *Game) bool { return g.BlackReady }),
	columnOf("runs_from", "bigint", func(g *Game) int64 { return int64(g.RunsFrom) }),
	columnOf("deadline", "bigint", func(g *Game) int64 { return int64(g.Deadline) }),
	columnOf("moved_at", "bigint", func(g *Game) int64 { return int64(g.MovedAt) }),
	columnOf("id", "text", func(g *Game) string { return g.ID }),
	columnOf("version", "bigint", func(g *Game) int64 { return g.Version }),
}

// SwapMove stores a game after one move that did not end it, provided that the
// stored version is the one before, which was read in the given era. It returns
// once the move is durable. False means that the game has changed or is being
// changed, and nothing was written.
func (db *DB) SwapMove(game *Game, era Era) (bool, error) {
	move := &queuedMove{game: game, era: era}
	if !db.moves.add(move) {
		return false, fault.Unavailable(sql.ErrConnDone)
	}
	move.done.Wait()
	return move.swapped, move.err
}

func (q *moveQueue) start(db *DB) {
	q.wake = make(chan struct{}, 1)
	swap := db.swapInSQLite
	if db.Postgres() {
		swap = db.swapInPostgres
	}
	q.working.Go(func() {
		batch := moveBatch{}
		for range q.wake {
			for q.gather(batch); len(batch) > 0; q.gather(batch) {
				began := time.Now()
				if commitMoves(batch, swap); len(batch) > 1 {
					q.awaitCompany(began.Add(commitPace))
				}
				clear(batch)
			}
		}
	})
}

func (q *moveQueue) stop() {
	q.mu.Lock()
	q.stopping = true
	close(q.wake)
	q.mu.Unlock()
	q.working.Wait()
}

// add reports false once the queue is stopping.
func (q *moveQueue) add(move *queuedMove) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.stopping {
		return false
	}
	move.done.Add(1)
	q.waiting = append(q.waiting, move)
	if len(q.waiting) == 1 || len(q.waiting) == worthwhileBatch {
		q.signal()
	}
	return true
}

func (q *moveQueue) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *moveQueue) awaitCompany(until time.Time) {
	for late := time.After(time.Until(until)); !q.ready(); {
		select {
		case <-q.wake:
		case <-late:
			return
		}
	}
}

func (q *moveQueue) ready() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting) >= worthwhileBatch || q.stopping
}

// gather adds the waiting moves to a batch. A second move in one game has lost its race.
func (q *moveQueue) gather(batch moveBatch) {
	q.mu.Lock()
	defer q.mu.Unlock()
	taken := min(len(q.waiting), maxMoveBatch-len(batch))
	for _, move := range q.waiting[:taken] {
		if batch[move.game.ID] != nil {
			move.done.Done()
		} else {
			batch[move.game.ID] = move
		}
	}
	q.waiting = slices.Delete(q.waiting, 0, taken)
}

func commitMoves(batch moveBatch, swap func(context.Context, moveBatch) error) {
	ctx, cancel := context.WithTimeout(context.Background(), moveBatchTimeout)
	defer cancel()
	err := database.Explain(swap(ctx, batch))
	for _, move := range batch {
		move.swapped, move.err = move.swapped && err == nil, err
		move.done.Done()
	}
}

var sqliteSwap, postgresSwap = swapStatements()

func swapStatements() (forSQLite, forPostgres string) {
	var names, arrays, fromParameters, fromArrays []string
	for i, column := range moveColumns {
		names = append(names, column.name)
		arrays = append(arrays, fmt.Sprintf("$%d::%s[]", i+1, column.postgresType))
		assignment := column.name + " = "
		if column.grows {
			assignment += "games." + column.name + " || "
		}
		fromParameters = append(fromParameters, assignment+"?")
		fromArrays = append(fromArrays, assignment+"moved."+column.name)
	}
	list := func(items []string) string { return strings.Join(items, ", ") }
	assign := func(items []string) string { return list(items[:len(items)-2]) + ", version = games.version + 1" }
	forSQLite = "UPDATE games SET " + assign(fromParameters) + " WHERE id = ? AND version = ? - 1"
	// A locked game is skipped, so that one slow transaction cannot hold up every other game's move.
	forPostgres = `UPDATE games SET ` + assign(fromArrays) + ` FROM unnest(` + list(arrays) + `) AS moved (` + list(names) + `),
		LATERAL (SELECT ctid FROM games WHERE id = moved.id AND version = moved.version - 1 FOR NO KEY UPDATE SKIP LOCKED) AS free
		WHERE games.ctid = free.ctid RETURNING games.id`
	return forSQLite, forPostgres
}

// gamesOfThisEra leaves out the moves that were judged before the database went
// back. Its caller holds a connection already, since making one may begin an era.
func (db *DB) gamesOfThisEra(batch moveBatch) []*Game {
	games, era := make([]*Game, 0, len(batch)), db.Era()
	for _, move := range batch {
		if move.era == era {
			games = append(games, move.game)
		}
	}
	return games
}

func (db *DB) swapInSQLite(ctx context.Context, batch moveBatch) error {
	return db.conn.Transact(database.Prompt(ctx), func(orm *gorm.DB) error {
		db.moves.gather(batch) // More have come while it waited for the writer.
		values := make([]any, len(moveColumns))
		for _, game := range db.gamesOfThisEra(batch) {
			if !db.pieces.Free("games", game.ID) {
				continue
			}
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

func (db *DB) swapInPostgres(ctx context.Context, batch moveBatch) error {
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
		arrays[i] = column.values(games)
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
