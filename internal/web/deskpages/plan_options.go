package deskpages

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// widgets are the partials that draw options, in the order in which they stand in the form.
var widgets = []string{"input", "choices", "checkbox", "select"}

// opposites are the switches that the form asks the other way round, and under what name.
var opposites = map[string]string{"single_final": "second_final"}

const inputsInARow = 2

// optionField asks for an option. Formats whose options have one name share its field.
type optionField struct {
	Name, Label, Hint, Widget, InputMode string
	Value                                any
	Choices                              []ui.Option
	formats                              formatList
}

// optionRow is fields that show together.
type optionRow struct {
	Widget  string
	Formats formatList
	Fields  []optionField
}

// optionRows lays out the common or the rare options of every format.
func optionRows(v *ui.Visit, plan events.Plan, rare bool) []optionRow {
	var fields []optionField
	values, seen := planValues(plan), map[string]bool{}
	for _, format := range tournament.Formats() {
		for _, o := range format.Options() {
			if !seen[o.Name] && o.Rare == rare {
				fields = append(fields, newOptionField(v, o, values))
			}
			seen[o.Name] = true
		}
	}
	slices.SortStableFunc(fields, func(a, b optionField) int { return slices.Index(widgets, a.Widget) - slices.Index(widgets, b.Widget) })
	var rows []optionRow
	for _, f := range fields {
		if len(rows) == 0 || !rows[len(rows)-1].takes(f) {
			rows = append(rows, optionRow{Widget: f.Widget, Formats: f.formats})
		}
		last := &rows[len(rows)-1]
		last.Fields = append(last.Fields, f)
	}
	return rows
}

func (r optionRow) takes(f optionField) bool {
	return r.Widget == "input" && f.Widget == r.Widget && len(r.Fields) < inputsInARow && slices.Equal(r.Formats, f.formats)
}

func newOptionField(v *ui.Visit, o tournament.Option, values map[string]any) optionField {
	f := optionField{
		Name: optionFieldName(o), Widget: "input", Value: valueAt(values, o.Name),
		formats: formatsWithOption(func(other tournament.Option) bool { return other.Name == o.Name }),
	}
	if opposite, reversed := opposites[o.Name]; reversed {
		o.Name, f.Value = opposite, f.Value != true
	}
	f.Label, f.Hint = eventpages.OptionLabel(v, o), v.TextOr("plan."+o.Name+".hint", "")
	if number, given := f.Value.(float64); given {
		f.Value = strconv.FormatFloat(number, 'f', -1, 64)
	}
	f.Value = cmp.Or[any](f.Value, o.Suggested)
	switch {
	case o.Kind == tournament.Switch:
		f.Widget = "checkbox"
	case o.Kind == tournament.Choice:
		f.Widget = "select"
	case o.Kind == tournament.Decimal:
		f.InputMode = "decimal"
	case v.Lang.Has("plan." + o.Name + "." + strconv.Itoa(o.Min)):
		// Numbers that have names are chosen, not typed.
		f.Widget, o.Choices = "choices", nil
		for number := o.Min; number <= o.Max; number++ {
			o.Choices = append(o.Choices, strconv.Itoa(number))
		}
	default:
		f.InputMode = "numeric"
	}
	for _, choice := range o.Choices {
		f.Choices = append(f.Choices, ui.Option{Value: choice, Label: eventpages.ChoiceLabel(v, o, choice)})
	}
	return f
}

// optionFieldName keeps the prefix of a format's own key, which could clash with any other field.
func optionFieldName(o tournament.Option) string {
	if _, own := o.Key(); own {
		return o.Name
	}
	return cmp.Or(opposites[o.Name], o.Name[strings.LastIndex(o.Name, ".")+1:])
}

// planValues is a plan as JSON, in which an option's name is a path.
func planValues(plan events.Plan) (values map[string]any) {
	encoded, _ := json.Marshal(plan) // Its numbers are finite, and its times were read from text.
	_ = json.Unmarshal(encoded, &values)
	return values
}

func valueAt(values map[string]any, path string) any {
	if object, rest, nested := strings.Cut(path, "."); nested {
		inner, _ := values[object].(map[string]any)
		return valueAt(inner, rest)
	}
	return values[path]
}

// readOptions sets the options of the plan's format. An empty field leaves the default.
func readOptions(f *ui.Form, plan *events.Plan) {
	for _, o := range plan.Format.Options() {
		value := readOption(f, o)
		if value == nil {
			continue
		}
		for _, step := range slices.Backward(strings.Split(o.Name, ".")) {
			value = map[string]any{step: value}
		}
		encoded, err := json.Marshal(value)
		if err == nil {
			err = json.Unmarshal(encoded, plan)
		}
		f.Reject(err)
	}
}

func readOption(f *ui.Form, o tournament.Option) any {
	switch name := optionFieldName(o); {
	case o.Kind == tournament.Switch:
		_, reversed := opposites[o.Name]
		return f.Checked(name) != reversed
	case f.Text(name) == "":
		return nil
	case o.Kind == tournament.Integer:
		return f.Number(name, 0)
	case o.Kind == tournament.Decimal:
		return f.Decimal(name, 0)
	default:
		return f.Text(name)
	}
}
