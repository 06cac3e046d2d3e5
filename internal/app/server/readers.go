package server

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/web/ui"
)

// shareAmongStrangers has those who read one tournament without a credential share their answers.
func shareAmongStrangers(a *app.App) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request := c.Request()
			reads := request.Method == http.MethodGet || request.Method == http.MethodHead
			if !reads || !ofOneTournament(c.Path()) {
				return next(c)
			}
			if taste, sender := ui.Taste(request); sender == ui.Stranger {
				return a.Readers.Serve(c, taste, next)
			}
			return next(c)
		}
	}
}

func ofOneTournament(route string) bool {
	return strings.HasPrefix(strings.TrimPrefix(strings.TrimPrefix(route, "/api/v1"), ui.EmbedPrefix), "/tournaments/:id")
}

// mayBeSteered reports whether another site may have had a signed-in browser ask for an address, whose text the
// page repeats. Browsers say who asked only over HTTPS; without it, whoever sees an answer's length sees it all.
func mayBeSteered(c echo.Context) bool {
	switch asker := c.Request().Header.Get("Sec-Fetch-Site"); {
	case asker == "same-origin", asker == "none", asker == "" && c.Scheme() == "http":
		return false
	}
	_, err := c.Cookie(accounts.CookieName)
	return err == nil
}
