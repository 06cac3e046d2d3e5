package computer

import (
	"context"
	"runtime"
	"time"

	brain "github.com/damiera/damiera/engine/computer"
)

// seat is one search's place in the pool.
type seat struct {
	pool    *pool
	ctx     context.Context
	urgency urgency
	player  *brain.Player
	held    bool

	breathed, ticked time.Time
	charged          time.Duration
	// movesSeen is the pool's count of moves at the last rest.
	movesSeen int64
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
	if s.pool.mustRest(s.urgency) {
		time.Sleep(s.nextRest())
	} else {
		runtime.Gosched()
	}
	s.breathed = time.Now()
}

func (s *seat) nextRest() time.Duration {
	if s.urgency != forBackground {
		return restFor
	}
	before := s.movesSeen
	s.movesSeen = s.pool.humanMoves.Load()
	return min(max(time.Duration(s.movesSeen-before)*restPerMove, restFor), longestRest)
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
