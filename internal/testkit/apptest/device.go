package apptest

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
)

// Device is a browser that subscribes to pushes, with a push service of its own on loopback.
type Device struct {
	*Receiver
	t      testing.TB
	key    *ecdh.PrivateKey
	secret []byte
}

// Push is one that a device has decrypted.
type Push struct {
	Title  string      `json:"title"`
	Body   string      `json:"body"`
	URL    string      `json:"url"`
	Kind   string      `json:"kind"`
	Lang   string      `json:"lang"`
	Header http.Header `json:"-"`
}

// NewDevice makes one with new keys.
func NewDevice(t testing.TB) *Device {
	return &Device{NewReceiver(t), t, must[*ecdh.PrivateKey](t)(ecdh.P256().GenerateKey(rand.Reader)), []byte(rand.Text()[:16])}
}

// Subscription is what its browser would give as JSON.
func (d *Device) Subscription() JSON {
	encode := base64.RawURLEncoding.EncodeToString
	return JSON{
		"endpoint": d.URL + "/secret-path", "expirationTime": nil,
		"keys": JSON{"p256dh": encode(d.key.PublicKey().Bytes()), "auth": encode(d.secret)},
	}
}

// Pushes returns those since the last time.
func (d *Device) Pushes() (pushes []Push) {
	d.t.Helper()
	for _, call := range d.Take() {
		push := Push{Header: call.Header}
		if err := json.Unmarshal(d.decrypt(call.Body), &push); err != nil {
			d.t.Fatal(err)
		}
		pushes = append(pushes, push)
	}
	return pushes
}

// decrypt is the receiver's half of RFC 8291. It shares no code with the library that encrypts.
func (d *Device) decrypt(body []byte) []byte {
	d.t.Helper()
	bytesOf := must[[]byte](d.t)
	salt, recordSize, sender, record := body[:16], binary.BigEndian.Uint32(body[16:]), body[21:21+body[20]], body[21+body[20]:]
	if len(body) > 4096 || len(record) > int(recordSize) {
		d.t.Fatalf("a push of %d bytes, with a record size of %d", len(body), recordSize)
	}
	shared := bytesOf(d.key.ECDH(must[*ecdh.PublicKey](d.t)(ecdh.P256().NewPublicKey(sender))))
	material := bytesOf(hkdf.Key(sha256.New, shared, d.secret, "WebPush: info\x00"+string(d.key.PublicKey().Bytes())+string(sender), 32))
	key := bytesOf(hkdf.Key(sha256.New, material, salt, "Content-Encoding: aes128gcm\x00", 16))
	nonce := bytesOf(hkdf.Key(sha256.New, material, salt, "Content-Encoding: nonce\x00", 12))
	gcm := must[cipher.AEAD](d.t)(cipher.NewGCM(must[cipher.Block](d.t)(aes.NewCipher(key))))
	text, last := strings.CutSuffix(strings.TrimRight(string(bytesOf(gcm.Open(nil, nonce, record, nil))), "\x00"), "\x02")
	if !last {
		d.t.Fatal("the push does not end its last record")
	}
	return []byte(text)
}

// Subscribe logs the player in on a new device.
func (c *Client) Subscribe() *Device {
	c.Site.T.Helper()
	device := NewDevice(c.Site.T)
	c.Login().Post("/me/push-subscriptions", device.Subscription()).Want(http.StatusCreated)
	return device
}
