package archive

import (
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"io"

	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

const chunkBytes = 512 << 10

// storeFile keeps a file in the database, where any process can import it and
// a restart cannot lose it. On failure it keeps nothing.
func (s *Service) storeFile(ctx context.Context, importID string, file io.Reader, limit int64) (size int64, err error) {
	defer func() {
		if err != nil {
			s.discardFile(ctx, importID, size)
		}
	}()
	buffer := make([]byte, chunkBytes)
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed)
	for number := 0; ; number++ {
		n, err := fill(file, buffer)
		switch {
		case err != nil:
			return size, err
		case number == 0 && !holdsGames(buffer[:n]):
			return size, fault.Invalid("file", "no_games")
		case size+int64(n) > limit:
			return size, fault.TooLarge(limit)
		case n == 0:
			return size, nil
		}
		var packed bytes.Buffer
		compressor.Reset(&packed)
		_, _ = compressor.Write(buffer[:n]) // a Buffer cannot fail
		_ = compressor.Close()
		size += int64(n)
		err = s.write(ctx, func(tx *storage.Tx) error {
			return tx.Insert(&archivedb.ImportChunk{ImportID: importID, Number: number, CreatedAt: tx.Now.Wall, Data: packed.Bytes()})
		})
		if err != nil {
			return size, err
		}
	}
}

// fill is io.ReadFull, except that it tells the end of a file from an upload that was cut off.
func fill(file io.Reader, buffer []byte) (int, error) {
	for filled := 0; ; {
		n, err := file.Read(buffer[filled:])
		filled += n
		switch {
		case errors.Is(err, io.EOF), err == nil && filled == len(buffer):
			return filled, nil
		case err != nil && fault.From(err).Kind == fault.KindInternal:
			unreadable := fault.Malformed("upload_cut_short")
			unreadable.Cause = err
			return 0, unreadable
		case err != nil:
			return 0, err
		}
	}
}

func holdsGames(start []byte) bool {
	return !errors.Is(pdn.NewReader(bytes.NewReader(start)).Skip(), pdn.ErrNoGames)
}

// discardFile leaves what it cannot delete to be tidied later.
func (s *Service) discardFile(ctx context.Context, importID string, size int64) {
	for number := 0; int64(number)*chunkBytes < size; number++ {
		chunk := []archivedb.ImportChunk{{ImportID: importID, Number: number}}
		if s.write(context.WithoutCancel(ctx), func(tx *storage.Tx) error { return archivedb.DeleteImportChunks(tx, chunk) }) != nil {
			return
		}
	}
}

// A chunkReader reads a stored file back.
type chunkReader struct {
	source   storage.Reader
	importID string
	next     int
	chunk    io.Reader
	read     int64
}

func (c *chunkReader) Read(p []byte) (int, error) {
	if c.chunk == nil {
		stored, err := archivedb.FindImportChunk(c.source, c.importID, c.next)
		if err != nil {
			return 0, err
		} else if stored == nil {
			return 0, io.EOF
		}
		c.chunk, c.next = flate.NewReader(bytes.NewReader(stored.Data)), c.next+1
	}
	n, err := c.chunk.Read(p)
	if c.read += int64(n); errors.Is(err, io.EOF) {
		c.chunk, err = nil, nil
	}
	return n, err
}
