package api

import (
	"cmp"
	"context"
	"io"
	"mime"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/platform/compression"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/platform/paging"
)

const defaultMaxBody = 64 << 10

// route describes an operation.
type route struct {
	// at is the method and the path under /api/v1, as in "GET /games/{id}".
	at string
	// id names the operation for generated clients, so it never changes.
	id           string
	tag, summary string
	description  string
	// scope, if set, is asked of the caller before the body is read.
	scope auth.Scope
	// visitors lets a visitor past that check.
	visitors bool
	// status is that of success, if it is not 200 (or 204 for nothing).
	status  int
	maxBody int64
	// accepts is the media type of a body that is not JSON. The handler reads it from call.body.
	accepts string
	// sends is the media type of a download.
	sends string
	// shape is the type of what a JSON download holds.
	shape reflect.Type
	// linkedFromPages lets the session's cookie say who reads, since a browser sends no token.
	linkedFromPages bool
	// hidesItself spares the route its gate, because its service gives the gate's refusal.
	hidesItself bool
	// showsCode says that some callers get an invitation's code.
	showsCode bool
	// shortcut may answer a caller who has been admitted, and reports whether it did. If not, the framework does.
	shortcut func(*call) bool
}

func withCode(r route) route {
	r.showsCode = true
	return r
}

// call is the context of a handler, with who is calling.
type call struct {
	context.Context
	actor auth.Actor
	echo  echo.Context
}

type humaContext = huma.Context

// admitted hands the call to its handler. huma.WithValue would copy the request to do so.
type admitted struct {
	humaContext
	call *call
}

func (a admitted) Context() context.Context { return a.call }

func (c *call) client() accounts.Client {
	return accounts.Client{Address: c.echo.RealIP(), UserAgent: c.echo.Request().UserAgent()}
}

// body streams the request of a route that sets accepts.
func (c *call) body() io.Reader { return c.echo.Request().Body }

// Inputs that many routes share.
type (
	noInput struct{}
	byID    struct {
		ID string `path:"id"`
	}
	pageOfID struct {
		ID string `path:"id"`
		paging.Request
	}
	byUsername struct {
		Username string `path:"username"`
	}
	pageOfUsername struct {
		Username string `path:"username"`
		paging.Request
	}
	withBody[B any]   struct{ Body B }
	idWithBody[B any] struct {
		ID   string `path:"id"`
		Body B
	}
)

// handle adds a route that answers with JSON.
func handle[In, Out any](s *server, r route, handler func(*call, *In) (Out, error)) {
	register(s, r, func(c *call, in *In) (*struct{ Body Out }, error) {
		out, err := handler(c, in)
		return &struct{ Body Out }{out}, err
	})
}

// handleEmpty adds a route that answers 204.
func handleEmpty[In any](s *server, r route, handler func(*call, *In) error) {
	register(s, r, func(c *call, in *In) (*struct{}, error) { return nil, handler(c, in) })
}

// download is a file to stream. Refuse the request before returning one: once
// write has begun, an error can only cut the connection.
type download struct {
	filename string
	write    func(io.Writer) error
}

// handleDownload adds a route that answers with a file of the given media type.
func handleDownload[In any](s *server, r route, mediaType string, handler func(*call, *In) (download, error)) {
	r.linkedFromPages = r.scope == ""
	r.sends, _, _ = strings.Cut(mediaType, ";")
	register(s, r, func(c *call, in *In) (*huma.StreamResponse, error) {
		headOnly := c.echo.Request().Method == http.MethodHead
		if headOnly {
			c.Context = limits.Uncounted(c.Context)
		}
		file, err := handler(c, in)
		return &huma.StreamResponse{Body: func(out huma.Context) {
			out.SetHeader("Content-Type", mediaType)
			if file.filename != "" {
				out.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.filename}))
			}
			if headOnly {
				return
			}
			if err := file.write(out.BodyWriter()); err != nil {
				s.Log.Warn("a download was cut short", "route", r.id, "error", err)
				panic(http.ErrAbortHandler)
			}
		}}, err
	})
}

func register[In, Out any](s *server, r route, handler func(*call, *In) (*Out, error)) {
	answer := func(ctx context.Context, in *In) (*Out, error) {
		c := ctx.(*call)
		out, err := handler(c, in)
		if err != nil {
			return nil, problemFor(c.echo, err)
		}
		return out, nil
	}
	s.add(r, func(api huma.API, op huma.Operation) { huma.Register(api, op, answer) })
}

func (s *server) add(r route, register func(huma.API, huma.Operation)) {
	s.operations = append(s.operations, operation{r, func(api huma.API) {
		register(api, s.spellOut(r, api.OpenAPI().Components.Schemas))
	}})
}

