package roster

import (
	"encoding/csv"
	"regexp"
	"strings"
	"unicode"
)

// record is a row that is not blank, without its empty cells at the end.
type record struct {
	line  int
	cells []string
	// width counts those empty cells too.
	width int
}

func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func isBlank(cell string) bool { return cell == "" }

var separatorLine = regexp.MustCompile(`^(?i)"?sep=([\t;,|])"?[\t;,]*\n`)

// declaredSeparators obeys Excel's first line "sep=;", and otherwise returns
// the separators to try, the least likely to be part of a name first.
func declaredSeparators(text string) (string, []rune) {
	if line := separatorLine.FindStringSubmatch(text); line != nil {
		return text[len(line[0])-1:], []rune(line[1]) // The line break stays, to keep the count.
	}
	return text, []rune("\t;|,")
}

func split(text string, separator rune) []record {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	var records []record
	for len(records) <= MaxRows+headerWithin {
		// With lazy quotes and any number of fields, the only error is the end.
		cells, err := reader.Read()
		if err != nil {
			break
		}
		r := record{width: len(cells)}
		r.line, _ = reader.FieldPos(0)
		for i, cell := range cells {
			if cells[i] = unwrap(cell); !isBlank(cells[i]) {
				r.cells = cells[:i+1]
			}
		}
		if len(r.cells) > 0 {
			records = append(records, r)
		}
	}
	return records
}

// unwrap removes the padding and the guards that spreadsheets put around text.
func unwrap(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if quoted, ok := strings.CutPrefix(cell, `="`); ok {
		return strings.TrimSpace(strings.TrimSuffix(quoted, `"`))
	}
	if len(cell) > 1 && cell[0] == '\'' && strings.ContainsRune("=+-@0123456789", rune(cell[1])) {
		return cell[1:]
	}
	return cell
}
