package crowd

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/compression"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/changes"
)

// answer is what a handler wrote for one reader.
type answer struct {
	// number, mark and at say when its making began.
	number    int64
	mark      changes.Mark
	at        instant.Wall
	restUntil time.Time
	shared    atomic.Bool

	// body is nil if the answer was for that reader alone.
	body   *compression.Body
	size   int
	header http.Header
	tag    string
}

// clockReading is how a page tells its scripts the time. It makes no page another.
var clockReading = regexp.MustCompile(`data-now="\d+"`)

// record fills in the answer from what next writes. What cannot be shared goes straight to the reader, after a call of alone.
func (a *answer) record(c echo.Context, next echo.HandlerFunc, alone func()) error {
	r := &recorder{reader: c.Response(), alone: alone}
	before := r.Header().Clone()
	defer c.SetResponse(r.reader)
	c.SetResponse(echo.NewResponse(r, c.Echo()))
	if err := next(c); err != nil || !r.keeping {
		return err
	}
	a.tag = fmt.Sprintf(`"%.12x"`, sha256.Sum256(clockReading.ReplaceAll(r.body, nil)))
	a.body, a.size, a.header = compression.NewBody(r.body), len(r.body), r.Header().Clone()
	// What was set before the handler ran, such as the request's id, is each reader's own.
	maps.DeleteFunc(a.header, func(name string, values []string) bool { return slices.Equal(values, before[name]) })
	a.header.Set("ETag", "W/"+a.tag)
	return nil
}

func (a *answer) send(c echo.Context) {
	maps.Copy(c.Response().Header(), a.header)
	if known := c.Request().Header.Get("If-None-Match"); known == "*" || strings.Contains(known, a.tag) {
		c.Response().WriteHeader(http.StatusNotModified)
		return
	}
	a.body.Send(c)
}

// recorder keeps a successful page or JSON document, and lets anything else through.
type recorder struct {
	reader            *echo.Response
	alone             func()
	withheld, keeping bool
	body              []byte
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
