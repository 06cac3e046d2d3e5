package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"strconv"
	"time"
)

// line is one kept-alive HTTP connection. It costs a fraction of an
// http.Client, whose work would be taken from the server's cores.
type line struct {
	conn    net.Conn
	reader  *bufio.Reader
	request []byte
	body    bytes.Buffer
	// tag and ownMark are from the last answer that had them, as a page's script keeps them.
	tag, ownMark string
}

func (b *bench) dial() (*line, error) {
	conn, err := net.Dial("tcp", b.server.Address)
	if err != nil {
		return nil, err
	}
	return &line{conn: conn, reader: bufio.NewReaderSize(conn, 8192)}, conn.SetDeadline(time.Now().Add(2 * maxDuration))
}

// call returns the body of a successful answer, which is valid until the next call.
func (l *line) call(method, path, token, body string) ([]byte, error) {
	l.request = l.request[:0]
	for _, part := range [...]string{
		method, " ", path, " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ", token,
		"\r\nContent-Type: application/json\r\nContent-Length: ", strconv.Itoa(len(body)), "\r\n\r\n", body,
	} {
		l.request = append(l.request, part...)
	}
	return l.exchange(method, path)
}

// exchange sends l.request.
func (l *line) exchange(method, path string) ([]byte, error) {
	if _, err := l.conn.Write(l.request); err != nil {
		return nil, err
	}
	status, length, err := l.readHead()
	if status == http.StatusNotModified {
		return nil, cmp.Or(err, l.readBody(0))
	}
	if err == nil {
		err = l.readBody(length)
	}
	if err == nil && status >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s %s: %d: %.300s", method, path, status, l.body.Bytes())
	}
	return l.body.Bytes(), err
}

// readHead returns the length of the body, or -1 if it comes in chunks.
func (l *line) readHead() (status, length int, err error) {
	for length = -1; err == nil; {
		var text []byte
		if text, err = l.reader.ReadSlice('\n'); len(text) <= len("\r\n") {
			break
		}
		if rest, found := bytes.CutPrefix(text, []byte("HTTP/1.1 ")); found {
			status, err = strconv.Atoi(string(rest[:min(len(rest), 3)]))
		} else if rest, found := bytes.CutPrefix(text, []byte("Content-Length: ")); found {
			length, err = strconv.Atoi(string(bytes.TrimSpace(rest)))
		} else if rest, found := bytes.CutPrefix(text, []byte("Etag: ")); found {
			l.tag = string(bytes.TrimSpace(rest))
		} else if rest, found := bytes.CutPrefix(text, []byte("Damiera-Own: ")); found {
			l.ownMark = string(bytes.TrimSpace(rest))
		}
	}
	return status, length, err
}

func (l *line) readBody(length int) error {
	l.body.Reset()
	if length >= 0 {
		l.body.Grow(length)
		room := l.body.AvailableBuffer()[:length]
		_, err := io.ReadFull(l.reader, room)
		l.body.Write(room)
		return err
	}
	if _, err := l.body.ReadFrom(httputil.NewChunkedReader(l.reader)); err != nil {
		return err
	}
	_, err := l.reader.Discard(len("\r\n"))
	return err
}
