package database

import (
	"sync"
	"sync/atomic"
)

// Era is a stretch of a process's life in which the database has only gone forward.
type Era int64

// history counts the times that the database may have gone back.
type history struct {
	era atomic.Int64

	mu       sync.Mutex
	watchers []func()
}

// Era returns the present era.
func (db *DB) Era() Era { return Era(db.history.era.Load()) }

// OnRewind calls rewound, which must neither block nor use the database, as each new era begins.
// The calls are in the order in which they were asked for.
func (db *DB) OnRewind(rewound func()) {
	db.history.mu.Lock()
	defer db.history.mu.Unlock()
	db.history.watchers = append(db.history.watchers, rewound)
}

// BeginEra declares that the database may have gone back.
func (db *DB) BeginEra() {
	db.history.mu.Lock()
	defer db.history.mu.Unlock()
	db.history.era.Add(1)
	for _, rewound := range db.history.watchers {
		rewound()
	}
}
