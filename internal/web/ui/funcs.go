package ui

import (
	"errors"
	"fmt"
	"html/template"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// unshownRefusal is the message of a refusal that no field has shown.
func (v *Visit) unshownRefusal() string {
	if v.Refusal == nil || v.rendering.refusalShown {
		return ""
	}
	return Sentence(v.Refusal.Message(v.Lang))
}

// under reports whether the page is at or below one of the paths.
func (v *Visit) under(paths ...string) bool {
	for _, path := range paths {
		if strings.HasPrefix(v.Request().URL.Path+"/", path+"/") {
			return true
		}
	}
	return false
}

// withQuery is this page's address with name, value pairs changed in its query.
// An empty value removes the name.
func (v *Visit) withQuery(pairs ...any) string {
	address, err := url.Parse(v.Here())
	if err != nil {
		return "/"
	}
	query := address.Query()
	for _, pair := range Options(pairs...) {
		query.Set(pair.Value, pair.Label)
		if pair.Label == "" {
			query.Del(pair.Value)
		}
	}
	address.RawQuery = query.Encode()
	return address.String()
}

// Decimal writes a number with no trailing zeros, and the language's own point.
func (v *Visit) Decimal(number float64) string {
	return v.Lang.Decimal(strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(number, 'f', 2, 64), "0"), "."))
}

func icon(name string) template.HTML {
	const markup = `<svg class="icon" aria-hidden="true"><use href="%s#%s"/></svg>`
	return template.HTML(fmt.Sprintf(markup, AssetPath("img/icons.svg"), template.HTMLEscapeString(name)))
}

// Sentence gives text a capital.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Dict makes a map from name, value pairs, to pass several values to a partial.
func Dict(pairs ...any) (map[string]any, error) {
	if len(pairs)%2 != 0 {
		return nil, errors.New("a name has no value")
	}
	values := make(map[string]any, len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		values[fmt.Sprint(pairs[i])] = pairs[i+1]
	}
	return values, nil
}

// Indirect is what a pointer points to, nil for a nil one, and else value itself.
func Indirect(value any) any {
	pointer := reflect.ValueOf(value)
	if pointer.Kind() != reflect.Pointer {
		return value
	}
	if pointer.IsNil() {
		return nil
	}
	return pointer.Elem().Interface()
}
