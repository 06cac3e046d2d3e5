package playpages

import (
	"strings"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/web/ui"
)

// ReadRequirements reads the fields of the "requirement-fields" partial.
func ReadRequirements(f *ui.Form) players.Requirements {
	return players.Requirements{
		PeopleOnly: f.Checked("people_only"), MinRatedGames: f.Number("min_rated_games", 0), MinAccountDays: f.Number("min_account_days", 0),
	}
}

func requirementsText(v *ui.Visit, required players.Requirements) string {
	var parts []string
	if required.PeopleOnly {
		parts = append(parts, v.T("require.people"))
	}
	if required.MinRatedGames > 0 {
		parts = append(parts, v.T("require.games", "Count", required.MinRatedGames))
	}
	if required.MinAccountDays > 0 {
		parts = append(parts, v.T("require.days", "Count", required.MinAccountDays))
	}
	return strings.Join(parts, " · ")
}

// requirementsTyped reports whether a form that has come back holds any.
func requirementsTyped(v *ui.Visit) bool {
	return v.Form.Checked("people_only") || v.Form.Checked("min_rated_games") || v.Form.Checked("min_account_days")
}
