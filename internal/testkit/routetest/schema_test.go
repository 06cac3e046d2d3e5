package routetest

import (
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
)

// description is as much of OpenAPI as it takes to make requests.
type description struct {
	Paths map[string]map[string]struct {
		Parameters  []struct{ Name, In string }
		RequestBody struct {
			Content map[string]struct{ Schema *schema }
		}
	}
	Components struct{ Schemas map[string]*schema }
}

type schema struct {
	Ref        string `json:"$ref"`
	Type       any
	Format     string
	Enum       []any
	Required   []string
	Properties map[string]*schema
	Items      *schema
}

var pathParameter = regexp.MustCompile(`:(\w+)`)

func (d description) complete(r *route) {
	if !r.isAPI() {
		return
	}
	operation := d.Paths[pathParameter.ReplaceAllString(r.path[len(apiPrefix):], "{$1}")][strings.ToLower(r.method)]
	for mediaType, content := range operation.RequestBody.Content {
		if r.takesFile = mediaType != "application/json"; !r.takesFile {
			r.body = d.resolve(content.Schema)
		}
	}
	for _, parameter := range operation.Parameters {
		if parameter.In == "query" {
			r.parameters = append(r.parameters, parameter.Name)
		}
	}
}

func (d description) resolve(s *schema) *schema {
	if s == nil {
		return nil
	}
	if s.Ref != "" {
		s = d.Components.Schemas[path.Base(s.Ref)]
	}
	for name, property := range s.Properties {
		s.Properties[name] = d.resolve(property)
	}
	s.Items = d.resolve(s.Items)
	return s
}

func (s *schema) kind() any {
	if kinds, nullable := s.Type.([]any); nullable {
		return kinds[0]
	}
	return s.Type
}

// sample is the least value that the schema accepts.
func (s *schema) sample() any {
	switch kind := s.kind(); {
	case len(s.Enum) > 0:
		return s.Enum[0]
	case s.Format == "date-time":
		return "2030-03-02T18:00:00Z"
	case kind == "object":
		object := map[string]any{}
		for _, name := range s.Required {
			object[name] = s.Properties[name].sample()
		}
		return object
	case kind == "array":
		return []any{s.Items.sample()}
	case kind == "boolean":
		return true
	case kind == "string":
		return "sample"
	}
	return 1
}

// extremes are values like valid, each with one part, at any depth, pushed as far as its type goes.
func (s *schema) extremes(valid any) (all []any) {
	switch s.kind() {
	case "object":
		object, _ := valid.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			property, value := s.Properties[name], object[name]
			if value == nil {
				value = property.sample()
			}
			for _, extreme := range property.extremes(value) {
				changed := map[string]any{}
				maps.Copy(changed, object)
				changed[name] = extreme
				all = append(all, changed)
			}
		}
	case "array":
		for _, extreme := range s.Items.extremes(s.Items.sample()) {
			all = append(all, []any{extreme})
		}
		all = append(all, []any{nil})
	case "string":
		all = []any{"", awkwardText}
		if s.Format == "date-time" {
			all = []any{"0001-01-01T00:00:00Z", "9999-12-31T23:59:59-23:00"}
		}
	case "integer", "number":
		all = []any{-1, int64(math.MaxInt64)}
	}
	return all
}
