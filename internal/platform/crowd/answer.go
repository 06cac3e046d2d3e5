package crowd

import (
	"maps"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/compression"
	"github.com/damiera/damiera/internal/platform/editions"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/changes"
)

// Answer is what a handler wrote for one reader.
type Answer struct {
	// number, mark and at say when its making began.
	number    int64
	mark      changes.Mark
	at        instant.Wall
	version   int64
	restUntil time.Time
	shared    atomic.Bool

	// Edition is nil if the answer was for that reader alone.
	Edition *editions.Edition
	// Attached is what the handler gave to Attach.
	Attached any
	header   http.Header
}

// record fills in the answer from what next writes. What cannot be shared goes straight to the reader, after a call of alone.
func (a *Answer) record(c echo.Context, next echo.HandlerFunc, alone func()) error {
	r := &recorder{reader: c.Response(), alone: alone}
	before := r.Header().Clone()
	defer c.SetResponse(r.reader)
	c.SetResponse(echo.NewResponse(r, c.Echo()))
	if err := next(c); err != nil || !r.keeping {
		return err
	}
	a.Edition, a.Attached, a.header = editions.New(r.body), r.attached, r.Header().Clone()
	a.version = r.version
	// What was set before the handler ran, such as the request's id, is each reader's own.
	maps.DeleteFunc(a.header, func(name string, values []string) bool { return slices.Equal(values, before[name]) })
	return nil
}

// SetHeaders gives a response those of the answer.
func (a *Answer) SetHeaders(c echo.Context) { maps.Copy(c.Response().Header(), a.header) }

// recorder keeps a successful page or JSON document, and lets anything else through.
type recorder struct {
	reader            *echo.Response
	alone             func()
	withheld, keeping bool
	body              []byte
	attached          any
	version           int64
}

func (r *recorder) Header() http.Header { return r.reader.Header() }

func (r *recorder) WriteHeader(status int) {
	header := r.Header()
	r.keeping = status == http.StatusOK && !r.withheld && compression.Suits(header.Get("Content-Type")) &&
		header["Set-Cookie"] == nil && header["Content-Disposition"] == nil
	if !r.keeping {
		r.alone()
		r.reader.WriteHeader(status)
	}
}

func (r *recorder) Write(data []byte) (int, error) {
	if !r.keeping {
		return r.reader.Write(data)
	}
	r.body = append(r.body, data...)
	return len(data), nil
}

// Unwrap lets a download flush.
func (r *recorder) Unwrap() http.ResponseWriter { return r.reader }

// Records reports whether the answer being made goes through the crowd.
func Records(c echo.Context) bool {
	_, recording := c.Response().Writer.(*recorder)
	return recording
}

// MayShare reports whether the answer being made may go to other readers too.
func MayShare(c echo.Context) bool {
	r, recording := c.Response().Writer.(*recorder)
	return recording && !r.withheld
}

// Withhold keeps the answer being made from other readers. Call it before writing.
func Withhold(c echo.Context) {
	if r, recording := c.Response().Writer.(*recorder); recording {
		r.withheld = true
	}
}

// ShowsVersion says which version of its subject the answer being made shows.
func ShowsVersion(c echo.Context, version int64) {
	if r, recording := c.Response().Writer.(*recorder); recording {
		r.version = version
	}
}

// Attach keeps a value beside the answer being made, for those who borrow it.
func Attach(c echo.Context, value any) {
	if r, recording := c.Response().Writer.(*recorder); recording {
		r.attached = value
	}
}

// nobody is the reader of an answer that is made only to be borrowed.
type nobody http.Header

func (n nobody) Header() http.Header          { return http.Header(n) }
func (nobody) WriteHeader(int)                {}
func (nobody) Write(data []byte) (int, error) { return len(data), nil }
