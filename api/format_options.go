package api

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/damiera/damiera/tournament"
)

// describeOptions spells out the options that formats keep in tournament.OptionValues.
// While no format has any, the field is neither described nor accepted.
func describeOptions(registry huma.Registry) {
	options := optionsSchema()
	for name, schema := range registry.Map() {
		field, found := registry.TypeFromRef(schemaPrefix + name).FieldByName("Options")
		if !found || field.Type != reflect.TypeFor[tournament.OptionValues]() {
			continue
		}
		if schema.Properties["options"] = options; len(options.Properties) == 0 {
			delete(schema.Properties, "options")
		}
		schema.PrecomputeMessages()
	}
}

// optionsSchema gives only the types. Two formats may bound one key differently, and each checks its own.
func optionsSchema() *huma.Schema {
	types := map[tournament.OptionKind]string{
		tournament.Integer: huma.TypeInteger, tournament.Decimal: huma.TypeNumber,
		tournament.Switch: huma.TypeBoolean, tournament.Choice: huma.TypeString,
	}
	schema := &huma.Schema{
		Type: huma.TypeObject, Description: "The options that only some formats have.",
		Properties: map[string]*huma.Schema{}, AdditionalProperties: false,
	}
	for _, format := range tournament.Formats() {
		for _, option := range format.Options() {
			if key, held := option.Key(); held {
				schema.Properties[key] = &huma.Schema{Type: types[option.Kind]}
			}
		}
	}
	return schema
}
