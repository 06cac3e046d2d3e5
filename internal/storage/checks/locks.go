package checks

import (
	"errors"
	"fmt"
	"slices"
)

// turns stands for the advisory locks, which belong to no table.
const turns = "turns"

// lockOrder is the order in which a transaction locks rows, so that no two wait for each other.
var lockOrder = []string{turns, "clubs", "tournaments", "challenges", "players", "matches", "games", "ratings"}

type row struct{ table, key string }

// locks are the rows that one transaction holds.
type locks struct {
	held map[row]bool
	// furthest is the latest place in lockOrder at which it has taken one.
	furthest int
}

// add notes rows that the transaction has made. Nobody else can be holding them.
func (l *locks) add(table string, keys []string) {
	for _, key := range keys {
		l.held[row{table, key}] = true
	}
}

// take notes rows that it has locked or changed, and refuses a new one that comes too late.
func (l *locks) take(table string, keys []string) error {
	place := slices.Index(lockOrder, table)
	isNew := func(key string) bool { return key == unknownRows || !l.held[row{table, key}] }
	if place < 0 || !slices.ContainsFunc(keys, isNew) {
		return nil
	}
	l.add(table, keys)
	switch furthest := lockOrder[l.furthest]; {
	case table == "games" && place > l.furthest+1:
		return errors.New("a game was locked before its match")
	case table == "matches" && furthest == "games":
		// Whoever holds a game holds its match, so one transaction may go through many matches.
	case place < l.furthest:
		return fmt.Errorf("%s were locked after %s, and the order is %v", table, furthest, lockOrder)
	default:
		l.furthest = place
	}
	return nil
}
