// Package ids makes the identifiers of stored things.
package ids

import (
	"crypto/rand"
	"encoding/binary"
	"sync"
	"time"
)

const (
	alphabet     = "0123456789abcdefghjkmnpqrstvwxyz"
	timeDigits   = 9
	randomDigits = 9
)

var last struct {
	sync.Mutex
	millis, tail uint64
}

// New returns an id that sorts after every earlier one of this process, so
// that lists can be paged by id and indexes grow at one end. It is no secret.
func New() string {
	last.Lock()
	if now := uint64(time.Now().UnixMilli()); now > last.millis {
		// The top bit stays clear to leave room for counting up.
		last.millis, last.tail = now, random()>>(64-5*randomDigits+1)
	} else {
		last.tail += 1 + random()>>44
	}
	millis, tail := last.millis, last.tail
	last.Unlock()

	var id [timeDigits + randomDigits]byte
	encode(id[:timeDigits], millis)
	encode(id[timeDigits:], tail)
	return string(id[:])
}

// Random returns length letters and digits, each with five bits of chance.
func Random(length int) string {
	text := make([]byte, length)
	rand.Read(text)
	for i, b := range text {
		text[i] = alphabet[b&31]
	}
	return string(text)
}

func random() uint64 {
	var b [8]byte
	rand.Read(b[:])
	return binary.LittleEndian.Uint64(b[:])
}

func encode(digits []byte, n uint64) {
	for i := len(digits) - 1; i >= 0; i-- {
		digits[i] = alphabet[n&31]
		n >>= 5
	}
}
