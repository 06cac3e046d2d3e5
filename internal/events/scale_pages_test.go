package events_test

import (
	"testing"

	"github.com/damiera/damiera/internal/dbtest"
	"github.com/damiera/damiera/tournament"
)

func TestQueriesOfPagesDoNotGrowWithTheField(t *testing.T) {
	h := openHall(t, dbtest.SQLite(t))
	for _, format := range []tournament.Format{tournament.Arena, tournament.SingleElimination} {
		small, large := h.run(format, 8, 2), h.run(format, 64, 2)
		for _, page := range []string{"", "/bracket", "/standings", "/standings?working=1", "/rounds", "/entrants", "/projector"} {
			h.Events.Forget()
			few, many := h.fetch("/tournaments/"+small+page), h.fetch("/tournaments/"+large+page)
			if few == 0 || many != few {
				t.Errorf("%s%s: %d queries for 8 entrants, %d for 64", format, page, few, many)
			}
		}
	}
}

// BenchmarkPageOfStandings renders the standings of an arena of 2,000 with 10,000 results.
func BenchmarkPageOfStandings(b *testing.B) {
	eachDatabase(b, func(b *testing.B, h *hall) {
		id := h.run(tournament.Arena, 2000, 10)
		h.measure(b, "first_100", id, "/tournaments/ID/standings")
		h.measure(b, "all_2000", id, "/tournaments/ID/standings?all=1")
	})
}

// BenchmarkPageOfBracket renders every box of a bracket of 512, after two rounds.
func BenchmarkPageOfBracket(b *testing.B) {
	eachDatabase(b, func(b *testing.B, h *hall) {
		for _, format := range []tournament.Format{tournament.SingleElimination, tournament.DoubleElimination} {
			h.measure(b, string(format), h.run(format, 512, 2), "/tournaments/ID/bracket")
		}
	})
}
