package series

import (
	"cmp"
	"math"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/season"
)

// Limits of a series.
const (
	maxEvents         = 500
	maxPlaces         = 500
	maxPoints         = 100_000
	minWeight         = 0.01
	maxWeight         = 100
	maxOwned          = 100
	maxSeriesPerEvent = 10
)

// CoppaItalia names the preset of season.CoppaItalia.
const CoppaItalia = "coppa_italia"

// SeriesTerms are what the keeper of a series chooses. Only the name is needed.
type SeriesTerms struct {
	Name           string    `json:"name" doc:"Up to 100 characters."`
	Description    string    `json:"description,omitempty" doc:"Plain text, up to 5,000 characters."`
	ClubID         string    `json:"club_id,omitempty" maxLength:"100" doc:"A club of which you are an officer, whose officers then keep the series. It cannot change."`
	PointsByPlace  []float64 `json:"points_by_place,omitempty" doc:"From first place down, for up to 500 places. Without it, the events' own points are added."`
	Preset         string    `json:"preset,omitempty" enum:"coppa_italia" doc:"Fills in points_by_place with the scale reported for the Coppa Italia."`
	SplitTies      bool      `json:"split_ties,omitempty" doc:"Those who share a place get the mean of the places that they fill, instead of that place's points."`
	Best           int       `json:"best,omitempty" doc:"How many of a person's results count; all by default."`
	MinAppearances int       `json:"min_appearances,omitempty" doc:"How many results a person needs to have a rank."`
}

func termsOf(row *storage.Series) SeriesTerms {
	return SeriesTerms{
		Name: row.Name, Description: row.Description, ClubID: row.ClubID, PointsByPlace: row.Rules.PointsByPlace,
		SplitTies: row.Rules.SplitTies, Best: row.Rules.Best, MinAppearances: row.Rules.MinAppearances,
	}
}

// applyTo checks the terms, and makes them those of a series' next version.
func (t SeriesTerms) applyTo(row *storage.Series) error {
	if t.Preset != "" {
		if len(t.PointsByPlace) > 0 {
			return fault.Invalid("preset", "preset_with_points")
		}
		t.PointsByPlace = season.CoppaItalia()
	}
	row.Name, row.Description = strings.TrimSpace(t.Name), strings.TrimSpace(strings.ReplaceAll(t.Description, "\r\n", "\n"))
	row.Rules = season.Rules{PointsByPlace: t.PointsByPlace, SplitTies: t.SplitTies, Best: t.Best, MinAppearances: t.MinAppearances}
	row.Version++
	return cmp.Or(
		fault.CheckLine("name", row.Name, 1, events.MaxName),
		fault.CheckText("description", row.Description, 0, events.MaxDescription),
		fault.CheckChoice("preset", cmp.Or(t.Preset, CoppaItalia), CoppaItalia),
		checkScale(t.PointsByPlace),
		fault.CheckRange("best", t.Best, 0, maxEvents),
		fault.CheckRange("min_appearances", t.MinAppearances, 0, maxEvents))
}

func checkScale(scale []float64) error {
	const field = "points_by_place"
	if len(scale) > maxPlaces {
		return fault.Invalid(field, "too_many_places", "Max", maxPlaces)
	}
	for i, points := range scale {
		if err := checkHundredths(field, points, 0, maxPoints); err != nil {
			return err
		}
		if i > 0 && points > scale[i-1] {
			return fault.Invalid(field, "points_rise", "Place", i+1, "Above", i)
		}
	}
	return nil
}

// checkHundredths refuses a number that a table could not show in full.
func checkHundredths(field string, value, least, most float64) error {
	if err := fault.CheckRange(field, value, least, most); err != nil || math.Round(value*100)/100 == value {
		return err
	}
	return fault.Invalid(field, "two_decimals")
}
