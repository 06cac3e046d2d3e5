package apptest

import (
	"bytes"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/damiera/damiera/api"
)

const (
	apiPrefix       = "/api/v1"
	descriptionName = "urn:openapi"
)

// description is the API's OpenAPI description. Its schemas are compiled as they are needed.
type description struct {
	paths map[string]any
	// routes finds the path that describes a request, also to a server in another process.
	routes *echo.Echo

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

var described = sync.OnceValues(func() (*description, error) {
	text, err := api.Description()
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	d := &description{paths: member(document, "paths"), routes: echo.New(), compiler: jsonschema.NewCompiler()}
	for path := range d.paths {
		for method := range member(d.paths, path) {
			d.routes.Add(strings.ToUpper(method), apiPrefix+strings.NewReplacer("{", ":", "}", "").Replace(path), echo.NotFoundHandler)
		}
	}
	d.compiler.AssertFormat()
	return d, d.compiler.AddResource(descriptionName, document)
})

// member is the object at a path in a JSON document, or nil.
func member(value any, path ...string) map[string]any {
	object, _ := value.(map[string]any)
	for _, name := range path {
		object, _ = object[name].(map[string]any)
	}
	return object
}

var pathParameter = regexp.MustCompile(`:(\w+)`)

// CheckAnswer says how an answer differs from what the OpenAPI description promises
// for the request. A request that it does not describe may have any answer.
func (s *Site) CheckAnswer(request *http.Request, status int, header http.Header, body []byte) error {
	if _, measuring := s.T.(*testing.B); measuring {
		return nil
	}
	d, err := described()
	if err != nil {
		return err
	}
	found := d.routes.NewContext(request, nil)
	d.routes.Router().Find(request.Method, request.URL.EscapedPath(), found)
	route, isAPI := strings.CutPrefix(pathParameter.ReplaceAllString(found.Path(), "{$1}"), apiPrefix)
	method, outcome := strings.ToLower(request.Method), strconv.Itoa(status)
	responses := member(d.paths, route, method, "responses")
	if !isAPI || responses == nil {
		return nil
	}
	if status >= http.StatusBadRequest {
		outcome = "default"
	}
	mediaType, _, _ := mime.ParseMediaType(header.Get("Content-Type"))
	switch content := member(responses, outcome, "content"); {
	case responses[outcome] == nil:
		return fmt.Errorf("the status %d is not described", status)
	case content == nil && len(body) == 0:
		return nil
	case content[mediaType] == nil:
		return fmt.Errorf("the media type %q is not described", mediaType)
	case !strings.HasSuffix(mediaType, "json"):
		return nil
	}
	return d.validate(body, "paths", route, method, "responses", outcome, "content", mediaType, "schema")
}

// validate checks JSON against the schema at a path in the description.
func (d *description) validate(body []byte, path ...string) error {
	place := descriptionName + "#"
	for _, name := range path {
		place += "/" + url.PathEscape(strings.ReplaceAll(name, "/", "~1"))
	}
	d.mu.Lock()
	schema, schemaErr := d.compiler.Compile(place)
	d.mu.Unlock()
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err := errors.Join(schemaErr, err); err != nil {
		return err
	}
	return schema.Validate(value)
}
