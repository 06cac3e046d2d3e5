package diagram

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/damiera/damiera/engine"
)

// The size of a PNG picture, which is what previews of links expect. The board
// is in its middle, so that a square cut from there holds it whole.
const (
	PNGWidth  = 1200
	PNGHeight = 630

	boardPixels = 560
	framePixels = 10
)

// tones are those of the pieces in static/img.
type tones struct{ edge, rim, top, ring, crown uint32 }

var pieceTones = map[engine.Color]tones{
	engine.White: {edge: 0x5c4528, rim: 0xd6c39c, top: 0xfcf6e6, ring: 0xd3c099, crown: 0xa8761c},
	engine.Black: {edge: 0x0b0908, rim: 0x1b1715, top: 0x38312d, ring: 0x625851, crown: 0xe3b95a},
}

type point struct{ x, y float32 }

var crown = []point{{37, 47}, {33, 29}, {43, 36}, {50, 24}, {57, 36}, {67, 29}, {63, 47}}

// WritePNG draws the position and its marked squares, without numbers or arrows.
func (d Diagram) WritePNG(out io.Writer) error {
	picture := image.NewRGBA(image.Rect(0, 0, PNGWidth, PNGHeight))
	fill := func(area image.Rectangle, tone uint32) {
		draw.Draw(picture, area, paint(tone), image.Point{}, draw.Src)
	}
	size := d.Position.Variant().BoardSize()
	pixels := boardPixels / size
	board := image.Rect(0, 0, size*pixels, size*pixels)
	board = board.Add(picture.Rect.Max.Sub(board.Max).Div(2))
	fill(picture.Rect, 0x1d5c45)
	fill(board.Inset(-framePixels), 0x4a3220)
	fill(board, 0xf0dfbf)
	for _, square := range d.squares() {
		x, y := d.corner(square)
		area := image.Rect(0, 0, pixels, pixels).Add(board.Min).Add(image.Pt(x, y).Mul(pixels).Div(side))
		if slices.Contains(d.Marked, square) {
			fill(area, 0xbf9c45)
		} else {
			fill(area, 0xa3764d)
		}
		if piece := d.Position.At(square); piece != engine.NoPiece {
			tile{picture, area}.drawPiece(piece)
		}
	}
	return png.Encode(out, picture)
}

func paint(tone uint32) image.Image {
	return image.NewUniform(color.RGBA{uint8(tone >> 16), uint8(tone >> 8), uint8(tone), 0xff})
}

// tile is one square of a picture, drawn on in the units of side.
type tile struct {
	picture *image.RGBA
	area    image.Rectangle
}

func (t tile) drawPiece(piece engine.Piece) {
	tones := pieceTones[piece.Color()]
	if piece == engine.WhiteKing || piece == engine.BlackKing {
		t.drawDisc(53, tones)
		t.drawDisc(37, tones)
		t.fill(crown, tones.crown)
		return
	}
	t.drawDisc(45, tones)
	t.fill(oval(45, 0, 16, 13), tones.ring)
	t.fill(oval(45, 0, 14, 11), tones.top)
}

func (t tile) drawDisc(y float64, tones tones) {
	t.fill(oval(y, 10, 41, 34), tones.edge)
	t.fill(oval(y, 10, 39, 32), tones.rim)
	t.fill(oval(y, 0, 41, 34), tones.edge)
	t.fill(oval(y, 0, 39, 32), tones.top)
	t.fill(oval(y, 0, 30, 24), tones.ring)
	t.fill(oval(y, 0, 28, 22), tones.top)
}

// oval is an ellipse about the tile's upright axis, with its lower half dropped by depth.
func oval(y, depth, radiusX, radiusY float64) (outline []point) {
	const steps = 24
	for half, drop := range []float64{depth, 0} {
		for step := range steps + 1 {
			sin, cos := math.Sincos(math.Pi * float64(half*steps+step) / steps)
			outline = append(outline, point{float32(side/2 + radiusX*cos), float32(y + drop + radiusY*sin)})
		}
	}
	return outline
}

func (t tile) fill(outline []point, tone uint32) {
	shape, scale := vector.NewRasterizer(t.area.Dx(), t.area.Dy()), float32(t.area.Dx())/side
	shape.MoveTo(outline[0].x*scale, outline[0].y*scale)
	for _, p := range outline[1:] {
		shape.LineTo(p.x*scale, p.y*scale)
	}
	shape.ClosePath()
	shape.Draw(t.picture, t.area, paint(tone), image.Point{})
}
