package api

import (
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"
)

// operation is a route that the framework has yet to be given.
type operation struct {
	route
	register func(huma.API)
}

var echoParameters = strings.NewReplacer("{", ":", "}", "")

func (r route) method() string {
	method, _, _ := strings.Cut(r.at, " ")
	return method
}

func (r route) echoPath() string {
	_, path, _ := strings.Cut(r.at, " ")
	return prefix + echoParameters.Replace(path)
}

// handler is what the framework makes of this operation alone.
func (op operation) handler() (made echo.HandlerFunc) {
	e := echo.New()
	e.OnAddRouteHandler = func(_ string, _ echo.Route, handler echo.HandlerFunc, _ []echo.MiddlewareFunc) { made = handler }
	assemble(e, op)
	return made
}

// assemble has the framework add operations to e, and returns its description of them.
func assemble(e *echo.Echo, operations ...operation) *huma.OpenAPI {
	api := humaecho.NewV4WithGroup(e, e.Group(prefix), config())
	for _, op := range operations {
		op.register(api)
	}
	describeOptions(api.OpenAPI().Components.Schemas)
	fillEnumerations(api.OpenAPI())
	return api.OpenAPI()
}
