// Package api serves the REST API and the live socket under /api/v1.
//
// Handlers only translate: every rule and permission check is in a service.
// The OpenAPI description is generated from the handlers' types.
package api

import (
	"encoding/json"
	"net/http"
	"path"
	"reflect"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/fault"
)

const (
	prefix       = "/api/v1"
	bearerScheme = "bearer"
)

type server struct {
	*app.App
	api huma.API
}

var routeSets []func(*server)

// addRoutes is called from an init function with an area's routes.
func addRoutes(add func(*server)) { routeSets = append(routeSets, add) }

// Mount adds the API to e. Call it before the app runs.
func Mount(e *echo.Echo, a *app.App) {
	spec := mountRoutes(e, a).OpenAPI()
	description := sync.OnceValues(func() ([]byte, error) { return describe(spec) })
	e.GET(prefix+"/openapi.json", func(c echo.Context) error {
		document, err := description()
		if err != nil {
			return err
		}
		return c.JSONBlob(http.StatusOK, document)
	})
	e.GET(prefix+"/live", newSockets(a).serve)
	e.RouteNotFound("/api/*", func(c echo.Context) error { return WriteProblem(c, noRoute(e, c)) })
}

// Description returns the API's OpenAPI description, as JSON.
func Description() ([]byte, error) { return describe(mountRoutes(echo.New(), &app.App{}).OpenAPI()) }

func mountRoutes(e *echo.Echo, a *app.App) huma.API {
	s := &server{App: a, api: humaecho.NewV4WithGroup(e, e.Group(prefix), config())}
	for _, add := range routeSets {
		add(s)
	}
	return s.api
}

func config() huma.Config {
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info: &huma.Info{
				Title: "Damiera", Version: "1",
				Description: "Tournaments and matches of Italian and English draughts. Ids are opaque strings. " +
					"Objects may gain fields, and enumerations values. Errors are RFC 9457 problem documents " +
					"with a stable code, and change nothing.",
			},
			Servers: []*huma.Server{{URL: prefix}},
			Components: &huma.Components{
				Schemas: huma.NewMapRegistry("#/components/schemas/", schemaNamer()),
				SecuritySchemes: map[string]*huma.SecurityScheme{bearerScheme: {
					Type: "http", Scheme: "bearer", Description: "An access token, or an API token.",
				}},
			},
		},
		Formats:       map[string]huma.Format{"application/json": jsonFormat, "json": jsonFormat},
		DefaultFormat: "application/json",
	}
}

// schemaNamer names a schema by its type, and by its package too where two types share a name.
func schemaNamer() func(reflect.Type, string) string {
	owners := map[string]reflect.Type{}
	return func(t reflect.Type, hint string) string {
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		name := huma.DefaultSchemaNamer(t, hint)
		if t.Kind() != reflect.Struct {
			return name
		}
		if owner, taken := owners[name]; taken && owner != t {
			pkg := path.Base(t.PkgPath())
			return strings.ToUpper(pkg[:1]) + pkg[1:] + name
		}
		owners[name] = t
		return name
	}
}

// describe writes the OpenAPI description, mended where the generator is too strict.
func describe(spec *huma.OpenAPI) ([]byte, error) {
	generated, err := json.Marshal(spec)
	if err != nil {
		return nil, err
	}
	var document any
	if err := json.Unmarshal(generated, &document); err != nil {
		return nil, err
	}
	walkJSON(document, func(value any) {
		schema, _ := value.(map[string]any)
		if schema["additionalProperties"] == false {
			delete(schema, "additionalProperties") // Objects may gain fields.
		}
		types, _ := schema["type"].([]any)
		values, isEnum := schema["enum"].([]any)
		if len(types) == 2 && types[0] == "array" {
			schema["type"] = "array" // An empty list is [].
		} else if len(types) == 2 && isEnum {
			schema["enum"] = append(values, nil)
		}
	})
	return json.MarshalIndent(document, "", " ")
}

// noRoute tells a wrong method from a wrong path.
func noRoute(e *echo.Echo, c echo.Context) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		probe := e.NewContext(c.Request(), nil)
		e.Router().Find(method, c.Request().URL.Path, probe)
		if probe.Path() != c.Path() && strings.HasPrefix(probe.Path(), prefix) {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		return fault.NotFound("page")
	}
	c.Response().Header().Set("Allow", strings.Join(allowed, ", "))
	return &fault.Error{Kind: fault.KindWrongMethod, Code: "method_not_allowed"}
}
