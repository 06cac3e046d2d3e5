package roster

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"
)

const (
	zipMagic = "PK\x03\x04"
	// oleMagic starts an .xls file, and also an .xlsx that has a password.
	oleMagic      = "\xd0\xcf\x11\xe0"
	encryptedMark = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e"
	// maxSheets is how many sheets are searched for a roster. Any other can be asked for by name.
	maxSheets = 10
	// maxExpansion bounds the longest shared text times the cells, each of which could repeat it.
	maxExpansion = 256 << 20
)

// refuseDocument names the formats in which a roster is saved by mistake.
func refuseDocument(data []byte) error {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	switch {
	case starts(oleMagic) && bytes.Contains(data, []byte(encryptedMark)):
		return ErrEncrypted
	case starts(oleMagic):
		return ErrOldExcel
	case slices.ContainsFunc([]string{"%PDF-", `{\rtf`, "<?xml", "<html", "<!DOCTYPE"}, starts):
		return ErrNotText
	}
	return nil
}

// readWorkbook returns the sheet asked for. By default it is the first with a
// header that has names, or else the first that is not empty.
func readWorkbook(data []byte, asked string, into *Roster) (found table, err error) {
	if err := checkArchive(data); err != nil {
		return found, err
	}
	defer func() {
		if cause := recover(); cause != nil { // excelize trusts the indexes in a file
			err = fmt.Errorf("%w: %v", ErrBadWorkbook, cause)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: MaxUnpacked})
	if err != nil || len(book.GetSheetList()) == 0 {
		return found, ErrBadWorkbook
	}
	defer func() { _ = book.Close() }()
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); visible && len(into.Sheets) < MaxColumns {
			into.Sheets = append(into.Sheets, name)
		}
	}
	names := into.Sheets[:min(len(into.Sheets), maxSheets)]
	if asked != "" {
		at := slices.IndexFunc(into.Sheets, func(name string) bool { return strings.EqualFold(name, asked) })
		if at < 0 {
			return found, &ChoiceError{"sheet", shorten(asked)}
		}
		names = into.Sheets[at : at+1]
	}
	for _, name := range names {
		records, err := readSheet(book, name)
		if err != nil {
			return found, err
		}
		t := newTable(records)
		t.dayZero = dayZero(book)
		if t.named() && len(records) > t.headerAt+1 {
			into.Sheet = name
			return t, nil
		}
		if len(found.records) == 0 {
			into.Sheet, found = name, t
		}
	}
	return found, nil
}

func dayZero(book *excelize.File) time.Time {
	if settings, err := book.GetWorkbookProps(); err == nil && settings.Date1904 != nil && *settings.Date1904 {
		return time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
}

func readSheet(book *excelize.File, name string) (records []record, err error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, ErrBadWorkbook
	}
	defer func() { _ = rows.Close() }()
	size := 0
	for line := 1; len(records) < maxRecords && rows.Next(); line++ {
		hidden := rows.GetRowOpts().Hidden
		// Raw values, since a number's format may round it or add a unit.
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, ErrBadWorkbook
		}
		for i, cell := range cells {
			// An empty cell counts as its separator would in a text.
			if size += len(cell) + 1; size > MaxUnpacked {
				return nil, ErrUnpackedTooLarge
			}
			cells[i] = oneLine(cell)
		}
		if r := newRecord(line, cells); len(r.cells) > MaxColumns {
			return nil, ErrTooWide
		} else if len(r.cells) > 0 {
			r.cells, r.hidden = slices.Clone(r.cells), hidden
			records = append(records, r)
		}
	}
	return records, nil
}

// checkArchive refuses a ZIP file that is no workbook, or that would cost too much to read.
func checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return ErrBadWorkbook
	}
	var size uint64
	var cells, longest int64
	for _, part := range archive.File {
		if part.Name == "content.xml" {
			return ErrOpenDocument
		}
		// Package zip reads no more of a part than it declares.
		if size += min(part.UncompressedSize64, MaxUnpacked+1); size > MaxUnpacked {
			return ErrUnpackedTooLarge
		}
		content, err := part.Open()
		if err != nil {
			return ErrBadWorkbook
		}
		n, length := measure(content)
		cells, longest = cells+n, max(longest, length)
		_ = content.Close()
	}
	if cells*longest > maxExpansion {
		return ErrUnpackedTooLarge
	}
	return nil
}

// measure counts the cells in a part, and finds its longest shared text.
func measure(part io.Reader) (cells, longest int64) {
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = charset.NewReaderLabel
	for {
		token, err := decoder.Token()
		if err != nil {
			return cells, longest
		}
		switch element, _ := token.(xml.StartElement); element.Name.Local {
		case "c":
			cells++
		case "si":
			start := decoder.InputOffset()
			_ = decoder.Skip() // The next token reports it.
			longest = max(longest, decoder.InputOffset()-start)
		}
	}
}
