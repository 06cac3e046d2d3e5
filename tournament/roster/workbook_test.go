package roster

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func saved(t *testing.T, book *excelize.File, options ...excelize.Options) []byte {
	t.Helper()
	var data bytes.Buffer
	check(t, book.Write(&data, options...))
	return data.Bytes()
}

func zipped(t *testing.T, name, content string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	part, err := archive.Create(name)
	check(t, err)
	_, err = part.Write([]byte(content))
	check(t, err, archive.Close())
	return data.Bytes()
}

func TestWorkbookIsReadAsItsTextWouldBe(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Iscritti")
	check(t, err)
	withUnit, err := book.NewStyle(&excelize.Style{CustomNumFmt: new(`#,##0" pt"`)})
	check(t, err,
		book.SetCellValue("Sheet1", "A1", "Ospite Tre"),
		book.SetCellValue("Iscritti", "B2", "Coppa di prova"), book.MergeCell("Iscritti", "B2", "E2"),
		book.SetSheetRow("Iscritti", "B4", &[]any{"Cognome", "Nome", "Società", "Elo\nFID"}),
		book.SetSheetRow("Iscritti", "B5", &[]any{"Prova", "Niccolò", "Circolo\nA", 1850, "ha pagato"}),
		book.SetSheetRow("Iscritti", "B7", &[]any{"Prova", "Due"}), book.SetRowVisible("Iscritti", 7, false),
		book.SetSheetRow("Iscritti", "B8", &[]any{"Totale", nil, nil, 1850}), book.SetCellStyle("Iscritti", "E5", "E8", withUnit))
	data := saved(t, book)

	r, err := Read(data, Choices{})
	const wanted = "F:unused_column 2:title 7:hidden_line 8:total"
	if err != nil || summary(r.Rows()) != two || doubts(r) != wanted || fmt.Sprint(r.Sheet, r.Sheets) != "Iscritti[Sheet1 Iscritti]" {
		t.Errorf("got %q and %q from %q (%v)", summary(r.Rows()), doubts(r), r.Sheet, err)
	}
	if r, err = Read(data, Choices{Sheet: "sheet1"}); err != nil || summary(r.Rows()) != "Ospite Tre//0/" {
		t.Errorf("the other sheet gave %q (%v)", summary(r.Rows()), err)
	}
	if _, err = Read(data, Choices{Sheet: "Altro"}); err == nil || !strings.Contains(err.Error(), "Altro") {
		t.Errorf("error = %v, want one that names the sheet", err)
	}
}

func TestOtherDocumentsAreNamed(t *testing.T) {
	wide, repetitive := excelize.NewFile(), excelize.NewFile()
	check(t, wide.SetCellValue("Sheet1", "XFD1", "x"), repetitive.SetCellValue("Sheet1", "A1", strings.Repeat("x", 30_000)))
	for row := range 100 {
		check(t, repetitive.SetSheetRow("Sheet1", fmt.Sprint("A", row+2), new(make([]int, 100))))
	}
	whole := saved(t, excelize.NewFile())
	for _, c := range []struct {
		data []byte
		want error
	}{
		{whole, ErrEmpty},
		{whole[:len(whole)/2], ErrBadWorkbook},
		{zipped(t, "word/document.xml", "<document/>"), ErrBadWorkbook},
		{zipped(t, "content.xml", "<document-content/>"), ErrOpenDocument},
		{[]byte(oleMagic + "\xa1\xb1\x1a\xe1"), ErrOldExcel},
		{saved(t, excelize.NewFile(), excelize.Options{Password: "test"}), ErrEncrypted},
		{zipped(t, "xl/worksheets/sheet1.xml", strings.Repeat(" ", MaxUnpacked+1)), ErrUnpackedTooLarge},
		{saved(t, repetitive), ErrUnpackedTooLarge},
		{saved(t, wide), ErrTooWide},
		{[]byte(strings.Repeat("x;", MaxColumns+1)), ErrTooWide},
	} {
		if _, err := Parse(c.data); !errors.Is(err, c.want) {
			t.Errorf("error = %v, want %v", err, c.want)
		}
	}
}
