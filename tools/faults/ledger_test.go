package faults

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// fate is what an answer promised of an act.
type fate int

const (
	owed     fate = iota // acknowledged, so it must be stored
	refused              // so it must be absent
	unknown              // no answer came, or the database was lost meanwhile
	undoable             // acknowledged after the backup to which the database went back
	undone               // undoable, and found absent by the audit
	fates
)

// turn counts the beginnings and ends of the times whose acts a rewind may undo. It is odd during one.
type turn int64

// ledger is everything that the servers promised or showed.
type ledger struct {
	turns     atomic.Int64
	rewinding sync.RWMutex

	mu    sync.Mutex
	moves []acknowledgedMove
	acts  []act
	shown []shownEvent
}

type acknowledgedMove struct {
	gameID, move string
	ply          int
	fate         fate
}

func (l *ledger) turn() turn { return turn(l.turns.Load()) }

func (l *ledger) noRewindSince(then turn) bool { return then%2 == 0 && then == l.turn() }

// whileUndoable runs all from the start of a backup until the database that will go back to it has stopped.
func (l *ledger) whileUndoable(run func()) {
	l.rewinding.Lock()
	defer l.rewinding.Unlock()
	l.turns.Add(1)
	defer l.turns.Add(1)
	run()
}

// betweenRewinds runs what no rewind may undo.
func (l *ledger) betweenRewinds(run func()) {
	l.rewinding.RLock()
	defer l.rewinding.RUnlock()
	run()
}

// acknowledged is the fate of an act that was sent at the given turn, and has just been acknowledged.
func (l *ledger) acknowledged(sent turn) fate {
	if l.noRewindSince(sent) {
		return owed
	}
	return undoable
}

func (l *ledger) addMove(move acknowledgedMove, sent turn) {
	move.fate = l.acknowledged(sent)
	record(l, &l.moves, move)
}

func record[T any](l *ledger, list *[]T, item T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	*list = append(*list, item)
}

func (l *ledger) moveCount() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.moves)
}

// tally counts the audited acts of each kind by their fates.
type tally map[string][fates]int

// check counts an act, and reports whether its promise was kept.
func (t tally) check(kind string, promised fate, stored bool) bool {
	if promised == undoable && !stored {
		promised = undone
	}
	counts := t[kind]
	counts[promised]++
	t[kind] = counts
	return promised != owed && promised != refused || stored == (promised == owed)
}

func (t tally) String() string {
	table := "| | Acknowledged, and stored | Refused, and absent | Outcome not told | Undone by a rewind |\n| --- | --- | --- | --- | --- |\n"
	for _, kind := range slices.Sorted(maps.Keys(t)) {
		n := t[kind]
		table += fmt.Sprintf("| %s | %d | %d | %d | %d |\n", kind, n[owed]+n[undoable], n[refused], n[unknown], n[undone])
	}
	return table
}
