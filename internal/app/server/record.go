package server

import (
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/fault"
)

// slowRequest is how long a successful request may take without being logged.
const slowRequest = time.Second

var knownMethods = []string{
	http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodHead, http.MethodOptions,
}

// exchange is what is known of a request once it has been answered.
type exchange struct {
	id      string
	began   time.Time
	failure *fault.Error
	cutBy   error
}

// record counts and logs a request. It names the route and never the address,
// whose path and query may hold a secret.
func (g *guard) record(c echo.Context, seen *exchange) {
	took, status, method := time.Since(seen.began), c.Response().Status, c.Request().Method
	if !slices.Contains(knownMethods, method) {
		method = "OTHER"
	}
	g.Metrics.Request(method, c.Path(), status, took)

	level, ctx := seen.level(status, took), c.Request().Context()
	if !g.Log.Enabled(ctx, level) {
		return
	}
	facts := []slog.Attr{
		slog.String("request_id", seen.id), slog.String("method", method), slog.String("route", c.Path()),
		slog.Int("status", status), slog.Float64("ms", float64(took.Microseconds())/1000), slog.String("client", c.RealIP()),
	}
	if seen.failure != nil {
		facts = append(facts, slog.String("code", seen.failure.Code))
	}
	if seen.cutBy != nil {
		facts = append(facts, slog.Any("error", seen.cutBy))
	} else if seen.failure != nil && seen.failure.Cause != nil && status >= http.StatusInternalServerError {
		facts = append(facts, slog.Any("error", seen.failure.Cause))
	}
	g.Log.LogAttrs(ctx, level, "request", facts...)
}

func (seen *exchange) level(status int, took time.Duration) slog.Level {
	switch {
	case status == http.StatusInternalServerError, seen.failure != nil && seen.failure.Kind == fault.KindInternal:
		return slog.LevelError
	case seen.cutBy != nil:
		return slog.LevelWarn
	case status >= http.StatusBadRequest, took >= slowRequest:
		return slog.LevelInfo
	}
	return slog.LevelDebug
}
