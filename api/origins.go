package api

import (
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/damiera/damiera/internal/people/accounts"
)

const preflightSeconds = 24 * 60 * 60

// allowOtherOrigins lets any site's scripts read what a stranger may. A request
// with a credential gets no such leave, since its answer may depend on who asked.
func allowOtherOrigins(operations []operation) echo.MiddlewareFunc {
	public := map[string]bool{descriptionPath: true}
	for _, op := range operations {
		if op.method() == http.MethodGet && op.scope == "" {
			public[op.echoPath()] = true
		}
	}
	return middleware.CORSWithConfig(middleware.CORSConfig{
		Skipper:       func(c echo.Context) bool { return !public[pathRead(c)] || hasCredential(c.Request()) },
		AllowOrigins:  []string{"*"},
		AllowMethods:  []string{http.MethodGet, http.MethodHead},
		AllowHeaders:  []string{"Accept-Language", "Cache-Control", "Content-Type", "If-None-Match"},
		ExposeHeaders: []string{"Content-Disposition", "ETag", "Retry-After", "X-Request-Id"},
		MaxAge:        preflightSeconds,
	})
}

// pathRead is the route that a request reads, or that its preflight asks to read. It is empty for a write.
func pathRead(c echo.Context) string {
	reads := func(method string) bool { return method == http.MethodGet || method == http.MethodHead }
	switch request := c.Request(); {
	case reads(request.Method):
		return c.Path()
	case request.Method == http.MethodOptions && reads(request.Header.Get(echo.HeaderAccessControlRequestMethod)):
		return routeOf(c, http.MethodGet)
	}
	return ""
}

func hasCredential(request *http.Request) bool {
	cookie, err := request.Cookie(accounts.CookieName)
	return request.Header.Get("Authorization") != "" || err == nil && cookie.Value != ""
}
