package eventpages

import (
	"cmp"
	"strings"

	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// spelledOut stands in for the text of a name that has none: "king_of_the_hill" is "King of the hill".
func spelledOut(name string) string { return ui.Sentence(strings.ReplaceAll(name, "_", " ")) }

func formatName(v *ui.Visit, format tournament.Format) string {
	return v.TextOr("event.format."+string(format), spelledOut(string(format)))
}

// formatOptions are the formats, after an empty choice for each label given.
func formatOptions(v *ui.Visit, empty ...string) []ui.Option {
	var choices []ui.Option
	for _, label := range empty {
		choices = append(choices, ui.Option{Label: label})
	}
	for _, format := range tournament.Formats() {
		choices = append(choices, ui.Option{Value: string(format), Label: formatName(v, format)})
	}
	return choices
}

// OptionLabel names a format's option.
func OptionLabel(v *ui.Visit, o tournament.Option) string {
	key, _ := o.Key()
	return v.TextOr("plan."+o.Name, spelledOut(key))
}

// ChoiceLabel names one of an option's values. The empty one is "default".
func ChoiceLabel(v *ui.Visit, o tournament.Option, choice string) string {
	choice = cmp.Or(choice, "default")
	return v.TextOr("plan."+o.Name+"."+choice, spelledOut(choice))
}

// optionFacts states the options that only the format knows. A switch that is off is left out.
func optionFacts(v *ui.Visit, settings tournament.Settings) []string {
	var facts []string
	for _, o := range settings.Format.Options() {
		key, _ := o.Key()
		switch value := settings.Options[key].(type) {
		case float64:
			facts = append(facts, OptionLabel(v, o)+": "+v.Decimal(value))
		case string:
			facts = append(facts, OptionLabel(v, o)+": "+ChoiceLabel(v, o, value))
		case bool:
			if value {
				facts = append(facts, OptionLabel(v, o))
			}
		}
	}
	return facts
}
