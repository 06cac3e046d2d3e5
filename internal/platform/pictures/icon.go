package pictures

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"golang.org/x/image/draw"

	"github.com/damiera/damiera/internal/storage"
)

// safeZone is the diameter of what no phone cuts from an icon, as a share of its side.
const safeZone = 0.8

// Icon makes a PNG of a white square, with a picture in its safe zone.
func Icon(picture *storage.Picture, side int) ([]byte, error) {
	source, err := png.Decode(bytes.NewReader(picture.Data))
	if err != nil {
		return nil, err
	}
	width, height := float64(source.Bounds().Dx()), float64(source.Bounds().Dy())
	scale := safeZone * float64(side) / math.Hypot(width, height)
	left, top := (side-int(width*scale))/2, (side-int(height*scale))/2
	icon := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(icon, icon.Bounds(), image.White, image.Point{}, draw.Src)
	draw.CatmullRom.Scale(icon, image.Rect(left, top, side-left, side-top), source, source.Bounds(), draw.Over, nil)
	var encoded bytes.Buffer
	err = png.Encode(&encoded, icon)
	return encoded.Bytes(), err
}
