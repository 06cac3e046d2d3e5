package api

import (
	"fmt"
	"strings"

	"github.com/damiera/damiera/engine"
)

// spellOutVariants fills in what the description's texts say of the variants, which a tag cannot ask.
func spellOutVariants(description []byte) []byte {
	title := func(v engine.Variant) string { return strings.ToUpper(v.String()[:1]) + v.String()[1:] }
	var repetitions, moveRules, limits []string
	for _, v := range engine.Variants() {
		draws := v.DefaultDrawRules()
		repetitions = append(repetitions, fmt.Sprint(draws.Repetitions, " in ", title(v)))
		moveRules = append(moveRules, fmt.Sprint(draws.MoveRule, " in ", title(v)))
		limits = append(limits, fmt.Sprint(v.MoveRuleLimit(), " in ", title(v)))
	}
	return []byte(strings.NewReplacer(
		"$default_variant", engine.DefaultVariant.String(),
		"$Default_variant", title(engine.DefaultVariant),
		"$other_variants", strings.Join(engine.VariantNames()[1:], " or "),
		"$usual_repetitions", strings.Join(repetitions, ", "),
		"$usual_move_rules", strings.Join(moveRules, ", "),
		"$move_rule_limits", strings.Join(limits, ", "),
	).Replace(string(description)))
}
