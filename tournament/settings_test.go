package tournament

import (
	"errors"
	"fmt"
	"math"
	"testing"
)

func TestBadSettingsAreNamed(t *testing.T) {
	for _, c := range []struct {
		settings Settings
		want     string
	}{
		{Settings{Format: "ladder"}, "format"},
		{Settings{Format: RoundRobin, Cycles: 3}, "cycles"},
		{Settings{Format: RoundRobin, Points: Points{Win: 1, Draw: 0.3}}, "points"},
		{Settings{Format: RoundRobin, Points: Points{Win: 1, Draw: 2}}, "points"},
		{Settings{Format: RoundRobin, Points: Points{Win: math.NaN()}}, "points"},
		{Settings{Format: RoundRobin, TieBreaks: []TieBreak{Wins, Wins}}, "tie_breaks"},
		{Settings{Format: RoundRobin, TieBreaks: []TieBreak{"height"}}, "tie_breaks"},
		{Settings{Format: SingleElimination, TieBreaks: []TieBreak{Wins}}, "tie_breaks"},
		{Settings{Format: Arena, CountedGames: 2}, "counted_games"},
		{Settings{Format: GroupsKnockout, Qualifiers: 9}, "qualifiers"},
		{Settings{Format: GroupsKnockout, Groups: -1}, "groups"},
	} {
		_, err := c.settings.Normalise()
		if bad, ok := errors.AsType[*SettingError](err); !ok || bad.Setting != c.want {
			t.Errorf("%+v: got %v, want an error about %s", c.settings, err, c.want)
		}
	}
}

func TestSeeding(t *testing.T) {
	entrants := []Entrant{
		{ID: "z", Name: "Zeta", Lot: 1}, {ID: "low", Rating: 1200, Lot: 4, Seed: 1},
		{ID: "a", Name: "alfa", Lot: 3}, {ID: "high", Rating: 1900, Lot: 2},
	}
	for seeding, want := range map[Seeding]string{ByRating: "[high low a z]", ByLot: "[z high a low]", ByHand: "[low high a z]"} {
		drawn, err := Draw(Settings{Format: RoundRobin}, seeding, entrants)
		var ids []string
		for _, entrant := range drawn {
			ids = append(ids, entrant.ID)
		}
		if err != nil || fmt.Sprint(ids) != want {
			t.Errorf("by %s: got %v, %v; want %s", seeding, ids, err, want)
		}
	}
	if _, err := Draw(Settings{Format: RoundRobin}, ByLot, entrants[:1]); !errors.Is(err, ErrFieldSize) {
		t.Errorf("a field of one: %v", err)
	}
}
