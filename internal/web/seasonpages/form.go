package seasonpages

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/textenc"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/season"
)

// What a result is worth, as the form names the ways beside the preset.
const (
	byPlace   = "places"
	ownPoints = "own"
)

var usualScale = []float64{10, 8, 6, 5, 4, 3, 2, 1}

// seriesForm is what the form starts with. A new series has no id.
type seriesForm struct {
	series.Series
	Scoring string
	Scale   []float64
}

func showNewSeries(v *ui.Visit) error {
	if err := v.Viewer.RefusePupil(); err != nil {
		return err
	}
	form := seriesForm{Scoring: byPlace, Scale: usualScale}
	if id := v.Form.Text("club"); id != "" {
		club, err := v.App.Clubs.Get(v.Ctx, v.Viewer, id)
		if err != nil {
			return err
		}
		if err := clubs.RequireOfficer(v.App.DB.Read(v.Ctx), v.Viewer, id); err != nil {
			return err
		}
		form.ClubID, form.ClubName = id, club.Name
	}
	return v.Render("series_form", form)
}

func showEditor(v *ui.Visit) error {
	found, err := v.App.Events.Series.GetToChange(v.Ctx, v.Viewer, v.Param("id"))
	if err != nil {
		return err
	}
	form := seriesForm{Series: found, Scoring: byPlace, Scale: found.PointsByPlace}
	switch {
	case len(form.Scale) == 0:
		form.Scoring, form.Scale = ownPoints, usualScale
	case isCoppaItalia(form.Scale):
		form.Scoring = series.CoppaItalia
	}
	return v.Render("series_form", form)
}

func isCoppaItalia(scale []float64) bool { return slices.Equal(scale, season.CoppaItalia()) }

func createSeries(v *ui.Visit) error {
	terms := readTerms(v.Form)
	if v.Form.Err != nil {
		return v.Refuse(v.Form.Err, showNewSeries)
	}
	created, err := v.App.Events.Series.Create(v.Ctx, v.Viewer, terms)
	if err != nil {
		return v.Refuse(err, showNewSeries)
	}
	return v.Done(seriesPath(created.ID)+"/events", "series.created")
}

func updateSeries(v *ui.Visit) error {
	terms, seen := readTerms(v.Form), v.Form.Number("version", 0)
	err := v.Form.Err
	if err == nil {
		err = v.App.Events.Series.Update(v.Ctx, v.Viewer, v.Param("id"), terms, int64(seen))
	}
	if err != nil {
		return v.Refuse(err, showEditor)
	}
	return v.Done(seriesPath(v.Param("id")), "series.saved")
}

func deleteSeries(v *ui.Visit) error {
	if err := v.App.Events.Series.Delete(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return err
	}
	return v.Done("/series?mine=on", "series.deleted")
}

func readTerms(f *ui.Form) series.SeriesTerms {
	terms := series.SeriesTerms{
		Name: f.Text("name"), Description: f.Text("description"), ClubID: f.Text("club"), SplitTies: f.Checked("split_ties"),
		Best: f.Number("best", 0), MinAppearances: f.Number("min_appearances", 0),
	}
	switch f.Text("scoring") {
	case byPlace:
		terms.PointsByPlace = readScale(f)
	case series.CoppaItalia:
		terms.Preset = series.CoppaItalia
	}
	return terms
}

// readScale takes "10 7,5 5", "10, 7.5, 5", "10;7,5;5" and "10,6,3", and a column from a spreadsheet.
func readScale(f *ui.Form) (scale []float64) {
	const field = "points_by_place"
	var words []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(f.Text(field), ";", " ")) {
		if word = strings.Trim(word, ","); strings.Count(word, ",") > 1 {
			words = append(words, strings.Split(word, ",")...)
		} else if word != "" {
			words = append(words, word)
		}
	}
	if len(words) == 0 {
		f.Reject(fault.Invalid(field, "required"))
	}
	for _, word := range words {
		points, err := textenc.ParseDecimal(word)
		if err != nil {
			f.Reject(fault.Invalid(field, "not_points", "Text", word))
		}
		scale = append(scale, points)
	}
	return scale
}

func scaleText(v *ui.Visit, scale []float64, between string) string {
	words := make([]string, len(scale))
	for i, points := range scale {
		words[i] = v.Decimal(points)
	}
	return strings.Join(words, between)
}
