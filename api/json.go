package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
)

var jsonFormat = huma.Format{
	Marshal:   func(w io.Writer, value any) error { return json.NewEncoder(w).Encode(value) },
	Unmarshal: unmarshal,
}

// What can be wrong with a body. The framework keeps only an error's text, from which phrases translates.
const (
	notUTF8             = "not UTF-8 at %d:%d"
	holdsNULCharacter   = "a NUL character"
	endsEarly           = "JSON ends at %d:%d"
	unexpectedCharacter = "unexpected %q at %d:%d"
	nestedTooDeep       = "JSON nested too deep"
	numberDoesNotFit    = "the number does not fit in .%s"
)

// unmarshal also refuses the text that neither database stores faithfully. It
// skips the byte order mark that Windows editors write, as RFC 8259 allows.
func unmarshal(data []byte, target any) error {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if !utf8.Valid(data) {
		line, column := placeAfter(data[:bytes.IndexRune(data, utf8.RuneError)])
		return fmt.Errorf(notUTF8, line, column)
	}
	if bytes.Contains(data, []byte(`\u0000`)) && holdsNUL(data) {
		return errors.New(holdsNULCharacter)
	}
	err := json.Unmarshal(data, target)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return syntaxError(data, syntax)
	}
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(misfit.Value, "number") {
		return fmt.Errorf(numberDoesNotFit, jsonPath(misfit.Field))
	}
	return err
}

func syntaxError(data []byte, cause *json.SyntaxError) error {
	switch {
	case strings.HasSuffix(cause.Error(), "exceeded max depth"):
		return errors.New(nestedTooDeep)
	case errors.Is(json.NewDecoder(bytes.NewReader(data)).Decode(new(any)), io.ErrUnexpectedEOF), len(bytes.TrimSpace(data)) == 0:
		line, column := placeAfter(data)
		return fmt.Errorf(endsEarly, line, column)
	}
	at := cause.Offset - 1
	character, _ := utf8.DecodeRune(data[at:])
	line, column := placeAfter(data[:at])
	return fmt.Errorf(unexpectedCharacter, string(character), line, column)
}

// placeAfter is the line and column, from 1, of the character that follows text.
func placeAfter(text []byte) (line, column int) {
	return bytes.Count(text, []byte("\n")) + 1, utf8.RuneCount(text[bytes.LastIndexByte(text, '\n')+1:]) + 1
}

// jsonPath drops from the decoder's path the names of embedded structs, which alone have capitals.
func jsonPath(path string) string {
	steps := slices.DeleteFunc(strings.Split(path, "."), func(step string) bool { return step != strings.ToLower(step) })
	return strings.Join(steps, ".")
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
