package referencepages

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
)

// lesson is one rule with a position that shows it. The arrows in its diagram
// are the engine's legal moves, so the page cannot disagree with the arbiter.
type lesson struct {
	// Key names the translations rules.KEY.title, .text and .caption.
	Key string
	FEN string
}

type chapter struct {
	Key     string
	Lessons []lesson
}

var rulebooks = map[engine.Variant][]chapter{
	engine.Italian: {
		{"moving", []lesson{{"man", "W:W22:B7"}, {"king", "W:WK19:B5"}}},
		{"capturing", []lesson{
			{"capture", "W:W22,28:B7,18"},
			{"multiple", "W:W26:B4,13,21"},
			{"crowning", "W:W12:B6,7,20"},
			{"man_spares_king", "W:W22:B19,K18"},
		}},
		{"priorities", []lesson{
			{"most_pieces", "W:W22:B12,18,19"},
			{"with_king", "W:W21,K23:B18,20"},
			{"most_kings", "W:WK22:B18,K19"},
			{"kings_first", "W:WK22:B12,K10,18,K19"},
		}},
	},
	engine.English: {
		{"moving", []lesson{{"man", "W:W22:B7"}, {"king", "W:WK18:B5"}}},
		{"capturing", []lesson{
			{"capture", "W:W22,28:B7,18"},
			{"multiple", "W:W27:B4,15,23"},
			{"crowning", "W:W11:B6,7,20"},
			{"man_takes_king", "W:W22:B8,K18"},
			{"free_choice", "W:W22:B11,17,18"},
		}},
	},
}

func goToUsualRules(v *ui.Visit) error { return v.Redirect("/rules/italian") }

func showMatchRules(v *ui.Visit) error { return v.Render("rules_matches", nil) }

func showRules(v *ui.Visit) error {
	variant, err := engine.ParseVariant(v.Param("variant"))
	if err != nil {
		return fault.NotFound("page")
	}
	return v.Render("rules", rulesPage{Variant: variant, Chapters: rulebooks[variant], Draws: variant.DefaultDrawRules()})
}

type rulesPage struct {
	Variant  engine.Variant
	Chapters []chapter
	Draws    engine.DrawRules
}

// Moves lists the legal moves of a lesson's position.
func (p rulesPage) Moves(l lesson, separator string) (string, error) {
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
