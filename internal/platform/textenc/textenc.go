// Package textenc reads text files however they were saved: UTF-8 with or
// without a byte order mark, UTF-16 in either byte order, or Windows-1252, with
// any line ending. What comes out is valid UTF-8 with lines ended by "\n".
//
// UTF-8 and Windows-1252 are told apart line by line, because collections are
// often made by joining files from different programs. That rules out
// golang.org/x/net/html/charset, which judges a file by its first 1,024 bytes.
package textenc

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const (
	chunkSize      = 32 << 10
	firstChunkSize = 2 << 10 // many texts are one short game
	sniffSize      = 512
	byteOrderMark  = "\uFEFF"
	dosEndOfFile   = "\x1A"
)

// Decode returns a whole file as text.
func Decode(data []byte) string {
	var text strings.Builder
	_, _ = io.Copy(&text, NewReader(bytes.NewReader(data))) // neither side can fail
	return text.String()
}

// NewReader decodes r as it is read, in constant memory.
func NewReader(r io.Reader) io.Reader {
	return &reader{raw: r}
}

type reader struct {
	raw     io.Reader
	lines   *bufio.Scanner
	output  bytes.Buffer
	afterCR bool
	err     error
}

func (r *reader) Read(p []byte) (int, error) {
	if r.lines == nil && r.err == nil {
		r.lines, r.err = scanLines(r.raw)
	}
	for r.output.Len() < len(p) && r.err == nil {
		if r.lines.Scan() {
			r.add(r.lines.Bytes())
		} else {
			r.err = cmp.Or(r.lines.Err(), io.EOF)
		}
	}
	if r.output.Len() == 0 {
		return 0, r.err
	}
	return r.output.Read(p)
}

func scanLines(raw io.Reader) (*bufio.Scanner, error) {
	source, err := sniff(raw)
	lines := bufio.NewScanner(source)
	lines.Buffer(make([]byte, firstChunkSize), chunkSize)
	lines.Split(nextLine)
	return lines, err
}

// nextLine cuts after each CR and each LF, and a very long line into pieces.
func nextLine(data []byte, atEOF bool) (int, []byte, error) {
	length := bytes.IndexAny(data, "\r\n") + 1
	switch {
	case length > 0:
	case atEOF && len(data) > 0:
		length = len(data)
	case len(data) == chunkSize:
		length = wholeRunes(data)
	default:
		return 0, nil, nil
	}
	return length, data[:length], nil
}

func (r *reader) add(line []byte) {
	text := bytes.TrimRight(line, "\r\n")
	secondHalfOfCRLF := r.afterCR && line[0] == '\n'
	if r.decode(text); len(text) < len(line) && !secondHalfOfCRLF {
		r.output.WriteByte('\n')
	}
	r.afterCR = line[len(line)-1] == '\r'
}

// decode converts one line, or one piece of a very long line.
func (r *reader) decode(line []byte) {
	line = bytes.Trim(line, dosEndOfFile)
	if bytes.Contains(line, []byte(byteOrderMark)) {
		line = bytes.ReplaceAll(line, []byte(byteOrderMark), nil)
	}
	if utf8.Valid(line) {
		r.output.Write(line)
		return
	}
	for _, b := range line {
		r.output.WriteRune(charmap.Windows1252.DecodeByte(b))
	}
}

// wholeRunes is the length of text without a last character that was cut short.
func wholeRunes(text []byte) int {
	for start := len(text) - 1; start > len(text)-utf8.UTFMax; start-- {
		if utf8.RuneStart(text[start]) && !utf8.FullRune(text[start:]) {
			return start
		}
	}
	return len(text)
}

// sniff recognises UTF-16 by its byte order mark, or else by the zero half of
// most of its characters.
func sniff(raw io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(raw, sniffSize)
	head, err := buffered.Peek(sniffSize)
	if err != nil && err != io.EOF {
		return nil, err
	}
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	mostlyZero := func(half int) bool {
		return zeros[half] > len(head)/4 && zeros[1-half] <= len(head)/16
	}
	var order unicode.Endianness
	switch {
	case bytes.HasPrefix(head, []byte{0xFF, 0xFE}), mostlyZero(1):
		order = unicode.LittleEndian
	case bytes.HasPrefix(head, []byte{0xFE, 0xFF}), mostlyZero(0):
		order = unicode.BigEndian
	default:
		return buffered, nil
	}
	return unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(buffered), nil
}
