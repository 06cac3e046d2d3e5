package wire

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/labstack/echo/v4"
)

const handshake = "GET / HTTP/1.1\r\nHost: test\r\nConnection: keep-alive, Upgrade\r\nUpgrade: WebSocket\r\n" +
	"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n\r\n"

// client speaks in raw frames to a wire that sends each message back.
type client struct {
	*testing.T
	conn     net.Conn
	incoming *bufio.Reader
	status   int
	wire     *Wire
	ended    chan struct{}
	// firstPing is the payload of the ping with which a wire begins.
	firstPing []byte
}

func connect(t *testing.T, request string) *client {
	c, e, accepted := &client{T: t, ended: make(chan struct{})}, echo.New(), make(chan *Wire, 1)
	e.GET("/", func(ctx echo.Context) error {
		w := Accept(ctx)
		if accepted <- w; w != nil {
			w.Listen(func(message []byte) { _ = w.Send(message) }, func() { close(c.ended) })
		}
		return nil
	})
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	c.must(err)
	t.Cleanup(func() { _ = conn.Close() })
	c.must(conn.SetDeadline(time.Now().Add(time.Minute)))
	c.conn, c.incoming = conn, bufio.NewReader(conn)
	fmt.Fprint(conn, request)
	answer, err := http.ReadResponse(c.incoming, nil)
	c.must(err)
	defer answer.Body.Close()
	c.status, c.wire = answer.StatusCode, <-accepted
	return c
}

// open returns a client that has been pinged, and has not answered.
func open(t *testing.T) *client {
	c := connect(t, handshake)
	c.firstPing = c.next(ws.OpPing)
	return c
}

func (c *client) must(err error) {
	if c.Helper(); err != nil {
		c.Fatal(err)
	}
}

func masked(kind ws.OpCode, last bool, payload string) []byte {
	return ws.MustCompileFrame(ws.MaskFrame(ws.NewFrame(kind, last, []byte(payload))))
}

func (c *client) write(frames ...[]byte) {
	_, err := c.conn.Write(slices.Concat(frames...))
	c.must(err)
}

func readFrame(from io.Reader) (frame ws.Frame, err error) {
	if frame.Header, err = ws.ReadHeader(from); err == nil {
		frame.Payload, err = io.ReadAll(io.LimitReader(from, frame.Header.Length))
	}
	return frame, err
}

func (c *client) next(kind ws.OpCode) []byte {
	c.Helper()
	frame, err := readFrame(c.incoming)
	if c.must(err); frame.Header.OpCode != kind {
		c.Fatalf("a frame of kind %d came in place of %d: %.50q", frame.Header.OpCode, kind, frame.Payload)
	}
	return frame.Payload
}

func (c *client) wantEnd() {
	c.Helper()
	if rest, err := io.ReadAll(c.incoming); len(rest) > 0 || err != nil {
		c.Errorf("the connection ended with %q and %v", rest, err)
	}
	<-c.ended
}

func TestOnlyAHandshakeIsAccepted(t *testing.T) {
	for request, want := range map[string]int{
		handshake:                                 http.StatusSwitchingProtocols,
		"GET / HTTP/1.1\r\nHost: test\r\n\r\n":    http.StatusUpgradeRequired,
		strings.Replace(handshake, "MDEy", "", 1): http.StatusBadRequest,
	} {
		if c := connect(t, request); c.status != want || (c.wire != nil) != (want == http.StatusSwitchingProtocols) {
			t.Errorf("%q: status %d, wire %v", request, c.status, c.wire)
		}
	}
}

func TestAMessageSentWithTheHandshakeIsNotLost(t *testing.T) {
	c := connect(t, handshake+string(masked(ws.OpText, true, "early")))
	for range 2 { // The first ping races with the answer.
		frame, err := readFrame(c.incoming)
		if c.must(err); string(frame.Payload) == "early" {
			return
		}
	}
	t.Error("the message did not come back")
}

func TestAMessageMayComeInFragmentsWithAPingBetween(t *testing.T) {
	c, half := open(t), strings.Repeat("x", MaxMessageBytes/2)
	c.write(masked(ws.OpText, false, half), masked(ws.OpPing, true, "there?"), masked(ws.OpContinuation, true, half),
		masked(ws.OpPing, true, ""), masked(ws.OpBinary, true, ""), masked(ws.OpText, true, "last"))
	got := []string{string(c.next(ws.OpPong)), string(c.next(ws.OpText)), string(c.next(ws.OpPong)), string(c.next(ws.OpText)), string(c.next(ws.OpText))}
	if !slices.Equal(got, []string{"there?", half + half, "", "", "last"}) {
		t.Errorf("the answers were %.20q", got)
	}
}

