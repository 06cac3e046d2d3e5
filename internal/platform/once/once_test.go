package once_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/once"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

type act = func(context.Context, echo.Context) error

func send(ctx context.Context, site *apptest.Site, key string, act act) (*once.Answer, error) {
	c := site.Echo.NewContext(httptest.NewRequestWithContext(ctx, http.MethodPost, "/", nil), httptest.NewRecorder())
	return once.In(site.Core).Do(c, once.Request{Key: []string{key}}, func(ctx context.Context) error { return act(ctx, c) })
}

func saying(text string) act {
	return func(_ context.Context, c echo.Context) error { return c.String(http.StatusOK, text) }
}

// wantCopy sends a request that would answer "copy", and checks the answer's body or the refusal's code.
func wantCopy(t *testing.T, site *apptest.Site, key, want string) {
	t.Helper()
	answer, err := send(t.Context(), site, key, saying("copy"))
	if err != nil && !fault.Is(err, want) || err == nil && string(answer.Body) != want {
		t.Errorf("%s: %.60v, %v; want %s", key, answer, err, want)
	}
}

func TestACopyActsOnlyAfterARefusal(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		failing := func(err error) act { return func(context.Context, echo.Context) error { return err } }
		for key, c := range map[string]struct {
			first      act
			soon, late string
		}{
			"success":     {saying("first"), "first", "first"},
			"refusal":     {failing(fault.Invalid("name", "required")), "copy", "copy"},
			"lost commit": {failing(fault.Unavailable(errors.New("test"))), "request_in_progress", "request_interrupted"},
			"crash":       {func(context.Context, echo.Context) error { panic("test") }, "request_in_progress", "request_interrupted"},
			"too large":   {saying(strings.Repeat("x", once.MaxAnswerBytes+1)), "request_already_done", "request_already_done"},
		} {
			func() {
				defer func() { _ = recover() }()
				_, _ = send(t.Context(), site, key, c.first)
			}()
			wantCopy(t, site, key, c.soon)
			site.Leap(time.Minute)
			wantCopy(t, site, key, c.late)
		}

		receipts := func() int { return len(dbtest.Contents(t, site.Config.Storage.Location)["receipts"]) }
		site.Advance(once.Lifetime - time.Hour)
		kept := receipts()
		site.Advance(time.Hour)
		if kept != 5 || receipts() != 0 {
			t.Errorf("%d receipts before their time is over, and %d after", kept, receipts())
		}
	}, apptest.FakeTime)
}

func TestALongActGoesOnWhenItsRequestIsDropped(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	request, drop := context.WithCancel(t.Context())
	_, err := send(request, site, "key", func(ctx context.Context, c echo.Context) error {
		drop()
		site.Leap(time.Minute)
		site.Eventually("the lease is renewed", func() bool {
			_, err := send(t.Context(), site, "key", saying("copy"))
			return fault.Is(err, "request_in_progress")
		})
		return errors.Join(ctx.Err(), c.String(http.StatusOK, "first"))
	})
	if err != nil {
		t.Fatal(err)
	}
	wantCopy(t, site, "key", "first")
}
