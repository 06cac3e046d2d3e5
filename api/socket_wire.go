package api

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// These buffers are kept by every idle socket. A move fits in the one, and a ping in the other.
	readBufferBytes  = 256
	writeBufferBytes = 32
	// maxGathered bounds a write that is made of several frames, and the buffers that are used again.
	maxGathered = 32 << 10
)

// upgrade is a response that gives its connection to a socket without the HTTP server's 8 kB of buffers.
type upgrade struct {
	http.ResponseWriter
	wire *wire
}

func (u *upgrade) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	u.wire = &wire{Conn: conn}
	// A client that did not wait for the answer has frames in the old buffer.
	if buffers.Reader.Buffered() == 0 {
		buffers.Reader = bufio.NewReaderSize(conn, readBufferBytes)
	}
	buffers.Writer = bufio.NewWriterSize(u.wire, writeBufferBytes)
	return u.wire, buffers, nil
}

var gatherings = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// wire is the connection under a socket. It borrows a buffer only while it has something to send.
type wire struct {
	net.Conn
	mu sync.Mutex
	// gathered is set between gather and flush.
	gathered *bytes.Buffer
}

// gather holds writes back until flush, so that they take one system call.
func (w *wire) gather() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.gathered = gatherings.Get().(*bytes.Buffer)
}

func (w *wire) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.gathered != nil && w.gathered.Len()+len(data) <= maxGathered {
		return w.gathered.Write(data)
	}
	if err := w.sendGathered(); err != nil {
		return 0, err
	}
	return w.send(data)
}

func (w *wire) flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	err := w.sendGathered()
	if w.gathered != nil {
		gatherings.Put(w.gathered)
		w.gathered = nil
	}
	return err
}

// Close first sends what is gathered, which may end with the closing frame.
func (w *wire) Close() error {
	_ = w.flush() // The client has gone.
	return w.Conn.Close()
}

// cut ends the connection at once, whatever the client does.
func (w *wire) cut() { _ = w.Conn.Close() }

func (w *wire) sendGathered() error {
	if w.gathered == nil || w.gathered.Len() == 0 {
		return nil
	}
	defer w.gathered.Reset()
	_, err := w.send(w.gathered.Bytes())
	return err
}

func (w *wire) send(data []byte) (int, error) {
	_ = w.SetWriteDeadline(time.Now().Add(socketTimeout)) // The write says what is wrong.
	return w.Conn.Write(data)
}
