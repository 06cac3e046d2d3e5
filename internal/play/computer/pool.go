package computer

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	brain "github.com/damiera/damiera/engine/computer"
)

// urgency orders the work of the pool, the most urgent first.
type urgency int

const (
	forTurn urgency = iota // a clock may be running
	forEvaluation
	forAnalysis
	forEndgames
	forBackground
	urgencies
)

const (
	// breatheEvery is how long a search keeps a processor from the rest of the server.
	breatheEvery = time.Millisecond
	// On a small machine a search rests at each breath for restFor, or the
	// millisecond that Go may make of it, until busyFor after a person's move.
	restFor = 200 * time.Microsecond
	busyFor = 100 * time.Millisecond
	// Background work rests the longer, the more moves people have made since its last breath. From
	// a thousand moves a second it is down to one breath after each longestRest, and so never stops.
	restPerMove = time.Millisecond
	longestRest = 50 * time.Millisecond
)

// pool lets a fixed number of searches run at once. A search gives its place up,
// where it stands, to more urgent work, and then is first of its kind to go on.
type pool struct {
	workers int
	// waiting mirrors the queues' lengths, for searches to read without the lock.
	waiting [urgencies]atomic.Int32
	// humanMoved is the time of the latest move between people, since created.
	humanMoved atomic.Int64
	humanMoves atomic.Int64
	created    time.Time
	// background is held by the one piece of background work that may run.
	background chan struct{}

	mu      sync.Mutex
	running int
	queues  [urgencies][]chan struct{}
	// idle keeps the memory of finished searches for the next.
	idle []*brain.Player
}

func newPool(workers int) *pool {
	return &pool{workers: workers, created: time.Now().Add(-busyFor), background: make(chan struct{}, 1)}
}

func (p *pool) noteHumanMove() {
	p.humanMoved.Store(int64(time.Since(p.created)))
	p.humanMoves.Add(1)
}

// mustRest reports whether searches would otherwise delay requests. A goroutine
// that only yields is run again before Go looks at the network or at the other
// processors' queues; one that sleeps is not. Nobody waits for background work,
// so it rests while people move on a machine of any size.
func (p *pool) mustRest(u urgency) bool {
	spare := runtime.GOMAXPROCS(0) - p.workers
	return spare < 1 || (spare < 2 || u == forBackground) && time.Since(p.created)-time.Duration(p.humanMoved.Load()) < busyFor
}

func (p *pool) waitingFor(u urgency) int { return int(p.waiting[u].Load()) }

// run waits for a place, unless ctx ends first, and does the work in it.
func (p *pool) run(ctx context.Context, u urgency, work func(*seat) error) error {
	s := &seat{pool: p, ctx: ctx, urgency: u, movesSeen: p.humanMoves.Load()}
	if s.held = p.acquire(ctx, u, false); !s.held {
		return ctx.Err()
	}
	s.player, s.breathed, s.ticked = p.takePlayer(), time.Now(), time.Now()
	defer s.leave()
	return work(s)
}

// acquire reports whether it got a place before ctx ended. A caller that is
// yielding hands its own place over in the same step.
func (p *pool) acquire(ctx context.Context, u urgency, yielding bool) bool {
	granted := make(chan struct{})
	p.mu.Lock()
	if yielding {
		p.queues[u] = slices.Insert(p.queues[u], 0, granted)
		p.running--
	} else {
		p.queues[u] = append(p.queues[u], granted)
	}
	p.grant()
	p.mu.Unlock()
	select {
	case <-granted:
		return true
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.Index(p.queues[u], granted); i >= 0 {
		p.queues[u] = slices.Delete(p.queues[u], i, i+1)
	} else {
		p.running-- // The place came at the same moment.
	}
	p.grant()
	return false
}

// grant fills the free places. The lock is held.
func (p *pool) grant() {
	for u := range p.queues {
		for ; len(p.queues[u]) > 0 && p.running < p.workers; p.running++ {
			close(p.queues[u][0])
			p.queues[u] = p.queues[u][1:]
		}
		p.waiting[u].Store(int32(len(p.queues[u])))
	}
}

func (p *pool) takePlayer() *brain.Player {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return new(brain.Player)
	}
	player := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return player
}
