package events_test

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
	"github.com/damiera/damiera/tournament"
)

func TestQueriesOfTheOtherPagesDoNotGrowWithTheField(t *testing.T) {
	h := openHall(t, migrated.SQLite(t))
	for _, format := range []tournament.Format{tournament.Arena, tournament.SingleElimination} {
		small, large := h.run(format, 8, 2), h.run(format, 64, 2)
		for _, page := range []string{"/standings?working=1", "/rounds", "/entrants", "/projector"} {
			h.Events.States.Forget()
			few, many := h.fetch("/tournaments/"+small+page), h.fetch("/tournaments/"+large+page)
			if few == 0 || many != few {
				t.Errorf("%s%s: %d queries for 8 entrants, %d for 64", format, page, few, many)
			}
		}
	}
}

// BenchmarkDoubleBracket renders the page of a double elimination of 512, after two rounds.
func BenchmarkDoubleBracket(b *testing.B) {
	eachDatabase(b, func(b *testing.B, h *hall) {
		h.measure(b, "page", h.run(tournament.DoubleElimination, 512, 2), "/tournaments/ID/bracket")
	})
}
