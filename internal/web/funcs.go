package web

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

	"github.com/damiera/damiera/internal/platform/i18n"
)

func init() {
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"t":         v.t,
			"messages":  func(prefix string) map[string]string { return v.lang.Messages(prefix) },
			"language":  func() string { return v.lang.Tag() },
			"theme":     v.theme,
			"content":   func() template.HTML { return v.drawing.content },
			"slot":      v.slot,
			"flash":     v.takeFlash,
			"refusal":   v.unshownRefusal,
			"here":      v.here,
			"under":     v.under,
			"query":     func(name string) string { return v.QueryParam(name) },
			"withQuery": v.withQuery,
			"decimal":   v.decimal,
			"asset":     assetPath,
			"icon":      icon,
			"sentence":  sentence,
			"dict":      dict,
			"list":      func(items ...any) []any { return items },
			"add":       func(a, b int) int { return a + b },
			"deref":     indirect,
			"join":      strings.Join,
		}
	})
}

// unshownRefusal is the message of a refusal that no field has shown.
func (v *visit) unshownRefusal() string {
	if v.refusal == nil || v.drawing.refusalShown {
		return ""
	}
	return sentence(v.refusal.Message(v.lang))
}

// under reports whether the page is at or below one of the paths.
func (v *visit) under(paths ...string) bool {
	for _, path := range paths {
		if strings.HasPrefix(v.Request().URL.Path+"/", path+"/") {
			return true
		}
	}
	return false
}

// withQuery is this page's address with name, value pairs changed in its query.
// An empty value removes the name.
func (v *visit) withQuery(pairs ...any) string {
	address, err := url.Parse(v.here())
	if err != nil {
		return "/"
	}
	query := address.Query()
	for _, pair := range options(pairs...) {
		query.Set(pair.Value, pair.Label)
		if pair.Label == "" {
			query.Del(pair.Value)
		}
	}
	address.RawQuery = query.Encode()
	return address.String()
}

// decimal writes a number with no trailing zeros, and the language's own point.
func (v *visit) decimal(number float64) string {
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(number, 'f', 2, 64), "0"), ".")
	if v.lang == i18n.Italian {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

func icon(name string) template.HTML {
	const markup = `<svg class="icon" aria-hidden="true"><use href="%s#%s"/></svg>`
	return template.HTML(fmt.Sprintf(markup, assetPath("img/icons.svg"), template.HTMLEscapeString(name)))
}

// sentence gives text a capital.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// dict makes a map from name, value pairs, to pass several values to a partial.
func dict(pairs ...any) (map[string]any, error) {
	if len(pairs)%2 != 0 {
		return nil, errors.New("a name has no value")
	}
	values := make(map[string]any, len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		values[fmt.Sprint(pairs[i])] = pairs[i+1]
	}
	return values, nil
}

// indirect is what a pointer points to, nil for a nil one, and else value itself.
func indirect(value any) any {
	pointer := reflect.ValueOf(value)
	if pointer.Kind() != reflect.Pointer {
		return value
	}
	if pointer.IsNil() {
		return nil
	}
	return pointer.Elem().Interface()
}
