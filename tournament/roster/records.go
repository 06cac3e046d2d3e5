package roster

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// record is a row that is not blank, without its empty cells at the end.
type record struct {
	line  int
	cells []string
	// width counts those empty cells too. It is 0 in a workbook, where no cell can slip.
	width  int
	hidden bool
}

func newRecord(line int, cells []string) record {
	r := record{line: line}
	for i, cell := range cells {
		if cells[i] = unwrap(cell); !isBlank(cells[i]) {
			r.cells = cells[:i+1]
		}
	}
	return r
}

func (r record) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// filled returns the cells that are not blank.
func (r record) filled() []string { return slices.DeleteFunc(slices.Clone(r.cells), isBlank) }

func isBlank(cell string) bool { return cell == "" }

func count[T any](items []T, is func(T) bool) (n int) {
	for _, item := range items {
		if is(item) {
			n++
		}
	}
	return n
}

func most[T any](items []T, are func(T) bool) bool { return 2*count(items, are) > len(items) }

func hasSeveralCells(r record) bool { return len(r.filled()) > 1 }

// maxRecords is enough to see that a file has too many rows.
const maxRecords = MaxRows + headerWithin + 1

var separatorLine = regexp.MustCompile(`^(?i)"?sep=([\t;,|])"?[\t;,]*\n`)

// readText splits a text by the separator that gives the best header or, without
// one, by the one that splits most lines.
func readText(text string) table {
	// The least likely to be part of a name comes first.
	separators := []rune("\t;|,")
	if line := separatorLine.FindStringSubmatch(text); line != nil { // Excel's "sep=;"
		text, separators = text[len(line[0])-1:], []rune(line[1]) // The line break stays, to keep the count.
	}
	tables := make([]table, len(separators))
	for i, separator := range separators {
		tables[i] = newTable(split(text, separator))
	}
	plain, mostSplit := tables[0], 0
	for i, t := range tables {
		t.commaInNames = separators[i] == ',' && commaIsInNames(text, t.records)
		n := count(t.records, func(r record) bool { return r.width > 1 })
		if n > mostSplit && (mostSplit == 0 || !t.commaInNames) {
			plain, mostSplit = t, n
		}
	}
	best := slices.MaxFunc(tables, func(a, b table) int { return a.strength() - b.strength() })
	// A lone heading is a title if another separator splits the lines below it.
	if best.headed() && (hasSeveralCells(best.header()) || plain.commaInNames || plain.headed()) {
		return best
	}
	return plain
}

// commaIsInNames tells "Rossi, Mario" from two cells, between which no program puts a space.
func commaIsInNames(text string, records []record) bool {
	return 2*strings.Count(text, ", ") > strings.Count(text, ",") && !slices.ContainsFunc(records, func(r record) bool {
		return len(r.cells) > 2 || len(r.cells) == 2 && slices.ContainsFunc(r.cells, isNumber)
	})
}

func split(text string, separator rune) []record {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	var records []record
	for len(records) < maxRecords {
		// With lazy quotes and any number of fields, the only error is the end.
		cells, err := reader.Read()
		if err != nil {
			break
		}
		line, _ := reader.FieldPos(0)
		if r := newRecord(line, cells); len(r.cells) > 0 {
			r.width = len(cells)
			records = append(records, r)
		}
	}
	return records
}

// A spreadsheet runs a cell that starts with one of these signs. Split by the
// other separator, a cell also starts after any comma or semicolon.
const (
	cellStart   = `((?:^|[,;])[ "]*)`
	formulaSign = `('*[-=+@＝＋－＠])`
)

var (
	formula        = regexp.MustCompile(cellStart + formulaSign)
	guardedFormula = regexp.MustCompile(cellStart + `'` + formulaSign)
)

// Guard keeps a spreadsheet from running a text as a formula, with apostrophes that [Read] takes off again.
func Guard(text string) string { return formula.ReplaceAllString(text, "$1'$2") }

// unwrap removes the padding and the guards that spreadsheets put around text.
func unwrap(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if quoted, ok := strings.CutPrefix(cell, `="`); ok {
		return strings.TrimSpace(strings.TrimSuffix(quoted, `"`))
	}
	if strings.Contains(cell, "'") {
		return guardedFormula.ReplaceAllString(cell, "$1$2")
	}
	return cell
}
