// Package editions sends a reader who has an earlier text of a page only the lines that have changed.
//
// It follows RFC 3229. The request names the reader's edition in If-None-Match and says
// "A-IM: lines". If that edition is still kept, the answer has status 226 and is a JSON list
// of [from, to, lines]: counting from 0, these lines replace those from one up to the other.
package editions

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/compression"
)

const (
	method = "lines"
	// maxBytes bounds the texts on a shelf, and maxChanges the lists of changes that each keeps.
	maxBytes   = 16 << 20
	maxChanges = 16
)

// clockReading is how a page tells its scripts the time. It makes no page another.
var clockReading = regexp.MustCompile(`data-now="\d+"`)

// Edition is one text of a page or a document.
type Edition struct {
	// Tag is an ETag made from the text, and so the same at every server.
	Tag  string
	Text []byte
	body compression.Body

	mu sync.Mutex
	// changes has what leads here from other editions, by their tags. It is nil where the whole is as short.
	changes map[string]*compression.Body
}

// New returns the edition that has a text.
func New(text []byte) *Edition {
	hash, rest := sha256.New(), text
	if at := clockReading.FindIndex(text); at != nil {
		hash.Write(text[:at[0]])
		rest = text[at[1]:]
	}
	hash.Write(rest)
	return &Edition{Tag: fmt.Sprintf(`W/"%.12x"`, hash.Sum(nil)), Text: text, body: compression.NewBody(text)}
}

// Shelf keeps the editions that were last sent to those who take changes.
type Shelf struct {
	mu    sync.Mutex
	byTag simplelru.LRUCache[string, *Edition]
	bytes int
}

// NewShelf returns an empty one.
func NewShelf() *Shelf {
	s := &Shelf{}
	s.byTag, _ = simplelru.NewLRU(math.MaxInt, func(_ string, old *Edition) { s.bytes -= len(old.Text) }) // The size is valid.
	return s
}

// TakesChanges reports whether a request's sender keeps the text that it gets, and can apply changes to it.
func TakesChanges(request *http.Request) bool { return request.Header.Get("A-IM") == method }

// Keep shelves an edition, and returns it or the one with its text that is there already.
func (s *Shelf) Keep(e *Edition) *Edition {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known, found := s.byTag.Get(e.Tag); found {
		return known
	}
	s.byTag.Add(e.Tag, e)
	for s.bytes += len(e.Text); s.bytes > maxBytes; {
		s.byTag.RemoveOldest()
	}
	return e
}

func (s *Shelf) find(tag string) *Edition {
	s.mu.Lock()
	defer s.mu.Unlock()
	known, _ := s.byTag.Get(tag)
	return known
}

// Send answers with as little of an edition as its reader lacks. The content type has been set.
func (s *Shelf) Send(c echo.Context, e *Edition) {
	header, known := c.Response().Header(), c.Request().Header.Get("If-None-Match")
	header.Set("ETag", e.Tag)
	var changes *compression.Body
	if TakesChanges(c.Request()) {
		base := s.find(known)
		if e = s.Keep(e); base != nil && base != e {
			changes = e.since(base)
		}
	}
	switch {
	case known == "*" || strings.Contains(known, strings.TrimPrefix(e.Tag, "W/")):
		c.Response().WriteHeader(http.StatusNotModified)
	case changes != nil:
		header.Set("IM", method)
		header.Set("Content-Type", echo.MIMEApplicationJSON)
		changes.Send(c, http.StatusIMUsed)
	default:
		e.body.Send(c, http.StatusOK)
	}
}

// since works the changes out once for all who wait for them.
func (e *Edition) since(base *Edition) *compression.Body {
	e.mu.Lock()
	defer e.mu.Unlock()
	changes, known := e.changes[base.Tag]
	if known {
		return changes
	}
	if list := listChanges(base.Text, e.Text); len(list) < len(e.Text)/2 {
		changes = new(compression.NewBody(list))
	}
	if e.changes == nil || len(e.changes) == maxChanges {
		e.changes = map[string]*compression.Body{}
	}
	e.changes[base.Tag] = changes
	return changes
}

func listChanges(before, after []byte) []byte {
	lines, changes := strings.Split(string(after), "\n"), [][3]any{}
	for _, d := range lcs.DiffLines(strings.Split(string(before), "\n"), lines) {
		changes = append(changes, [3]any{d.Start, d.End, lines[d.ReplStart:d.ReplEnd]})
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(changes) // Numbers and strings always encode.
	return out.Bytes()
}
