package crowd

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
)

// hall is a crowd on a database that nothing else writes, and whose clock stands still.
type hall struct {
	*Crowd
	now, made atomic.Int64
}

func newHall(t *testing.T) *hall {
	h := &hall{}
	db, err := storage.Open(t.Context(), storage.Options{Location: migrated.SQLite(t), Now: func() time.Time { return time.Unix(1e9+h.now.Load(), 0) }})
	if err != nil {
		t.Fatal(err)
	}
	h.Crowd = New(core.New(db, slog.Default(), false))
	t.Cleanup(func() { _, _ = h.watch.Close(), db.Close() })
	return h
}

// numbered answers with the count of its calls, after doing something else.
func (h *hall) numbered(first func(echo.Context)) echo.HandlerFunc {
	return func(c echo.Context) error {
		number := h.made.Add(1)
		first(c)
		return c.HTML(http.StatusOK, fmt.Sprint(number))
	}
}

func (h *hall) ask(t *testing.T, question string, handler echo.HandlerFunc, header ...string) string {
	request, recorder := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
	if header != nil {
		request.Header.Set(header[0], header[1])
	}
	if err := h.Serve(echo.New().NewContext(request, recorder), question, handler); err != nil {
		t.Error(err)
	}
	return recorder.Body.String()
}

func (h *hall) commit(t *testing.T) {
	if _, err := h.core.DB.Beat(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestReadersShareOneAnswerUntilACommitOrASecond(t *testing.T) {
	h := newHall(t)
	handler := h.numbered(func(echo.Context) { time.Sleep(10 * time.Millisecond) })
	for i, change := range []func(){func() {}, func() { h.commit(t) }, func() { h.now.Add(1) }} {
		change()
		var readers sync.WaitGroup
		for range 20 {
			readers.Go(func() {
				if got := h.ask(t, "page", handler); got != fmt.Sprint(i+1) {
					t.Errorf("after %d changes a reader got answer %s", i, got)
				}
			})
		}
		readers.Wait()
	}
}

func TestAnAnswerBegunBeforeAnActIsNotGivenAfterIt(t *testing.T) {
	h := newHall(t)
	var late sync.WaitGroup
	h.ask(t, "page", h.numbered(func(echo.Context) {
		h.commit(t)
		late.Go(func() {
			if got := h.ask(t, "page", h.numbered(func(echo.Context) {})); got != "2" {
				t.Errorf("the actor got answer %s", got)
			}
		})
		time.Sleep(20 * time.Millisecond)
	}))
	late.Wait()
}

func TestAnAnswerForOneReaderIsNotKept(t *testing.T) {
	h := newHall(t)
	for name, personal := range map[string]func(echo.Context){
		"withheld": Withhold,
		"cookie":   func(c echo.Context) { c.SetCookie(&http.Cookie{Name: "own", Value: "test"}) },
		"download": func(c echo.Context) { c.Response().Header().Set("Content-Disposition", "attachment") },
		"refusal":  func(c echo.Context) { _ = c.HTML(http.StatusNotFound, "") },
	} {
		if first, second := h.ask(t, name, h.numbered(personal)), h.ask(t, name, h.numbered(personal)); first == "" || first == second {
			t.Errorf("%s: answers %q and %q", name, first, second)
		}
	}
}

func TestWhatIsKeptIsBounded(t *testing.T) {
	h := newHall(t)
	for size, count := range map[int]int{1: maxPlaces + 10, maxBytes / 4: 6} {
		for i := range count {
			h.ask(t, fmt.Sprint(size, i), func(c echo.Context) error { return c.HTML(http.StatusOK, strings.Repeat("x", size)) })
		}
		kept := 0
		for _, p := range h.places {
			kept += len(p.latest.Load().Edition.Text)
		}
		if len(h.places) > maxPlaces || kept > maxBytes {
			t.Errorf("%d answers are kept, in %d bytes", len(h.places), kept)
		}
	}
}

func TestAPageThatHasHeardOfAVersionTakesARecentAnswerWithIt(t *testing.T) {
	h := newHall(t)
	handler := h.numbered(func(c echo.Context) { ShowsVersion(c, 7) })
	for _, step := range []struct {
		heard, want string
		seconds     int64
	}{{"7", "1", 0}, {"7", "1", 0}, {"6", "1", 0}, {"8", "2", 0}, {"", "3", 0}, {"soon", "4", 0}, {"7", "5", 1}} {
		h.commit(t)
		h.now.Add(step.seconds)
		if got := h.ask(t, "page", handler, versionHeader, step.heard); got != step.want {
			t.Errorf("%+v: answer %s", step, got)
		}
	}
}
