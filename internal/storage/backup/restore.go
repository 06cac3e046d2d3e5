package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/damiera/damiera/internal/storage/dump"
)

const maxLineBytes = 256 << 20

var errNotBackup = errors.New("this is not a backup made by damiera backup")

// Restore loads a backup into an empty database of either kind. If it fails, the database stays empty.
func Restore(ctx context.Context, location string, in io.Reader) (Summary, error) {
	plain, err := unpack(in)
	if err != nil {
		return Summary{}, err
	}
	r := &reader{lines: bufio.NewScanner(plain)}
	r.lines.Buffer(make([]byte, bufferBytes), maxLineBytes)
	if err := r.advance(); err != nil {
		return Summary{}, err
	}
	var head header
	if json.Unmarshal(r.lines.Bytes(), &head) != nil || head.Format != formatName {
		return Summary{}, errNotBackup
	}
	if head.Version != formatVersion {
		return Summary{}, fmt.Errorf("the backup has format %d, from a later Damiera than this one", head.Version)
	}
	if err := r.advance(); err != nil {
		return Summary{}, err
	}
	r.CreatedAt = head.CreatedAt
	err = dump.Restore(ctx, location, head.Schema, r)
	return r.Summary, err
}

// unpack also takes a backup that a browser or an archiver has unpacked already.
func unpack(in io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(in)
	switch start, err := buffered.Peek(2); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case string(start) == `{"`:
		return buffered, nil
	}
	plain, err := gzip.NewReader(buffered)
	if err != nil {
		return nil, errNotBackup
	}
	return plain, nil
}

// reader always stands on the line that it will give next.
type reader struct {
	Summary
	lines   *bufio.Scanner
	number  int
	columns []column
}

func (r *reader) advance() error {
	if r.number++; !r.lines.Scan() {
		return r.damaged(io.ErrUnexpectedEOF)
	}
	return nil
}

func (r *reader) damaged(cause error) error {
	return fmt.Errorf("the backup is damaged or incomplete at line %d: %w", r.number, cmp.Or(r.lines.Err(), cause))
}

func (r *reader) Table() (*dump.Table, error) {
	var line divider
	if err := json.Unmarshal(r.lines.Bytes(), &line); err != nil {
		return nil, r.damaged(err)
	}
	if line.TotalRows != nil {
		return nil, r.checkEnd(*line.TotalRows)
	}
	table := &dump.Table{Name: line.Table}
	for _, c := range line.Columns {
		table.Columns = append(table.Columns, dump.Column(c))
	}
	r.columns = line.Columns
	r.Tables++
	return table, r.advance()
}

func (r *reader) checkEnd(totalRows int64) error {
	if totalRows != r.Rows {
		return r.damaged(fmt.Errorf("it has %d rows, and should have %d", r.Rows, totalRows))
	}
	// Reading to the end is what has gzip compare its checksum.
	if r.lines.Scan() || r.lines.Err() != nil {
		return r.damaged(errors.New("there is more after its end"))
	}
	return nil
}

func (r *reader) Row() ([]any, error) {
	if !bytes.HasPrefix(r.lines.Bytes(), []byte("[")) {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(r.lines.Bytes()))
	decoder.UseNumber()
	var row []any
	if err := decoder.Decode(&row); err != nil {
		return nil, r.damaged(err)
	}
	if len(row) != len(r.columns) || decoder.More() {
		return nil, r.damaged(fmt.Errorf("the line is not one row of %d values", len(r.columns)))
	}
	for i, c := range r.columns {
		var err error
		if row[i], err = decode(c.Kind, row[i]); err != nil {
			return nil, r.damaged(fmt.Errorf("%s is not of the kind %s", c.Name, c.Kind))
		}
	}
	r.Rows++
	return row, r.advance()
}

func decode(kind dump.ColumnKind, value any) (any, error) {
	switch written := value.(type) {
	case nil:
		return nil, nil
	case bool:
		if kind == dump.BooleanColumn {
			return written, nil
		}
	case json.Number:
		switch kind {
		case dump.IntegerColumn:
			return written.Int64()
		case dump.RealColumn:
			return written.Float64()
		}
	case string:
		switch kind {
		case dump.TextColumn:
			return written, nil
		case dump.BytesColumn:
			return base64.StdEncoding.DecodeString(written)
		}
	case map[string]any:
		if encoded, isRaw := written["base64"].(string); isRaw && kind == dump.TextColumn {
			text, err := base64.StdEncoding.DecodeString(encoded)
			return string(text), err
		}
	}
	return nil, errors.ErrUnsupported
}
