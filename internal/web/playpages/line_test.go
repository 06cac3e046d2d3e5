package playpages_test

import (
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

// line carries connections to a site, and can be cut and mended.
type line struct {
	url string

	mu   sync.Mutex
	site *apptest.Site
	down bool
	open []net.Conn
}

func newLine(t *testing.T, site *apptest.Site) *line {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	l := &line{site: site, url: "http://" + listener.Addr().String()}
	t.Cleanup(func() {
		listener.Close()
		l.set(false)
	})
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			l.carry(near)
		}
	}()
	return l
}

func (l *line) carry(near net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.down {
		near.Close()
		return
	}
	far, err := net.Dial("tcp", strings.TrimPrefix(l.site.URL, "http://"))
	if err != nil {
		near.Close()
		return
	}
	l.open = append(l.open, near, far)
	for from, to := range map[net.Conn]net.Conn{near: far, far: near} {
		go func() {
			if _, err := io.Copy(to, from); !errors.Is(err, os.ErrDeadlineExceeded) {
				to.Close()
			}
		}()
	}
}

func (l *line) set(up bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.down = !up
	for _, connection := range l.open {
		connection.Close()
	}
	l.open = nil
}

// divert cuts the open connections, and carries new ones to another site.
func (l *line) divert(site *apptest.Site) {
	l.mu.Lock()
	l.site = site
	l.mu.Unlock()
	l.set(true)
}

// strand stops carrying the open connections without closing them.
func (l *line) strand() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, connection := range l.open {
		_ = connection.SetDeadline(time.Now())
	}
}
