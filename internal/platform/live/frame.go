package live

import (
	"bytes"
	"encoding/json"
	"sync"
	"sync/atomic"
)

// maxReusedFrame is the size past which a frame's buffer is left to the collector.
const maxReusedFrame = 32 << 10

var frames = sync.Pool{New: func() any { return new(frame) }}

// frame is a message in JSON, which its recipients share. Frames would be the largest part of a
// move's garbage, so each is used again when its last holder releases it. Not releasing one is harmless.
type frame struct {
	text    bytes.Buffer
	holders atomic.Int32
}

// newFrame returns a frame that its caller holds.
func newFrame(message Message) (*frame, error) {
	f := frames.Get().(*frame)
	f.text.Reset()
	f.holders.Store(1)
	return f, json.NewEncoder(&f.text).Encode(message)
}

func (f *frame) bytes() []byte { return bytes.TrimSuffix(f.text.Bytes(), []byte("\n")) }

func (f *frame) hold() { f.holders.Add(1) }

func (f *frame) release() {
	if f.holders.Add(-1) == 0 && f.text.Cap() <= maxReusedFrame {
		frames.Put(f)
	}
}