// spellOut says a route as the framework wants it.
func (s *server) spellOut(r route, schemas huma.Registry) huma.Operation {
	method, path, _ := strings.Cut(r.at, " ")
	problem := schemas.Schema(reflect.TypeFor[fault.Problem](), true, "")
	r.maxBody = cmp.Or(r.maxBody, defaultMaxBody)
	op := huma.Operation{
		Method: method, Path: path, OperationID: r.id, Tags: []string{r.tag}, Summary: r.summary,
		Description: r.description, DefaultStatus: r.status, MaxBodyBytes: r.maxBody,
		Middlewares: huma.Middlewares{s.admit(r)},
		Responses: map[string]*huma.Response{"default": {
			Description: "A refusal", Content: map[string]*huma.MediaType{"application/problem+json": {Schema: problem}},
		}},
	}
	if r.scope != "" {
		op.Security = []map[string][]string{{bearerScheme: {string(r.scope)}}}
	}
	if r.takesKey() {
		op.Parameters = []*huma.Param{idempotencyParameter}
	}
	if r.accepts != "" {
		op.RequestBody = &huma.RequestBody{Content: map[string]*huma.MediaType{r.accepts: {Schema: &huma.Schema{Type: "string"}}}}
	}
	if r.sends != "" {
		file := &huma.Schema{Type: huma.TypeString}
		if r.shape != nil {
			file = schemas.Schema(r.shape, true, r.id)
		} else if r.sends == "application/json" {
			file.Type = huma.TypeObject
		}
		op.Responses["200"] = &huma.Response{Description: "The file", Content: map[string]*huma.MediaType{r.sends: {Schema: file}}}
	}
	return op
}

// admit finds out who is calling. On a public route, a bad token is as good as none.
func (s *server) admit(r route) func(huma.Context, func(huma.Context)) {
	_, path, _ := strings.Cut(r.at, " ")
	gate := app.GateFor(path)
	return func(ctx huma.Context, next func(huma.Context)) {
		e := humaecho.UnwrapV4(ctx)
		request := e.Request()
		c := &call{Context: request.Context(), echo: e}
		var err error
		if token, given := bearerToken(request); given {
			c.actor, err = s.Accounts.Authenticate(c, token)
		} else if r.linkedFromPages {
			c.actor, err = cookieActor(s.App, request)
		}
		if r.scope != "" {
			if err == nil && r.visitors {
				err = c.actor.RequireOrVisitor(r.scope)
			} else if err == nil {
				err = c.actor.Require(r.scope)
			}
			if err != nil {
				_ = WriteProblem(e, err) // The caller has gone.
				return
			}
		}
		e.Response().Header().Set("Cache-Control", "no-store")
		// What only some may read can hold a secret beside text that others wrote.
		if r.scope != "" || r.showsCode && c.actor.Known() {
			compression.Forgo(e)
		}
		if r.accepts != "" {
			request.Body = http.MaxBytesReader(e.Response(), request.Body, r.maxBody)
		} else {
			// Whatever curl calls it, the body is JSON.
			request.Header.Set("Content-Type", "application/json")
		}
		// The gate comes after the receipt, so that a repeated deletion gets the first one's answer.
		act := func() {
			if gate != nil && !r.hidesItself {
				if err := s.Pass(c, gate, c.actor, ctx.Param(gate.Parameter), e.Response().Header()); err != nil {
					_ = WriteProblem(e, err) // The caller has gone.
					return
				}
			}
			if r.shortcut == nil || !r.shortcut(c) {
				next(admitted{ctx, c})
			}
		}
		if request.Header[idempotencyHeader] == nil || !r.takesKey() {
			act()
		} else if err := s.actOnce(c, r, act); err != nil {
			_ = WriteProblem(e, err) // The caller has gone.
		}
	}
}

func bearerToken(request *http.Request) (token string, given bool) {
	scheme, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// cookieActor is whoever has the request's session cookie. One that is no longer good makes a stranger.
func cookieActor(a *app.App, request *http.Request) (auth.Actor, error) {
	cookie, err := request.Cookie(accounts.CookieName)
	if err != nil {
		return auth.Actor{}, nil
	}
	actor, err := a.Accounts.AuthenticateCookie(request.Context(), cookie.Value)
	if fault.Is(err, "unauthenticated") {
		err = nil
	}
	return actor, err
}

// pageOf cuts a page from a list that a service returns whole.
func pageOf[T any](page paging.Request) func([]T, error) (paging.List[T], error) {
	return func(all []T, err error) (paging.List[T], error) {
		if err != nil {
			return paging.List[T]{}, err
		}
		return paging.Slice(page, all)
	}
}
