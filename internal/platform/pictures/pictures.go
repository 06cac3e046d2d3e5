// Package pictures keeps uploaded logos. A picture is decoded under limits and
// encoded afresh, so nothing else that its file held is ever served.
package pictures

import (
	"bytes"
	"image"
	_ "image/gif"
	_ "image/jpeg"
	"image/png"
	"sync"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

// Limits of a picture.
const (
	MaxBytes = 2 << 20
	// MaxSide bounds the width and the height of an upload, and with them the memory to decode it.
	MaxSide = 4096
	// keptSide is the longer side of what is stored.
	keptSide = 256
)

// decoding lets one picture be unpacked at a time.
var decoding sync.Mutex

// Decode makes a small PNG of a PNG, JPEG, GIF or WebP file. It is slow, so call it outside a transaction.
func Decode(field string, file []byte) (*storage.Picture, error) {
	if len(file) > MaxBytes {
		return nil, fault.Invalid(field, "picture_too_heavy", "Max", MaxBytes>>20)
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil || min(size.Width, size.Height) < 1 {
		return nil, fault.Invalid(field, "not_a_picture")
	}
	longer := max(size.Width, size.Height)
	if longer > MaxSide {
		return nil, fault.Invalid(field, "picture_too_large", "Max", MaxSide)
	}
	decoding.Lock()
	defer decoding.Unlock()
	source, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fault.Invalid(field, "not_a_picture")
	}
	scaled := func(side int) int { return max(1, side*min(longer, keptSide)/longer) }
	small := image.NewNRGBA(image.Rect(0, 0, scaled(size.Width), scaled(size.Height)))
	draw.BiLinear.Scale(small, small.Bounds(), source, source.Bounds(), draw.Src, nil)
	var encoded bytes.Buffer
	err = png.Encode(&encoded, small)
	return &storage.Picture{ID: ids.New(), Data: encoded.Bytes()}, err
}

// Replace stores a picture, or for nil none, in the place of an old one, and returns the id to keep.
func Replace(tx *storage.Tx, oldID string, picture *storage.Picture) (string, error) {
	if oldID != "" {
		if err := tx.Delete(&storage.Picture{ID: oldID}); err != nil {
			return "", err
		}
	}
	if picture == nil {
		return "", nil
	}
	return picture.ID, tx.Insert(picture)
}

// Path is the address at which a picture is served, or empty for none.
func Path(id string) string {
	if id == "" {
		return ""
	}
	return "/pictures/" + id
}
