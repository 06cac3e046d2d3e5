package exports

import (
	"errors"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

// WorkbookType is the media type of an .xlsx file.
const WorkbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

const (
	// textFormat is the built-in "@", under which a cell stays text even when it is edited.
	textFormat = 49
	// A column is as wide as its longest cell and some air, in characters. A longer text wraps.
	columnAir, widestColumn = 3, 60
)

// workbook writes an .xlsx file of one sheet, whose first row stays in view.
func (t *sheet) workbook(title string) ([]byte, error) {
	book := excelize.NewFile()
	defer func() { _ = book.Close() }()
	heading, headingErr := book.NewStyle(&excelize.Style{
		Font: &excelize.Font{Bold: true}, Border: []excelize.Border{{Type: "bottom", Color: "000000", Style: 1}},
	})
	text, textErr := book.NewStyle(&excelize.Style{NumFmt: textFormat, Alignment: &excelize.Alignment{WrapText: true}})
	if err := errors.Join(headingErr, textErr, book.SetSheetName(book.GetSheetName(0), title)); err != nil {
		return nil, err
	}
	out, err := book.NewStreamWriter(title)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(t.setWidths(out), out.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})); err != nil {
		return nil, err
	}
	for i, row := range t.rows {
		style := text
		if i == 0 {
			style = heading
		}
		first, err := excelize.CoordinatesToCellName(1, i+1)
		if err != nil {
			return nil, err
		}
		if err := out.SetRow(first, withTextStyle(row, style)); err != nil {
			return nil, err
		}
	}
	if err := out.Flush(); err != nil {
		return nil, err
	}
	file, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

func (t *sheet) setWidths(out *excelize.StreamWriter) error {
	for column := range t.rows[0] {
		longest := 0
		for _, row := range t.rows {
			longest = max(longest, utf8.RuneCountInString(t.written(row[column])))
		}
		if err := out.SetColWidth(column+1, column+1, float64(min(longest+columnAir, widestColumn))); err != nil {
			return err
		}
	}
	return nil
}

func withTextStyle(row []any, style int) []any {
	cells := make([]any, len(row))
	for i, cell := range row {
		if text, isText := cell.(string); !isText {
			cells[i] = cell
		} else if text != "" {
			cells[i] = excelize.Cell{StyleID: style, Value: text}
		}
	}
	return cells
}
