package referencepages

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
)

func goToUsualRules(v *ui.Visit) error { return v.Redirect("/rules/" + engine.DefaultVariant.String()) }

func showMatchRules(v *ui.Visit) error { return v.Render("rules_matches", nil) }

func showRules(v *ui.Visit) error {
	variant, err := engine.ParseVariant(v.Param("variant"))
	if err != nil {
		return fault.NotFound("page")
	}
	return v.Render("rules", rulesPage{Variant: variant, Chapters: variant.Rulebook(), Draws: variant.DefaultDrawRules()})
}

type rulesPage struct {
	Variant  engine.Variant
	Chapters []engine.Chapter
	Draws    engine.DrawRules
}

// Moves lists the legal moves of a lesson's position, so that its arrows cannot disagree with the arbiter.
func (p rulesPage) Moves(l engine.Lesson, separator string) (string, error) {
	position, err := engine.ParseFEN(p.Variant, l.FEN)
	if err != nil {
		return "", err
	}
	var moves []string
	for _, move := range position.LegalMoves() {
		moves = append(moves, move.String())
	}
	slices.Sort(moves)
	return strings.Join(moves, separator), nil
}
