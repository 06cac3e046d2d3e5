package api

import (
	"encoding/json"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

const schemaPrefix = "#/components/schemas/"

type jsonObject = map[string]any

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

// describe writes the OpenAPI description, mended where the generator does not say what is sent.
func describe(spec *huma.OpenAPI) ([]byte, error) {
	generated, err := json.Marshal(spec)
	if err != nil {
		return nil, err
	}
	var document jsonObject
	if err := json.Unmarshal(spellOutVariants(generated), &document); err != nil {
		return nil, err
	}
	walkJSON(document, func(value any) {
		schema, _ := value.(jsonObject)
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
	for name, schema := range document["components"].(jsonObject)["schemas"].(jsonObject) {
		properties, _ := schema.(jsonObject)["properties"].(jsonObject)
		allowNulls(properties, spec.Components.Schemas.TypeFromRef(schemaPrefix+name))
	}
	return json.MarshalIndent(document, "", " ")
}

// allowNulls lets a pointer to a struct be null, unless it is left out when nil or tagged nullable:"false".
// The generator does so for other pointers only. The tag items:"nullable" does the same for those of a list.
func allowNulls(properties jsonObject, of reflect.Type) {
	for _, field := range reflect.VisibleFields(of) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		property, _ := properties[name].(jsonObject)
		sentAsNull := field.Type.Kind() == reflect.Pointer && !strings.Contains(options, "omit")
		if field.Tag.Get("items") == "nullable" {
			property, sentAsNull = property["items"].(jsonObject), true
		}
		if property["$ref"] != nil && sentAsNull && field.Tag.Get("nullable") != "false" {
			property["oneOf"] = []jsonObject{{"$ref": property["$ref"]}, {"type": "null"}}
			delete(property, "$ref")
		}
	}
}
