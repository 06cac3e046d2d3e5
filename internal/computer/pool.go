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
	urgencies
)

// breatheEvery is how long a search keeps a processor from the rest of the server.
const breatheEvery = time.Millisecond

// pool lets a fixed number of searches run at once. A search gives its place up,
// where it stands, to more urgent work, and then is first of its kind to go on.
type pool struct {
	workers int
	// waiting mirrors the queues' lengths, for searches to read without the lock.
	waiting [urgencies]atomic.Int32

	mu      sync.Mutex
	running int
	queues  [urgencies][]chan struct{}
	// idle keeps the memory of finished searches for the next.
	idle []*brain.Player
}

func newPool(workers int) *pool { return &pool{workers: workers} }

func (p *pool) waitingFor(u urgency) int { return int(p.waiting[u].Load()) }

// run waits for a place, unless ctx ends first, and does the work in it.
func (p *pool) run(ctx context.Context, u urgency, work func(*seat) error) error {
	s := &seat{pool: p, ctx: ctx, urgency: u}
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

// seat is one search's place in the pool.
type seat struct {
	pool    *pool
	ctx     context.Context
	urgency urgency
	player  *brain.Player
	held    bool

	breathed, ticked time.Time
	charged          time.Duration
}

func (s *seat) leave() {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) < p.workers {
		p.idle = append(p.idle, s.player)
	}
	if s.held {
		p.running--
		p.grant()
	}
}

// pause is called by the search many times a millisecond.
func (s *seat) pause() {
	for u := range s.urgency {
		if s.held && s.pool.waitingFor(u) > 0 {
			s.held = s.pool.acquire(s.ctx, s.urgency, true)
		}
	}
	if time.Since(s.breathed) < breatheEvery {
		return
	}
	if s.pool.workers < runtime.GOMAXPROCS(0) {
		runtime.Gosched()
	} else {
		// With no processor to spare, Go looks at the network only when one sleeps.
		time.Sleep(time.Microsecond)
	}
	s.breathed = time.Now()
}

// clock runs faster the more turns are waiting, so that they share one turn's
// time: under load the computer plays less deeply, rather than later.
func (s *seat) clock() time.Duration {
	now := time.Now()
	workers := time.Duration(s.pool.workers)
	s.charged += now.Sub(s.ticked) * (workers + time.Duration(s.pool.waitingFor(forTurn))) / workers
	s.ticked = now
	return s.charged
}