func TestAClientIsToldWhyItsFramesEndTheConnection(t *testing.T) {
	half := strings.Repeat("x", MaxMessageBytes/2)
	for name, sent := range map[string]struct {
		frames []byte
		want   Status
	}{
		"too large":         {masked(ws.OpText, true, strings.Repeat(half, 50)), ws.StatusMessageTooBig},
		"too large in two":  {slices.Concat(masked(ws.OpText, false, half), masked(ws.OpContinuation, true, half+"x")), ws.StatusMessageTooBig},
		"not masked":        {ws.MustCompileFrame(ws.NewTextFrame([]byte("plain"))), ws.StatusProtocolError},
		"a long ping":       {masked(ws.OpPing, true, half), ws.StatusProtocolError},
		"only a sequel":     {masked(ws.OpContinuation, true, "rest"), ws.StatusProtocolError},
		"a reserved status": {masked(ws.OpClose, true, string(ws.NewCloseFrameBody(1005, ""))), ws.StatusProtocolError},
		"half a status":     {masked(ws.OpClose, true, "x"), ws.StatusProtocolError},
		"its own goodbye":   {masked(ws.OpClose, true, string(ws.NewCloseFrameBody(ws.StatusGoingAway, "bye"))), ws.StatusGoingAway},
		"a bare goodbye":    {masked(ws.OpClose, true, ""), 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := open(t)
			c.write(sent.frames)
			if status, _ := ws.ParseCloseFrameData(c.next(ws.OpClose)); status != sent.want {
				t.Errorf("closed with %d", status)
			}
			c.wantEnd()
		})
	}
}

func TestNothingFollowsAClosingFrameWhetherOrNotTheClientAgrees(t *testing.T) {
	for _, answer := range [][]byte{masked(ws.OpClose, true, ""), nil} {
		c := open(t)
		c.wire.Close(ServiceRestart, "back soon")
		c.wire.Close(TryAgainLater, "second thoughts")
		if status, reason := ws.ParseCloseFrameData(c.next(ws.OpClose)); status != ServiceRestart || reason != "back soon" {
			t.Errorf("closed with %d, %s", status, reason)
		}
		if c.wire.Send([]byte("late")) == nil {
			t.Error("a message was sent after the closing frame")
		}
		c.write(masked(ws.OpText, true, "late"), answer)
		c.wantEnd()
	}
}

// Otherwise the server would wait out its second for every browser as it stops.
func TestABrowserAgreesToCloseByRepeatingTheServersStatus(t *testing.T) {
	for _, status := range []Status{ServiceRestart, TryAgainLater} {
		c := open(t)
		c.wire.Close(status, "test")
		if err := c.wire.agreeToClose(c.next(ws.OpClose)); !errors.Is(err, errClosedByClient) {
			t.Errorf("repeating %d gave %v", status, err)
		}
	}
}

func TestOnlyTheAnswerToAPingKeepsALineAndMeasuresIt(t *testing.T) {
	for _, answers := range []bool{true, false} {
		c := open(t)
		pong := "unasked"
		if answers {
			pong = string(c.firstPing)
		}
		c.write(masked(ws.OpPong, true, pong), masked(ws.OpText, true, "after"))
		if c.next(ws.OpText); (c.wire.RoundTrip() > 0) != answers {
			t.Errorf("after the pong %q the round trip is %v", pong, c.wire.RoundTrip())
		}
		if c.wire.pings.timer.Reset(0); answers {
			c.next(ws.OpPing)
		} else {
			c.wantEnd()
		}
	}
}

type notedWrites struct {
	net.Conn
	writes [][]byte
}

func (c *notedWrites) SetWriteDeadline(time.Time) error { return nil }

func (c *notedWrites) Write(data []byte) (int, error) {
	c.writes = append(c.writes, slices.Clone(data))
	return len(data), nil
}

func TestShortMessagesShareAWriteAndALongOneIsNotCopied(t *testing.T) {
	conn, long := &notedWrites{}, bytes.Repeat([]byte("x"), maxGathered)
	messages := [][]byte{[]byte("snapshot"), []byte("ack"), long, []byte("pong")}
	if err := newWire(conn, nil).Send(messages...); err != nil || len(conn.writes) != 3 || !bytes.Equal(conn.writes[1], long) {
		t.Fatalf("sending gave %v, in the writes %.30q", err, conn.writes)
	}
	sent := bytes.NewReader(slices.Concat(conn.writes...))
	for _, message := range messages {
		if frame, err := readFrame(sent); err != nil || !bytes.Equal(frame.Payload, message) {
			t.Errorf("%.20q came as %.20q, with %v", message, frame.Payload, err)
		}
	}
}
