package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"time"
)

// line is one kept-alive HTTP connection. It costs a fraction of an
// http.Client, whose work would be taken from the server's cores.
type line struct {
	conn    net.Conn
	reader  *bufio.Reader
	request []byte
	body    bytes.Buffer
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
	l.request = fmt.Appendf(l.request[:0], "%s %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n"+
		"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", method, path, token, len(body), body)
	if _, err := l.conn.Write(l.request); err != nil {
		return nil, err
	}
	answer, err := http.ReadResponse(l.reader, nil)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	l.body.Reset()
	if _, err := l.body.ReadFrom(answer.Body); err != nil {
		return nil, err
	}
	if answer.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s %s: %s: %.300s", method, path, answer.Status, l.body.Bytes())
	}
	return l.body.Bytes(), nil
}
