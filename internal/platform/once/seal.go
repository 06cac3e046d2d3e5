package once

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"fmt"

	"github.com/damiera/damiera/internal/platform/fault"
)

// derive makes 32 bytes from the key. Those for one purpose tell nothing of those for another.
func (r Request) derive(purpose string, content []byte) []byte {
	mac := hmac.New(sha256.New, fmt.Appendf(nil, "%q", r.Key))
	mac.Write(append([]byte(purpose), content...))
	return mac.Sum(nil)
}

func (r Request) id() string { return hex.EncodeToString(r.derive("id", nil)) }

// cipher is one that only a copy of the request can make again, so the database
// holds neither an answer's secrets nor anything of the request.
func (r Request) cipher() cipher.AEAD {
	var content []byte
	if r.Content != nil {
		content = r.Content()
	}
	block, _ := aes.NewCipher(r.derive("answer", content)) // It fails only on a key of another size.
	aead, _ := cipher.NewGCMWithRandomNonce(block)         // It fails only on a cipher that is not AES.
	return aead
}

// seal encrypts an answer. One that is too large is stored as nothing.
func (r Request) seal(answer *Answer) []byte {
	var plain bytes.Buffer
	if len(answer.Body) <= MaxAnswerBytes {
		_ = gob.NewEncoder(&plain).Encode(answer) // A buffer takes every write.
	}
	return r.cipher().Seal(nil, nil, plain.Bytes(), nil)
}

func (r Request) open(sealed []byte) (*Answer, error) {
	plain, err := r.cipher().Open(nil, nil, sealed, nil)
	if err != nil {
		return nil, fault.Invalid("", "idempotency_key_reused")
	}
	if len(plain) == 0 {
		return nil, fault.Conflict("request_already_done")
	}
	answer := &Answer{}
	if err := gob.NewDecoder(bytes.NewReader(plain)).Decode(answer); err != nil {
		return nil, err
	}
	answer.Header.Set(ReplayedHeader, "true")
	return answer, nil
}
