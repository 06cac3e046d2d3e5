// Package workers runs short tasks on goroutines that are used again.
//
// During a collection, each goroutine that allocates first marks at least 64 kB
// for the collector. Thousands that each allocate a little would do its whole
// work while players wait; a few busy ones pay only for what they allocate.
package workers

import "sync"

const maxIdle = 64

var (
	mu sync.Mutex
	// idle is a stack, so that the same few workers do most tasks.
	idle []chan func()
)

// Go runs a task concurrently, as the go statement does. No task waits for another.
func Go(task func()) {
	if inbox := wake(); inbox != nil {
		inbox <- task
	} else {
		go work(task)
	}
}

func work(task func()) {
	inbox := make(chan func(), 1)
	for task(); rest(inbox); task() {
		task = <-inbox
	}
}

func wake() (inbox chan func()) {
	mu.Lock()
	defer mu.Unlock()
	if last := len(idle) - 1; last >= 0 {
		inbox, idle = idle[last], idle[:last]
	}
	return inbox
}

// rest reports false when enough workers are idle already.
func rest(inbox chan func()) bool {
	mu.Lock()
	defer mu.Unlock()
	if len(idle) >= maxIdle {
		return false
	}
	idle = append(idle, inbox)
	return true
}
