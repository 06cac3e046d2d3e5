package printpages_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/roster"
)

func TestWorkbooksHoldTheRowsOfTheCSVFilesWithTheirTypes(t *testing.T) {
	site := apptest.New(t)
	plan := webtest.InRoom(tournament.RoundRobin)
	plan.Points = &tournament.Points{Win: 1.5, Draw: 0.5}
	e := withRoster(site.Register("organiser"), plan, "=1+1 Guest;007;A", "Ospite Niccolò;@Club;B").Start().PlayRounds(1)
	webtest.Stranger(site).Get(e.Path).Says("Standings (Excel)", "Results (Excel)", "Entrants (Excel)")
	for file, cells := range map[string]map[string]excelize.CellType{
		"standings": {"B2": excelize.CellTypeInlineString, "D2": excelize.CellTypeInlineString, "D3": excelize.CellTypeInlineString, "H2": excelize.CellTypeUnset},
		"pairings":  {"E2": excelize.CellTypeInlineString, "F2": excelize.CellTypeInlineString, "L2": excelize.CellTypeUnset},
	} {
		book, err := excelize.OpenReader(bytes.NewReader(site.Stranger().Get(e.Path + "/" + file + ".xlsx?lang=en").OK().Body))
		if err != nil {
			t.Fatal(err)
		}
		sheet := book.GetSheetName(0)
		rows, rowsErr := book.GetRows(sheet)
		panes, panesErr := book.GetPanes(sheet)
		text := strings.TrimPrefix(string(site.Stranger().Get(e.Path+"/"+file+".csv?lang=en").OK().Body), "\ufeff")
		want, csvErr := csv.NewReader(strings.NewReader(strings.ReplaceAll(text, "'", ""))).ReadAll()
		if err := errors.Join(rowsErr, panesErr, csvErr); err != nil || !slices.EqualFunc(rows, want, slices.Equal) {
			t.Errorf("%s has %q, want %q (%v)", file, rows, want, err)
		}
		if !panes.Freeze || panes.YSplit != 1 {
			t.Errorf("the heading of %s is not frozen: %+v", file, panes)
		}
		// A number is a cell without a type.
		for cell, want := range cells {
			got, typeErr := book.GetCellType(sheet, cell)
			formula, formulaErr := book.GetCellFormula(sheet, cell)
			if err := errors.Join(typeErr, formulaErr); err != nil || got != want || formula != "" {
				t.Errorf("%s %s has type %v and formula %q, want type %v (%v)", file, cell, got, formula, want, err)
			}
		}
	}
}

func TestTheEntrantsWorkbookReadsBackAsARoster(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	e := withRoster(organiser, webtest.InRoom(tournament.Swiss), "=1+1 Guest;007;A", "Ospite Niccolò;Circolo, Sud;", "Guest Three;;B").
		Enter(site.Register("tester")).Start()
	for _, lang := range []string{"en", "it"} {
		file := site.Stranger().Get(e.Path + "/entrants.xlsx?lang=" + lang).OK().Body
		rows, err := roster.Parse(file)
		entries := site.Event(e.ID).EntryList()
		if err != nil || !slices.EqualFunc(rows, entries, func(row roster.Row, entry events.Entry) bool {
			return row.Name == entry.Participant.Name && row.Club == entry.Club && row.Category == entry.Category &&
				row.Rating == entry.Rating && (row.Account == "tester") == (entry.Player == "tester")
		}) {
			t.Errorf("in %s it reads as %+v (%v), want %+v", lang, rows, err, entries)
		}
	}
}
