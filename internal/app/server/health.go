package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/app"
)

func mountHealth(e *echo.Echo, a *app.App) {
	answer := func(c echo.Context, status int, text string) error {
		c.Response().Header().Set("Cache-Control", "no-store")
		return c.String(status, text+"\n")
	}
	// Restarting would not mend the database, so being alive does not depend on it.
	e.GET("/healthz", func(c echo.Context) error { return answer(c, http.StatusOK, "ok") })
	e.GET("/readyz", func(c echo.Context) error {
		if a.Stopping.Load() {
			return answer(c, http.StatusServiceUnavailable, "the server is stopping")
		}
		// While the heartbeat is recent this costs no query.
		if _, err := a.DB.Now(c.Request().Context()); err != nil {
			return answer(c, http.StatusServiceUnavailable, "the database cannot be written")
		}
		return answer(c, http.StatusOK, "ok")
	})
}
