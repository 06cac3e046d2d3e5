package exports

import (
	"bytes"
	"encoding/csv"
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/tournament/roster"
)

const csvType = "text/csv; charset=utf-8"

// sheet is a table in one language, from which a CSV file or a workbook is written.
// A cell is a string, an int, a float64, or nil if it is empty.
type sheet struct {
	lang i18n.Language
	rows [][]any
}

func (t *sheet) heading(keys ...string) {
	cells := make([]any, len(keys))
	for i, key := range keys {
		cells[i] = t.lang.T(key)
	}
	t.add(cells...)
}

func (t *sheet) add(cells ...any) { t.rows = append(t.rows, cells) }

// optional leaves the cell of a zero empty.
func optional(value int) any {
	if value == 0 {
		return nil
	}
	return value
}

// written is a cell as a reader sees it.
func (t *sheet) written(cell any) string {
	switch value := cell.(type) {
	case string:
		return value
	case int:
		return strconv.Itoa(value)
	case float64:
		return events.Decimal(t.lang, value)
	}
	return ""
}

// csv guards every text, since such a file cannot say that a cell is no formula.
func (t *sheet) csv() ([]byte, error) {
	lines := make([][]string, len(t.rows))
	for i, row := range t.rows {
		lines[i] = make([]string, len(row))
		for at, cell := range row {
			if text, isText := cell.(string); isText {
				cell = roster.Guard(text)
			}
			lines[i][at] = t.written(cell)
		}
	}
	return CSV(t.lang, lines)
}

// CSV writes rows as the spreadsheets of a language open them.
func CSV(lang i18n.Language, rows [][]string) ([]byte, error) {
	file := bytes.NewBufferString("\ufeff") // Excel needs the mark to read UTF-8.
	writer := csv.NewWriter(file)
	if writer.UseCRLF = true; lang.DecimalComma() {
		writer.Comma = ';'
	}
	err := writer.WriteAll(rows)
	return file.Bytes(), err
}
