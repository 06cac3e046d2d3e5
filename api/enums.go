package api

import (
	"fmt"

	"github.com/danielgtaylor/huma/v2"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/tournament"
)

// enumerations are the lists that a registry keeps. A field takes one with a tag such as enum:"$variants".
var enumerations = map[string]func() []string{
	"$variants": engine.VariantNames,
	"$formats": func() (names []string) {
		for _, format := range tournament.Formats() {
			names = append(names, string(format))
		}
		return names
	},
}

// fillEnumerations is called once the routes are added. Requests are validated against the schemas that it changes.
func fillEnumerations(spec *huma.OpenAPI) {
	for _, schema := range spec.Components.Schemas.Map() {
		for _, property := range schema.Properties {
			fillEnumeration(property)
		}
	}
	for _, path := range spec.Paths {
		for _, op := range []*huma.Operation{path.Get, path.Post, path.Put, path.Patch, path.Delete} {
			if op != nil {
				for _, parameter := range op.Parameters {
					fillEnumeration(parameter.Schema)
				}
			}
		}
	}
}

func fillEnumeration(schema *huma.Schema) {
	if schema.Items != nil {
		schema = schema.Items
	}
	if len(schema.Enum) != 1 {
		return
	}
	if list := enumerations[fmt.Sprint(schema.Enum[0])]; list != nil {
		schema.Enum = nil
		for _, name := range list() {
			schema.Enum = append(schema.Enum, name)
		}
		schema.PrecomputeMessages()
	}
}
