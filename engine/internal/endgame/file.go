package endgame

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// A file is the values in index order, under gzip, which supplies the checksum.
// The gzip comment names the layout and the variant.
func (t *Tables) label() string {
	if t.English() {
		return "damiera endgames 1 english"
	}
	return "damiera endgames 1 italian"
}

// Write stores the tables.
func (t *Tables) Write(w io.Writer) error {
	packer, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
	if err != nil {
		return err
	}
	packer.Comment = t.label()
	data := make([]byte, len(t.values))
	for i, v := range t.values {
		data[i] = byte(v)
	}
	_, err = packer.Write(data)
	return errors.Join(err, packer.Close())
}

// Read loads what Write stored for the same variant.
func Read(r io.Reader, english bool) (*Tables, error) {
	t := newTables(english)
	unpacker, err := gzip.NewReader(r)
	if err != nil {
		return nil, fmt.Errorf("not an endgame file: %w", err)
	}
	if unpacker.Comment != t.label() {
		return nil, fmt.Errorf("the endgame file is %.40q, not %q", unpacker.Comment, t.label())
	}
	data, err := io.ReadAll(io.LimitReader(unpacker, int64(len(t.values))+1))
	if err != nil {
		return nil, fmt.Errorf("the endgame file is damaged: %w", err)
	}
	if len(data) != len(t.values) {
		return nil, errors.New("the endgame file has the wrong length")
	}
	for i, v := range data {
		t.values[i] = Value(v)
	}
	return t, nil
}
