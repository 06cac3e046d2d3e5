// Package api serves the REST API and the live socket under /api/v1.
//
// Handlers only translate: every rule and permission check is in a service.
// The OpenAPI description is generated from the handlers' types.
package api

import (
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/platform/fault"
)

const (
	prefix          = "/api/v1"
	descriptionPath = prefix + "/openapi.json"
	bearerScheme    = "bearer"
)

type server struct {
	*app.App
	operations []operation
}

// Mount adds the API to e. Call it before the app runs.
func Mount(e *echo.Echo, a *app.App) {
	operations := listOperations(a)
	for _, op := range operations {
		// Reflecting on the types of all of them would be most of a server's start.
		handler := sync.OnceValue(op.handler)
		e.Add(op.method(), op.echoPath(), func(c echo.Context) error { return handler()(c) })
	}
	description := sync.OnceValues(Description)
	e.Use(allowOtherOrigins(operations))
	e.GET(descriptionPath, func(c echo.Context) error {
		document, err := description()
		if err != nil {
			return err
		}
		return c.JSONBlob(http.StatusOK, document)
	})
	e.GET(prefix+"/live", newSockets(a).serve)
	e.RouteNotFound("/api/*", func(c echo.Context) error { return WriteProblem(c, noRoute(c)) })
}

// Description returns the API's OpenAPI description, as JSON.
func Description() ([]byte, error) {
	return describe(assemble(echo.New(), listOperations(&app.App{})...))
}

func listOperations(a *app.App) []operation {
	s := &server{App: a}
	for _, add := range routeSets {
		add(s)
	}
	return s.operations
}

func config() huma.Config {
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info: &huma.Info{
				Title: "Damiera", Version: "1",
				Description: "Tournaments and matches of Italian, English and international draughts. Ids are opaque strings. " +
					"Objects may gain fields, and enumerations values. Errors are RFC 9457 problem documents " +
					"with a stable code, and a 4xx changes nothing.",
			},
			Servers: []*huma.Server{{URL: prefix}},
			Components: &huma.Components{
				Schemas: huma.NewMapRegistry(schemaPrefix, schemaNamer()),
				SecuritySchemes: map[string]*huma.SecurityScheme{bearerScheme: {
					Type: "http", Scheme: "bearer", Description: "An access token, or an API token.",
				}},
			},
		},
		Formats:       map[string]huma.Format{"application/json": jsonFormat, "json": jsonFormat},
		DefaultFormat: "application/json",
	}
}

// noRoute tells a wrong method from a wrong path.
func noRoute(c echo.Context) error {
	var allowed []string
	for _, method := range []string{
		http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete,
	} {
		if path := routeOf(c, method); path != c.Path() && strings.HasPrefix(path, prefix) {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		return fault.NotFound("page")
	}
	c.Response().Header().Set("Allow", strings.Join(allowed, ", "))
	return &fault.Error{Kind: fault.KindWrongMethod, Code: "method_not_allowed"}
}

// routeOf is the route that the request would have found with another method.
func routeOf(c echo.Context, method string) string {
	probe := c.Echo().NewContext(c.Request(), nil)
	c.Echo().Router().Find(method, c.Request().URL.Path, probe)
	return probe.Path()
}
