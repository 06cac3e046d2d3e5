// Package crowd lets readers who ask for the same thing share one answer, made and compressed once.
//
// A reader is given another's answer only if its making began after they arrived, or
// if nothing at all has been committed to the database since it began. So it is never
// older than their own would be, whatever it shows and whichever server took their last act.
// An open page that has heard of a version asks for no more than that, and takes any recent answer that shows it.
package crowd

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/editions"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage/changes"
)

const (
	// versionHeader has the version that an open page has heard of.
	versionHeader = "Damiera-Version"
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
	// Editions has the texts that open pages hold, shared or not.
	Editions *editions.Shelf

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
	latest atomic.Pointer[Answer]
}

// New returns a crowd without answers.
func New(c *core.Core) *Crowd {
	watch := changes.NewWatch(c.DB)
	c.Go(func(ctx context.Context) {
		<-ctx.Done()
		c.Report("stop watching for changes", watch.Close())
	})
	return &Crowd{Editions: editions.NewShelf(), core: c, watch: watch, places: map[string]*place{}}
}

// Serve answers as next would. The taste must hold all that next learns from the request's headers.
func (cr *Crowd) Serve(c echo.Context, taste string, next echo.HandlerFunc) error {
	a, made, err := cr.obtain(c, taste, next)
	switch {
	case a != nil && a.Edition != nil:
		a.SetHeaders(c)
		cr.Editions.Send(c, a.Edition)
	case !made:
		return next(c)
	}
	return err
}

// Borrow returns what Serve would send for the same route to a request with other headers, or nil if that is not shared.
func (cr *Crowd) Borrow(c echo.Context, header http.Header, taste string, next echo.HandlerFunc) *Answer {
	// A refusal of that request is none of this one's.
	request := c.Request().WithContext(fault.Noting(c.Request().Context(), new(*fault.Error)))
	request.Header = header
	other := c.Echo().NewContext(request, nobody{})
	other.SetPath(c.Path())
	other.SetParamNames(c.ParamNames()...)
	other.SetParamValues(c.ParamValues()...)
	if a, _, _ := cr.obtain(other, taste, next); a != nil && a.Edition != nil {
		return a
	}
	return nil
}

// obtain finds an answer that holds, or makes one by calling next. It has none if the database or the reader has gone.
func (cr *Crowd) obtain(c echo.Context, taste string, next echo.HandlerFunc) (a *Answer, made bool, err error) {
	request, before := c.Request(), cr.begun.Load()
	p := cr.placeOf(strings.Join([]string{request.Method, c.Scheme(), request.Host, request.URL.RequestURI(), taste}, "\n"))
	var mark changes.Mark
	heard, _ := strconv.ParseInt(request.Header.Get(versionHeader), 10, 64) // Anything else asks for the present state.
	current := func(a *Answer) bool { return a.version >= heard }
	if heard < 1 {
		if mark, err = cr.watch.Mark(); err != nil {
			return nil, false, err
		}
		current = func(a *Answer) bool { return a.mark == mark }
	}
	holds := func(a *Answer) bool {
		return a != nil && (a.number > before || current(a) && cr.core.DB.Estimate().Wall.Sub(a.at).Abs() < maxAge)
	}
	if a = p.latest.Load(); !holds(a) {
		select {
		case p.turn <- struct{}{}:
		case <-request.Context().Done():
			return nil, false, request.Context().Err()
		}
		if a = p.latest.Load(); !holds(a) {
			return cr.make(c, p, next)
		}
		<-p.turn
	}
	a.shared.Store(true)
	return a, false, nil
}

// make is called with the place's turn, and gives it up before anything is sent.
func (cr *Crowd) make(c echo.Context, p *place, next echo.HandlerFunc) (a *Answer, made bool, err error) {
	passTurn := sync.OnceFunc(func() { <-p.turn })
	defer passTurn()
	if last := p.latest.Load(); last != nil && last.shared.Load() {
		time.Sleep(time.Until(last.restUntil))
	}
	began := time.Now()
	a = &Answer{number: cr.begun.Add(1), at: cr.core.DB.Estimate().Wall}
	if a.mark, err = cr.watch.Mark(); err != nil {
		return nil, false, err
	}
	publish := sync.OnceFunc(func() {
		// The failure of a reader who has hung up is no reason for all the others to go alone.
		if a.Edition != nil || c.Request().Context().Err() == nil {
			a.restUntil = time.Now().Add(min(restFactor*time.Since(began), maxRest))
			p.latest.Store(a)
		}
		passTurn()
	})
	err = a.record(c, next, publish)
	publish()
	if a.Edition != nil {
		cr.count(len(a.Edition.Text))
	}
	return a, true, err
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
