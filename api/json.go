package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
)

var jsonFormat = huma.Format{
	Marshal:   func(w io.Writer, value any) error { return json.NewEncoder(w).Encode(value) },
	Unmarshal: unmarshal,
}

// unmarshal also refuses the text that neither database stores faithfully.
func unmarshal(data []byte, target any) error {
	if !utf8.Valid(data) {
		return errors.New("the body is not valid UTF-8")
	}
	if bytes.Contains(data, []byte(`\u0000`)) && holdsNUL(data) {
		return errors.New("the body holds a NUL character")
	}
	return json.Unmarshal(data, target)
}

func holdsNUL(data []byte) (found bool) {
	var document any
	if json.Unmarshal(data, &document) != nil {
		return false
	}
	walkJSON(document, func(value any) {
		text, _ := value.(string)
		found = found || strings.ContainsRune(text, 0)
	})
	return found
}

// walkJSON visits every value and key of a decoded document.
func walkJSON(value any, visit func(any)) {
	visit(value)
	switch container := value.(type) {
	case []any:
		for _, item := range container {
			walkJSON(item, visit)
		}
	case map[string]any:
		for key, item := range container {
			visit(key)
			walkJSON(item, visit)
		}
	}
}
