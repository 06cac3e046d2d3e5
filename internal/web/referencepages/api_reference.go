package referencepages

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/damiera/damiera/api"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
)

func showAPIRoutes(v *ui.Visit) error {
	reference, err := apiReference()
	if err != nil {
		return err
	}
	return v.Render("api_routes", reference)
}

func showAPIObject(v *ui.Visit) error {
	reference, err := apiReference()
	if err != nil {
		return err
	}
	name := v.Param("object")
	schema := reference.Components.Schemas[name]
	if schema == nil {
		return fault.NotFound("page")
	}
	return v.Render("api_object", map[string]any{"Name": name, "Schema": schema})
}

// apiSchema is the part of a JSON Schema that the reference shows.
type apiSchema struct {
	Ref         string `json:"$ref"`
	Type        any
	Format      string
	Description string
	Enum        []any
	Items       *apiSchema
	OneOf       []*apiSchema
	Values      *apiSchema `json:"additionalProperties"`
	Properties  map[string]*apiSchema
	Required    []string
}

// Object names the object that the schema is, or is a collection of; else "".
func (s *apiSchema) Object() string {
	if s.OneOf != nil {
		return s.OneOf[0].Object()
	}
	if inner := cmp.Or(s.Items, s.Values); inner != nil {
		return inner.Object()
	}
	return strings.TrimPrefix(path.Base(s.Ref), ".")
}

// Label describes the schema's type in a few words.
func (s *apiSchema) Label() string {
	switch {
	case s.Ref != "":
		return s.Object()
	case s.OneOf != nil:
		return s.OneOf[0].Label() + " | " + s.OneOf[1].Label()
	case s.Items != nil:
		return "list of " + s.Items.Label()
	case s.Values != nil:
		return "map of " + s.Values.Label()
	case s.Format == "date-time":
		return "time"
	}
	alternatives, several := s.Type.([]any)
	if s.Enum != nil {
		alternatives = s.Enum
	} else if !several {
		alternatives = []any{cmp.Or(s.Type, "any")}
	}
	words := make([]string, len(alternatives))
	for i, alternative := range alternatives {
		words[i] = fmt.Sprint(cmp.Or(alternative, "null"))
	}
	return strings.Join(words, " | ")
}

// Needs reports whether a property is always present.
func (s *apiSchema) Needs(property string) bool { return slices.Contains(s.Required, property) }

type apiBody struct {
	Content map[string]struct{ Schema *apiSchema }
}

type apiOperation struct {
	Method, Path         string
	OperationID          string
	Summary, Description string
	Tags                 []string
	Security             []map[string][]string
	Parameters           []struct {
		Name, In, Description string
		Schema                *apiSchema
	}
	RequestBody *apiBody
	Responses   map[string]apiBody
}

type apiPage struct {
	Info       struct{ Description string }
	Paths      map[string]map[string]apiOperation
	Components struct{ Schemas map[string]*apiSchema }
	// Sections are the operations by tag.
	Sections map[string][]apiOperation
}

var apiReference = sync.OnceValues(func() (*apiPage, error) {
	description, err := api.Description()
	if err != nil {
		return nil, err
	}
	page := &apiPage{Sections: map[string][]apiOperation{}}
	if err := json.Unmarshal(description, page); err != nil {
		return nil, err
	}
	for _, address := range slices.Sorted(maps.Keys(page.Paths)) {
		for _, method := range []string{"get", "post", "put", "patch", "delete"} {
			if operation, exists := page.Paths[address][method]; exists {
				operation.Method, operation.Path = strings.ToUpper(method), address
				page.Sections[operation.Tags[0]] = append(page.Sections[operation.Tags[0]], operation)
			}
		}
	}
	return page, nil
})
