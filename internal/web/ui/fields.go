package ui

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/platform/crowd"
	"github.com/damiera/damiera/internal/platform/fault"
)

// Hidden fields that say which page a form was on, and which of its forms it is.
const (
	pageField = "_page"
	formField = "_form"
)

// field is what the "input", "textarea", "select", "checkbox" and "choices"
// partials draw.
type field struct {
	ID, Name, Label, Type, Hint, Error string
	Values                             []string
	Options                            []Option
	Attributes                         template.HTMLAttr
}

// Option is one choice of a field.
type Option struct{ Value, Label string }

// Value is what the field holds.
func (f field) Value() string {
	if len(f.Values) == 0 {
		return ""
	}
	return f.Values[0]
}

// Has reports whether an option is chosen.
func (f field) Has(value string) bool { return slices.Contains(f.Values, value) }

// beginForm writes a form's hidden fields. A page with several forms names
// them, so that only the one that was sent shows its typed values and its error.
func (v *Visit) beginForm(name ...any) template.HTML {
	token, onceValue := v.maskedToken(), v.onceValue()
	if v.redraws() {
		// The script fills both in. They would make every form a change.
		v.Response().Header().Set(tokenHeader, token)
		token, onceValue = "", ""
	}
	// Neither a live update nor the browser's memory of a form may change this one.
	once := fmt.Sprintf(`<input type="hidden" name="%s" value="%s" autocomplete="off" data-keep>`, onceField, onceValue)
	return v.formFields(token, fmt.Sprint(name...)) + template.HTML(once)
}

// beginHarmlessForm is beginForm for a route that is Harmless. It writes nothing of one reader into a page that others may get.
func (v *Visit) beginHarmlessForm(name string) template.HTML {
	if crowd.MayShare(v.Context) {
		return v.formFields(sharedToken, name)
	}
	return v.beginForm(name)
}

func (v *Visit) formFields(token, form string) template.HTML {
	const hidden = `<input type="hidden" name="%s" value="%s">`
	v.rendering.form = form
	markup := fmt.Sprintf(hidden, csrfField, token) + fmt.Sprintf(hidden, pageField, template.HTMLEscapeString(v.Here()))
	if form != "" {
		markup += fmt.Sprintf(hidden, formField, template.HTMLEscapeString(form))
	}
	return template.HTML(markup)
}

// seen writes the hidden field by which a form names what its reader is looking
// at. A form that comes back for any cause but a conflict still names what it did.
func (v *Visit) seen(name string, present any) template.HTML {
	value := fmt.Sprint(present)
	sentBack := v.Posted() && v.Form.Raw(formField) == v.rendering.form && v.Form.Values.Has(name)
	if sentBack && (v.Refusal == nil || v.Refusal.Kind != fault.KindConflict) {
		value = v.Form.Raw(name)
	}
	return template.HTML(fmt.Sprintf(`<input type="hidden" name="%s" value="%s">`, name, template.HTMLEscapeString(value)))
}

// field describes an input. Its settings are name, value pairs: "type", "hint",
// "value" (what it holds until something is typed), "options", "id", "fault" (the
// name by which services know it, if that differs), or any HTML attribute.
func (v *Visit) field(name, label string, settings ...any) (field, error) {
	pairs, err := Dict(settings...)
	if err != nil {
		return field{}, err
	}
	take := func(key, fallback string) string {
		value, given := pairs[key]
		delete(pairs, key)
		if !given {
			return fallback
		}
		return fmt.Sprint(value)
	}
	f := field{Name: name, Label: label, Type: take("type", "text"), Hint: take("hint", "")}
	f.ID = take("id", strings.TrimPrefix(v.rendering.form+"-"+name, "-"))
	f.Values = v.fieldValues(pairs["value"])
	f.Options, _ = pairs["options"].([]Option)
	delete(pairs, "value")
	delete(pairs, "options")

	known := take("fault", name)
	if v.Refusal != nil && v.Form.Raw(formField) == v.rendering.form {
		f.Values = v.Form.List(name)
		// A service calls the "wins" of a nested object "rules.wins".
		if !v.rendering.refusalShown && strings.HasSuffix("."+v.Refusal.Field, "."+known) {
			f.Error, v.rendering.refusalShown = Sentence(v.Refusal.Message(v.Lang)), true
			pairs["aria-invalid"], pairs["autofocus"] = "true", true
		}
	}
	if f.Type == "password" {
		f.Values = nil
	}
	if f.Error != "" || f.Hint != "" {
		pairs["aria-describedby"] = f.ID + "-notes"
	}
	f.Attributes = attributes(pairs)
	return f, nil
}

func (v *Visit) fieldValues(value any) []string {
	switch value := Indirect(value).(type) {
	case nil:
		return nil
	case []string:
		return value
	case bool:
		if value {
			return []string{"on"}
		}
		return nil
	case time.Time:
		if value.IsZero() {
			return nil
		}
		return []string{value.In(v.Zone()).Format(momentLayout)}
	default:
		return []string{fmt.Sprint(value)}
	}
}

// attributes writes HTML attributes whose names come from a template.
func attributes(pairs map[string]any) template.HTMLAttr {
	var written []string
	for name, value := range pairs {
		switch value {
		case false:
		case true:
			written = append(written, name)
		default:
			written = append(written, name+`="`+template.HTMLEscapeString(fmt.Sprint(value))+`"`)
		}
	}
	slices.Sort(written)
	return template.HTMLAttr(strings.Join(written, " "))
}

// Options makes choices from value, label pairs.
func Options(pairs ...any) []Option {
	var choices []Option
	for i := 0; i+1 < len(pairs); i += 2 {
		choices = append(choices, Option{fmt.Sprint(pairs[i]), fmt.Sprint(pairs[i+1])})
	}
	return choices
}

// OptionsOf makes choices labelled by the translations PREFIX+value.
func (v *Visit) OptionsOf(prefix string, values ...string) []Option {
	choices := make([]Option, len(values))
	for i, value := range values {
		choices[i] = Option{value, v.T(prefix + value)}
	}
	return choices
}
