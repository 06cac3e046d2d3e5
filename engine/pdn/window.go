package pdn

import (
	"io"
	"strings"

	"github.com/damiera/damiera/internal/platform/textenc"
)

// lookahead is enough to see the end of the longest comment allowed.
const lookahead = MaxCommentBytes + 1024

// A window slides over the decoded file. Tokens are slices of it, so most are
// read without allocating.
type window struct {
	source io.Reader
	rest   string // at least lookahead bytes, unless the file ends sooner
	line   int
	offset int
	ended  bool
	err    error
}

func newWindow(r io.Reader) window {
	return window{source: textenc.NewReader(&limitedReader{r, MaxFileBytes}), line: 1}
}

func (w *window) fill() {
	if len(w.rest) < lookahead && !w.ended {
		w.slide()
	}
}

func (w *window) slide() {
	const step = 4 * lookahead
	var text strings.Builder
	if w.offset > 0 {
		text.Grow(len(w.rest) + step)
	}
	text.WriteString(w.rest)
	copied, err := io.CopyBuffer(&text, io.LimitReader(w.source, step), make([]byte, 2048))
	w.rest, w.ended, w.err = text.String(), copied < step || err != nil, err
}

// take consumes n bytes that hold no line break.
func (w *window) take(n int) string {
	text := w.rest[:n]
	w.rest = w.rest[n:]
	w.offset += n
	return text
}

func (w *window) takeLines(n int) string {
	w.line += strings.Count(w.rest[:n], "\n")
	return w.take(n)
}

// skipLine consumes everything before the next line break.
func (w *window) skipLine() {
	for w.fill(); w.rest != ""; w.fill() {
		if end := strings.IndexByte(w.rest, '\n'); end >= 0 {
			w.take(end)
			return
		}
		w.take(len(w.rest))
	}
}

type limitedReader struct {
	source io.Reader
	left   int64
}

func (l *limitedReader) Read(p []byte) (int, error) {
	n, err := l.source.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, ErrFileTooLarge
	}
	return n, err
}
