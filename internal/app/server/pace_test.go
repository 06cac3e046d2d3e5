package server

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/platform/core"
)

// pipes is a listener in memory, on which the real timeouts run in fake time.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }

func withConnection(t *testing.T, handler echo.HandlerFunc, test func(*testing.T, net.Conn)) {
	synctest.Test(t, func(t *testing.T) {
		a := &app.App{Core: &core.Core{Log: slog.New(slog.DiscardHandler)}}
		e, listener := echo.New(), make(pipes)
		e.Any("/", handler, (&guard{App: a}).wrap)
		server := newServer(a, e)
		go server.Serve(listener) //nolint:errcheck // It ends with Close.
		near, far := net.Pipe()
		listener <- far
		defer time.Sleep(time.Minute)
		defer server.Close()
		defer near.Close()
		test(t, near)
	})
}

func readAnswer(t *testing.T, conn io.Reader) (status int, body string, err error) {
	t.Helper()
	answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return 0, "", err
	}
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	return answer.StatusCode, string(text), err
}

func countBody(c echo.Context) error {
	n, err := io.Copy(io.Discard, c.Request().Body)
	if err != nil {
		return err
	}
	time.Sleep(20 * time.Second) // There is still time to work.
	if err := c.Request().Context().Err(); err != nil {
		return err
	}
	return c.String(http.StatusOK, fmt.Sprint(n))
}

func TestAnUploadLastsAsLongAsItKeepsPace(t *testing.T) {
	for perSecond, want := range map[int]int{2 * bytesPerSecond: http.StatusOK, 10: http.StatusBadRequest} {
		withConnection(t, countBody, func(t *testing.T, conn net.Conn) {
			const seconds = 300
			go func() {
				_, err := fmt.Fprintf(conn, "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n", seconds*perSecond)
				for sent := 0; err == nil && sent < seconds; sent++ {
					time.Sleep(time.Second)
					_, err = conn.Write(make([]byte, perSecond))
				}
			}()
			if status, body, err := readAnswer(t, conn); status != want || err != nil {
				t.Errorf("at %d bytes a second: status %d, %s, error %v", perSecond, status, body, err)
			}
		})
	}
}

// slowReader takes a second for each 8 KiB.
type slowReader struct{ io.Reader }

func (r slowReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer[:min(len(buffer), 8<<10)])
	time.Sleep(time.Duration(n) * time.Second / (8 << 10))
	return n, err
}

func TestADownloadLastsAsLongAsItIsRead(t *testing.T) {
	long := strings.Repeat("x", 2<<20)
	send := func(c echo.Context) error {
		if _, err := io.WriteString(c.Response(), long); err != nil || c.Request().Context().Err() != nil {
			return io.ErrShortWrite
		}
		return nil
	}
	for pause, whole := range map[time.Duration]bool{0: true, time.Minute: false} {
		withConnection(t, send, func(t *testing.T, conn net.Conn) {
			fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: test\r\n\r\n")
			time.Sleep(pause)
			if _, body, err := readAnswer(t, slowReader{conn}); (err == nil && body == long) != whole {
				t.Errorf("after a pause of %v: %d bytes, error %v", pause, len(body), err)
			}
		})
	}
}

func TestAHandlerThatStallsIsToldToStop(t *testing.T) {
	stall := func(c echo.Context) error {
		<-c.Request().Context().Done()
		return c.Request().Context().Err()
	}
	withConnection(t, stall, func(t *testing.T, conn net.Conn) {
		began := time.Now()
		fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: test\r\n\r\n")
		if status, _, err := readAnswer(t, conn); status != http.StatusServiceUnavailable || time.Since(began) != requestTimeout {
			t.Errorf("status %d after %v, error %v", status, time.Since(began), err)
		}
	})
}

func TestAContextThatIsFirstAskedLateHasEnded(t *testing.T) {
	for pause, ended := range map[time.Duration]bool{0: false, requestTimeout: true} {
		var asked, kept context.Context
		var during error
		handler := func(c echo.Context) error {
			if time.Sleep(pause); asked == nil {
				asked = c.Request().Context()
				during = asked.Err()
			} else {
				kept = c.Request().Context()
			}
			return c.NoContent(http.StatusOK)
		}
		withConnection(t, handler, func(t *testing.T, conn net.Conn) {
			for range 2 {
				fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: test\r\n\r\n")
				if _, _, err := readAnswer(t, conn); err != nil {
					t.Fatal(err)
				}
			}
			if (during != nil) != ended || asked.Err() == nil || kept.Err() == nil {
				t.Errorf("after %v: %v in the handler; %v and %v afterwards", pause, during, asked.Err(), kept.Err())
			}
		})
	}
}

func TestHeadersThatStallAreCutOff(t *testing.T) {
	withConnection(t, countBody, func(t *testing.T, conn net.Conn) {
		began := time.Now()
		fmt.Fprint(conn, "GET / HTTP/1.1\r\n")
		if _, err := io.ReadAll(conn); err != nil || time.Since(began) > headerTimeout+time.Second {
			t.Errorf("closed after %v, error %v", time.Since(began), err)
		}
	})
}

func TestASocketOutlivesItsRequest(t *testing.T) {
	echoOnce := func(c echo.Context) error {
		socket, err := websocket.Accept(c.Response(), c.Request(), nil)
		if err == nil {
			go func() {
				defer socket.CloseNow() //nolint:errcheck // The test is over.
				if kind, message, err := socket.Read(context.Background()); err == nil {
					_ = socket.Write(context.Background(), kind, message)
				}
			}()
		}
		return err
	}
	withConnection(t, echoOnce, func(t *testing.T, conn net.Conn) {
		dial := func(context.Context, string, string) (net.Conn, error) { return conn, nil }
		options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dial}}}
		socket, _, err := websocket.Dial(t.Context(), "ws://test/", options) //nolint:bodyclose // The library owns the body.
		if err != nil {
			t.Fatal(err)
		}
		defer socket.CloseNow() //nolint:errcheck // The test is over.
		time.Sleep(time.Hour)
		if err := socket.Write(t.Context(), websocket.MessageText, []byte("still here")); err != nil {
			t.Fatal(err)
		}
		if _, message, err := socket.Read(t.Context()); string(message) != "still here" {
			t.Errorf("message %q, error %v", message, err)
		}
	})
}
