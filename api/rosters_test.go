package api_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestWorkbookIsARosterWhateverItsContentType(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e, book := newSwissEvent(site, 0, 3, JSON{"over_the_board": true}), excelize.NewFile()
		var file bytes.Buffer
		e.want("error", errors.Join(
			book.SetSheetRow("Sheet1", "A1", &[]any{"Atleta", "ASD", "Elo FID"}),
			book.SetSheetRow("Sheet1", "A2", &[]any{"Ospite Uno", "Nord", 1820}), book.Write(&file)), nil)
		for _, contentType := range []string{
			"", "text/csv", "application/x-www-form-urlencoded", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
		} {
			request, err := http.NewRequest(http.MethodPost, site.URL+"/api/v1"+e.path+"/roster/preview", bytes.NewReader(file.Bytes()))
			e.want("error", err, nil)
			request.Header = http.Header{"Content-Type": {contentType}, "Authorization": {"Bearer " + e.organiser.Token}}
			answer, err := http.DefaultClient.Do(request)
			e.want("error", err, nil)
			e.want(contentType, []any{answer.StatusCode, answer.Body.Close()}, "[200 <nil>]")
		}
		e.want("warnings", e.act("roster/preview", file.String()).OK().Len("warnings"), 0)
		e.act("roster", file.String()).OK()
		entry := e.standings()[0]
		e.want("entrant", []any{entry.Participant.Name, entry.Club, entry.Rating}, "[Ospite Uno Nord 1820]")

		refusal := e.act("roster", "\xd0\xcf\x11\xe0").Refused(http.StatusUnprocessableEntity, "roster_not_text")
		e.want("names .xls", strings.Contains(refusal.String("detail"), "is an .xls"), true)
	})
}

func TestRosterPreviewWarnsAndTakesCorrections(t *testing.T) {
	e := newSwissEvent(apptest.New(t), 0, 3, JSON{"over_the_board": true})
	const file = "Nome;Verein;Elo\nRagazzi\nOspite Uno;Nord;1820\nOspite Due;Sud;1640\nGruppo\nTotale;;2\n"
	var warnings []string
	for _, w := range apptest.As[lists.RosterPreview](e.act("roster/preview", file).OK()).Warnings {
		warnings = append(warnings, fmt.Sprint(w.Code, " ", w.Line, " ", w.Column, " ", strings.Split(w.Message, " (")[0]))
	}
	e.want("warnings", strings.Join(warnings, ", "), "unused_column 0 2 Column B, lone_cell 2 0 Line 2, title 5 0 Line 5, total 6 0 Line 6")

	const corrections = "?columns=name,club,rating&skip=2,6&keep=5"
	preview := e.act("roster/preview"+corrections, file).OK()
	e.want("corrected", []any{preview.Len("warnings"), preview.String("rows.0.club"), preview.String("left_out.1.reason")}, "[0 Nord skipped]")
	for _, bad := range []string{"columns=name,age", "skip=99"} {
		e.act("roster?"+bad, file).Refused(http.StatusUnprocessableEntity, "bad_roster_choice")
	}
	e.act("roster"+corrections, file).OK()
	e.want("entrants", len(e.standings()), 3)
	e.want("an import warns too", e.act("roster", "Ospite;Tre").OK().String("warnings.1.code"), "no_heading")
}

func TestAnUnreadableDetailStopsNoEntry(t *testing.T) {
	e := newSwissEvent(apptest.New(t), 0, 3, JSON{"over_the_board": true})
	const file = "Nome;Data di nascita;Tessera;Categoria\nOspite Uno;12/03/85;1,2E+11;A\nOspite Due;1990;77;B\n"
	preview := e.act("roster/preview", file).OK()
	e.want("warnings", []any{preview.Len("warnings"), preview.String("warnings.0.code")}, "[2 unreadable_column]")
	e.want("cause", strings.Contains(preview.String("warnings.1.message"), "12/03/85"), true)
	e.act("roster", file).OK()
	e.want("category", e.standings()[1].Category, "B")
}
