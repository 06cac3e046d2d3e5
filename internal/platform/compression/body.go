package compression

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"strconv"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzhttp"
	"github.com/labstack/echo/v4"
)

// A gzip file (RFC 1952) begins so, and its deflate stream may end with this empty block.
const gzipHeader, lastBlock = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff", "\x03\x00"

var deflaters = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, flate.DefaultCompression) // The level is valid.
	return writer
}}

// Piece is text that is compressed once and by itself, in however many bodies it stands.
type Piece struct {
	plain    []byte
	deflated func() []byte
}

// NewPiece compresses nothing until a client asks for that.
func NewPiece(plain []byte) Piece {
	return Piece{plain, sync.OnceValue(func() []byte {
		var out bytes.Buffer
		writer := deflaters.Get().(*flate.Writer)
		defer deflaters.Put(writer)
		writer.Reset(&out)
		_, _ = writer.Write(plain) // A buffer takes every write.
		_ = writer.Flush()
		return out.Bytes()
	})}
}

// Body is an answer made of pieces, which may be sent many times.
type Body struct{ plain, gzipped func() []byte }

// NewBody is Join for a single piece.
func NewBody(plain []byte) Body { return Join(NewPiece(plain)) }

// Join puts pieces end to end. No gzip library takes blocks that are compressed already, so it writes their wrapping itself.
func Join(pieces ...Piece) Body {
	plain := sync.OnceValue(func() (all []byte) {
		if len(pieces) == 1 {
			return pieces[0].plain
		}
		for _, piece := range pieces {
			all = append(all, piece.plain...)
		}
		return all
	})
	return Body{plain, sync.OnceValue(func() []byte {
		out, sum, length := []byte(gzipHeader), uint32(0), 0
		for _, piece := range pieces {
			out, sum, length = append(out, piece.deflated()...), crc32.Update(sum, crc32.IEEETable, piece.plain), length+len(piece.plain)
		}
		return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(append(out, lastBlock...), sum), uint32(length))
	})}
}

// Send answers with the body, whose content type has been set.
func (b Body) Send(c echo.Context, status int) {
	response, content := c.Response(), b.plain
	// The middleware gives this writer only to a client that takes gzip.
	_, accepted := response.Writer.(*gzhttp.GzipResponseWriter)
	if accepted && !Forgone(c) && Suits(response.Header().Get("Content-Type")) {
		content = b.gzipped
		response.Header().Set("Content-Encoding", "gzip")
	}
	response.Header().Set("Content-Length", strconv.Itoa(len(content())))
	response.WriteHeader(status)
	_, _ = response.Write(content()) // It fails only when the reader has gone.
}
