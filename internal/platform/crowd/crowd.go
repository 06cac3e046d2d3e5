// Package crowd lets readers who ask for the same thing share one answer, made and compressed once.
//
// A reader is given another's answer only if its making began after they arrived, or
// if nothing at all has been committed to the database since it began. So it is never
// older than their own would be, whatever it shows and whichever server took their last act.
package crowd

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage/changes"
)

const (
	// maxAge bounds the lag of what follows from the time alone, such as a countdown.
	maxAge = time.Second
	// After a making that several readers shared, the next waits restFactor times as long
	// as it took, and at most maxRest. More readers gather, and a busy database costs no more.
	restFactor = 3
	maxRest    = 200 * time.Millisecond

	// Everything is dropped when either is reached, since no answer would last much longer.
	maxPlaces = 1000
	maxBytes  = 16 << 20
)

// Crowd keeps the latest answer to each question.
type Crowd struct {
	core  *core.Core
	watch *changes.Watch
	// begun counts the makings.
	begun atomic.Int64

	mu     sync.Mutex
	places map[string]*place
	bytes  int
}

// place is where those with one question wait. Whoever has its turn may make an answer.
type place struct {
	turn   chan struct{}
	latest atomic.Pointer[answer]
}

// New returns a crowd that asks watch whether its answers still hold.
func New(c *core.Core, watch *changes.Watch) *Crowd {
	return &Crowd{core: c, watch: watch, places: map[string]*place{}}
}

// Serve answers as next would. The question must hold all that next learns from the request.
func (cr *Crowd) Serve(c echo.Context, question string, next echo.HandlerFunc) error {
	before := cr.begun.Load()
	mark, err := cr.watch.Mark()
	if err != nil {
		return next(c) // It will say what is wrong with the database.
	}
	holds := func(a *answer) bool {
		return a != nil && (a.number > before || a.mark == mark && cr.core.DB.Estimate().Wall.Sub(a.at).Abs() < maxAge)
	}
	p := cr.placeOf(question)
	a := p.latest.Load()
	if !holds(a) {
		select {
		case p.turn <- struct{}{}:
		case <-c.Request().Context().Done():
			return next(c)
		}
		if a = p.latest.Load(); !holds(a) {
			return cr.make(c, p, next)
		}
		<-p.turn
	}
	if a.body == nil {
		return next(c)
	}
	a.shared.Store(true)
	a.send(c)
	return nil
}

// make is called with the place's turn, and gives it up before sending anything.
func (cr *Crowd) make(c echo.Context, p *place, next echo.HandlerFunc) error {
	passTurn := sync.OnceFunc(func() { <-p.turn })
	defer passTurn()
	if last := p.latest.Load(); last != nil && last.shared.Load() {
		time.Sleep(time.Until(last.restUntil))
	}
	began := time.Now()
	a := &answer{number: cr.begun.Add(1), at: cr.core.DB.Estimate().Wall}
	var err error
	if a.mark, err = cr.watch.Mark(); err != nil {
		passTurn()
		return next(c)
	}
	publish := sync.OnceFunc(func() {
		// The failure of a reader who has hung up is no reason for all the others to go alone.
		if a.body != nil || c.Request().Context().Err() == nil {
			a.restUntil = time.Now().Add(min(restFactor*time.Since(began), maxRest))
			p.latest.Store(a)
		}
		passTurn()
	})
	err = a.record(c, next, publish)
	publish()
	if a.body != nil {
		cr.count(a.size)
		a.send(c)
	}
	return err
}

func (cr *Crowd) placeOf(question string) *place {
	cr.mu.Lock()
	p, known := cr.places[question]
	if !known {
		p = &place{turn: make(chan struct{}, 1)}
		cr.places[question] = p
	}
	cr.mu.Unlock()
	if !known {
		cr.count(len(question))
	}
	return p
}

// count notes that more is kept. Readers who are waiting at a place that it drops go on as before.
func (cr *Crowd) count(bytes int) {
	cr.mu.Lock()
	defer cr.mu.Unlock()
	if cr.bytes += bytes; cr.bytes > maxBytes || len(cr.places) > maxPlaces {
		clear(cr.places)
		cr.bytes = 0
	}
}
