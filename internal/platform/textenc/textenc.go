// Package textenc reads text files however they were saved: UTF-8 with or
// without a byte order mark, UTF-16 in either byte order, or Windows-1252, with
// any line ending. What comes out is valid UTF-8 with lines ended by "\n".
//
// UTF-8 and Windows-1252 are told apart line by line, because collections are
// often made by joining files from different programs.
package textenc

import (
	"bufio"
	"bytes"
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
	dosEndOfFile   = 0x1A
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
	source  io.Reader // raw, through a UTF-16 decoder if it needs one
	input   []byte    // read but not yet decoded
	output  bytes.Buffer
	afterCR bool
	err     error
}

func (r *reader) Read(p []byte) (int, error) {
	for r.output.Len() == 0 {
		if r.err != nil {
			return 0, r.err
		}
		r.fill()
	}
	return r.output.Read(p)
}

func (r *reader) fill() {
	if r.source == nil {
		r.input = make([]byte, 0, firstChunkSize)
		if r.source, r.err = sniff(r.raw); r.err != nil {
			return
		}
	}
	n, err := r.source.Read(r.input[len(r.input):cap(r.input)])
	r.input, r.err = r.input[:len(r.input)+n], err
	if len(r.input) == firstChunkSize && cap(r.input) < chunkSize {
		r.input = append(make([]byte, 0, chunkSize), r.input...)
	}

	rest := r.input
	for {
		end := lineEnd(rest)
		if end < 0 {
			break
		}
		secondHalfOfCRLF := end == 0 && rest[0] == '\n' && r.afterCR
		if !secondHalfOfCRLF {
			r.decode(rest[:end])
			r.output.WriteByte('\n')
		}
		r.afterCR = rest[end] == '\r'
		rest = rest[end+1:]
	}
	switch {
	case err != nil:
		r.decode(rest)
		rest = nil
	case len(rest) == chunkSize:
		whole := wholeRunes(rest)
		r.decode(rest[:whole])
		rest, r.afterCR = rest[whole:], false
	}
	r.input = append(r.input[:0], rest...)
}

func lineEnd(text []byte) int {
	for i, b := range text {
		if b == '\n' || b == '\r' {
			return i
		}
	}
	return -1
}

// decode converts one line, or one piece of a very long line.
func (r *reader) decode(line []byte) {
	line = bytes.Trim(line, string(rune(dosEndOfFile)))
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
