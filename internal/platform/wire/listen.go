package wire

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/damiera/damiera/internal/platform/workers"
)

// MaxMessageBytes bounds a client's message, in however many frames it comes.
const MaxMessageBytes = 4096

var (
	errTooLarge       = errors.New("the message is too large")
	errClosedByClient = errors.New("the client has closed the connection")
)

// Listen returns at once. It hands the client's messages in turn to receive, which must
// not keep their bytes, and calls ended when the connection is gone.
func (w *Wire) Listen(receive func(message []byte), ended func()) {
	var reading sync.WaitGroup
	var err error
	read := func() {
		defer reading.Done()
		err = w.readNext(receive)
	}
	w.pings.timer.Reset(0)
	// This goroutine only waits. Any real work would double its stack for good.
	go func() {
		for err == nil {
			if _, err = w.incoming.Peek(1); err == nil {
				reading.Add(1)
				workers.Go(read)
				reading.Wait()
			}
		}
		w.end(err)
		ended()
	}()
}

// readNext takes in one message, or one control frame.
func (w *Wire) readNext(receive func([]byte)) error {
	frames := &wsutil.Reader{Source: w.incoming, State: ws.StateServerSide, OnIntermediate: w.control}
	header, err := frames.NextFrame()
	if err != nil {
		return err
	}
	if header.OpCode.IsControl() {
		return w.control(header, frames)
	}
	message := buffers.Get().(*bytes.Buffer)
	defer giveBack(message)
	switch size, err := message.ReadFrom(io.LimitReader(frames, MaxMessageBytes+1)); {
	case err != nil:
		return err
	case size > MaxMessageBytes:
		return errTooLarge
	case !w.closing.Load():
		receive(message.Bytes())
	}
	return nil
}

func (w *Wire) control(header ws.Header, frame io.Reader) error {
	payload := make([]byte, header.Length) // The reader has refused one of more than 125 bytes.
	if _, err := io.ReadFull(frame, payload); err != nil {
		return err
	}
	switch header.OpCode {
	case ws.OpPing:
		_ = w.send(ws.OpPong, payload) // A failure ends the next read.
	case ws.OpPong:
		w.pings.answered(payload)
	default:
		return w.agreeToClose(payload)
	}
	return nil
}

// agreeToClose repeats the client's status, if it gave one.
func (w *Wire) agreeToClose(body []byte) error {
	// An answer to our own closing frame is not checked: the library does not know every status that we send.
	if len(body) > 0 && !w.closing.Load() {
		if err := ws.CheckCloseFrameData(ws.ParseCloseFrameData(body)); err != nil {
			return err
		}
		body = body[:2]
	}
	w.sayGoodbye(body)
	return errClosedByClient
}

func (w *Wire) end(cause error) {
	defer w.pings.timer.Stop()
	defer w.cut()
	if _, broken := errors.AsType[ws.ProtocolError](cause); broken {
		w.sayGoodbye(ws.NewCloseFrameBody(ws.StatusProtocolError, cause.Error()))
	} else if errors.Is(cause, errTooLarge) {
		w.sayGoodbye(ws.NewCloseFrameBody(ws.StatusMessageTooBig, cause.Error()))
	} else {
		w.closing.Store(true)
		return
	}
	// Closing with bytes unread would reset the connection, and the client might never see why.
	_, _ = io.Copy(io.Discard, w.incoming)
}
