// Package backup copies a database of either kind to a file and back.
//
// A backup is gzip around lines of JSON. The first is a header with the
// versions of this format and of the schema. Each table follows, after those it
// references: an object with its name and columns, then an array for each row.
// The last line counts the rows. Bytes are in base64, and so is text that is not
// UTF-8, as {"base64": "…"}.
//
// A later release loads a backup by migrating an empty database to the backup's
// schema, filling it, and migrating on.
package backup

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/json"
	"io"
	"time"
	"unicode/utf8"

	"github.com/damiera/damiera/internal/platform/release"
	"github.com/damiera/damiera/internal/storage/dump"
)

const (
	formatName    = "damiera-backup"
	formatVersion = 1
	bufferBytes   = 256 << 10
)

// Summary says what a backup holds.
type Summary struct {
	CreatedAt    time.Time
	Tables, Rows int64
}

type header struct {
	Format    string    `json:"format"`
	Version   int       `json:"version"`
	Schema    int64     `json:"schema"`
	Release   string    `json:"release"`
	CreatedAt time.Time `json:"created_at"`
}

// divider begins a table or, with TotalRows, ends the backup.
type divider struct {
	Table     string   `json:"table,omitempty"`
	Columns   []column `json:"columns,omitempty"`
	TotalRows *int64   `json:"total_rows,omitempty"`
}

type column struct {
	Name string          `json:"name"`
	Kind dump.ColumnKind `json:"kind"`
}

type rawText struct {
	Base64 []byte `json:"base64"`
}

// Write streams a backup of the database to out. A server may be using it.
func Write(ctx context.Context, location string, out io.Writer) (Summary, error) {
	buffered := bufio.NewWriterSize(out, bufferBytes)
	// A long read keeps the database from reusing space, so speed counts more than size.
	compressed, err := gzip.NewWriterLevel(buffered, gzip.BestSpeed)
	if err != nil {
		return Summary{}, err
	}
	w := &writer{lines: json.NewEncoder(compressed), Summary: Summary{CreatedAt: time.Now().UTC().Truncate(time.Second)}}
	w.lines.SetEscapeHTML(false)
	if err := dump.Take(ctx, location, w); err != nil {
		return Summary{}, err
	}
	if err := w.lines.Encode(divider{TotalRows: &w.Rows}); err != nil {
		return Summary{}, err
	}
	if err := compressed.Close(); err != nil {
		return Summary{}, err
	}
	return w.Summary, buffered.Flush()
}

type writer struct {
	Summary
	lines *json.Encoder
}

func (w *writer) Schema(version int64) error {
	return w.lines.Encode(header{
		Format: formatName, Version: formatVersion, Schema: version, Release: release.Version(), CreatedAt: w.CreatedAt,
	})
}

func (w *writer) Table(table dump.Table) error {
	line := divider{Table: table.Name}
	for _, c := range table.Columns {
		line.Columns = append(line.Columns, column(c))
	}
	w.Tables++
	return w.lines.Encode(line)
}

func (w *writer) Row(values []any) error {
	for i, value := range values {
		if text, isText := value.(string); isText && !utf8.ValidString(text) {
			values[i] = rawText{[]byte(text)}
		} else if data, isBytes := value.([]byte); isBytes && data == nil {
			values[i] = "" // SQLite's driver reads an empty value so, and JSON would make it null.
		}
	}
	w.Rows++
	return w.lines.Encode(values)
}
