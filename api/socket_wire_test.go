package api

import (
	"net"
	"slices"
	"strings"
	"testing"
)

type notedWrites struct {
	net.Conn
	writes []string
}

func (c *notedWrites) Write(data []byte) (int, error) {
	c.writes = append(c.writes, string(data))
	return len(data), nil
}

func TestAWireSendsWhatItGathersInOneWriteAndInOrder(t *testing.T) {
	near, far := net.Pipe()
	defer far.Close()
	conn := &notedWrites{Conn: near}
	w, large := &wire{Conn: conn}, strings.Repeat("x", maxGathered)
	write := func(texts ...string) {
		for _, text := range texts {
			if n, err := w.Write([]byte(text)); n != len(text) || err != nil {
				t.Fatal(n, err)
			}
		}
	}
	write("ping")
	w.gather()
	write("snapshot ", "ack", large, "pong")
	if err := w.flush(); err != nil || w.gathered != nil {
		t.Fatalf("flushing gave %v, and kept %v", err, w.gathered)
	}
	w.gather()
	write("snapshot ", "goodbye")
	if err := w.Close(); err != nil || !slices.Equal(conn.writes, []string{"ping", "snapshot ack", large, "pong", "snapshot goodbye"}) {
		t.Errorf("closing gave %v, after %.20q", err, conn.writes)
	}
}
