package server

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/app/metrics"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
)

func guarded(log *slog.Logger, measured *metrics.Metrics, handler echo.HandlerFunc) *echo.Echo {
	a, e := &app.App{Core: &core.Core{Log: log}}, echo.New()
	a.Metrics = measured
	e.GET("/things/:id", handler, (&guard{App: a, headers: securityHeaders(false)}).wrap)
	return e
}

func succeed(c echo.Context) error { return c.NoContent(http.StatusOK) }

func TestOnlyWhatGoesWrongIsLoggedByDefault(t *testing.T) {
	for want, handler := range map[string]echo.HandlerFunc{
		"":            succeed,
		"level=INFO":  func(echo.Context) error { return fault.NotFound("game") },
		"level=ERROR": func(echo.Context) error { return errors.New("inner detail") },
		"panic: ":     func(echo.Context) error { panic("inner detail") },
	} {
		var log strings.Builder
		answer := httptest.NewRecorder()
		guarded(slog.New(slog.NewTextHandler(&log, nil)), nil, handler).ServeHTTP(answer, httptest.NewRequest("GET", "/things/1", nil))
		named := strings.Contains(log.String(), "request_id="+answer.Header().Get(requestIDHeader)+" ")
		if !strings.Contains(log.String(), want) || named != (want != "") || strings.Contains(answer.Body.String(), "inner detail") {
			t.Errorf("want %q in the log: %s\nanswer: %s", want, &log, answer.Body)
		}
	}
}

// BenchmarkGuard is what the headers, the deadline, the log and the metrics add to a request.
func BenchmarkGuard(b *testing.B) {
	e := guarded(slog.New(slog.DiscardHandler), metrics.New(nil), succeed)
	request, answer := httptest.NewRequest("GET", "/things/1", nil), httptest.NewRecorder()
	for b.Loop() {
		e.ServeHTTP(answer, request)
	}
}
