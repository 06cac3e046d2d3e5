// Package diagram draws positions as SVG.
package diagram

import (
	"cmp"
	"fmt"
	"html"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/templates"
)

// side is the length of a square in the picture's own units.
const side = 100

var pieceNames = [...]string{
	engine.WhiteMan:  "white-man",
	engine.WhiteKing: "white-king",
	engine.BlackMan:  "black-man",
	engine.BlackKing: "black-king",
}

// Diagram is a position and how to show it.
type Diagram struct {
	Position engine.Position
	// Flipped puts Black at the bottom.
	Flipped bool
	// Numbers prints each square's number.
	Numbers bool
	// Marked squares are tinted, as those of the last move are.
	Marked []engine.Square
	// Arrows are paths to draw over the pieces.
	Arrows [][]engine.Square
	// Label describes the picture to someone who cannot see it.
	Label string
}

// Inline is the diagram as part of a page, whose stylesheet may recolour it.
// The pieces are loaded from the folder at the address images.
func (d Diagram) Inline(images string) string {
	return d.draw("", func(piece string, x, y int) string {
		return fmt.Sprintf(`<image href="%s%s.svg" x="%d" y="%d" width="100" height="100"/>`, images, piece, x, y)
	})
}

// File is the diagram as an SVG document that needs no other file.
func (d Diagram) File() string {
	return d.draw(pieceDefinitions(), func(piece string, x, y int) string {
		return fmt.Sprintf(`<use href="#%s" x="%d" y="%d"/>`, piece, x, y)
	})
}

func pieceDefinitions() string {
	var out strings.Builder
	for _, name := range pieceNames[engine.WhiteMan:] {
		picture, err := templates.Files.ReadFile("static/img/" + name + ".svg")
		if err != nil {
			panic(err) // The files are embedded, so only a bad build gets here.
		}
		_, shapes, _ := strings.Cut(string(picture), ">")
		shapes, _, _ = strings.Cut(shapes, "</svg>")
		fmt.Fprintf(&out, `<g id="%s">%s</g>`, name, shapes)
	}
	return "<defs>" + out.String() + "</defs>"
}

func (d Diagram) draw(definitions string, drawPiece func(piece string, x, y int) string) string {
	var out strings.Builder
	width := d.Position.Variant().BoardSize() * side
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" class="diagram" viewBox="0 0 %d %[1]d" `+
		`width="480" height="480" role="img" aria-label="%s">%s`, width, html.EscapeString(d.Label), definitions)
	fmt.Fprintf(&out, `<rect class="light" width="%d" height="%[1]d" fill="#f0dfbf"/>`, width)
	fmt.Fprintf(&out, `<path class="dark" fill="#a3764d" d="%s"/>`, d.outline(d.squares()))
	if len(d.Marked) > 0 {
		fmt.Fprintf(&out, `<path class="marked" fill="#bf9c45" d="%s"/>`, d.outline(d.Marked))
	}
	for _, square := range d.squares() {
		if piece := d.Position.At(square); piece != engine.NoPiece {
			x, y := d.corner(square)
			out.WriteString(drawPiece(pieceNames[piece], x, y))
		}
	}
	d.drawArrows(&out)
	if d.Numbers {
		d.drawNumbers(&out)
	}
	out.WriteString("</svg>")
	return out.String()
}

func (d Diagram) squares() []engine.Square {
	squares := make([]engine.Square, d.Position.Variant().LastSquare())
	for i := range squares {
		squares[i] = engine.Square(i + 1)
	}
	return squares
}

// corner is the top left of a square in the picture.
func (d Diagram) corner(square engine.Square) (x, y int) {
	row, column := d.Position.Variant().Coordinates(square)
	if d.Flipped {
		last := d.Position.Variant().BoardSize() - 1
		row, column = last-row, last-column
	}
	return column * side, row * side
}

func (d Diagram) outline(squares []engine.Square) string {
	var path strings.Builder
	for _, square := range squares {
		x, y := d.corner(square)
		fmt.Fprintf(&path, "M%d %dh100v100h-100z", x, y)
	}
	return path.String()
}

func (d Diagram) drawNumbers(out *strings.Builder) {
	// A board of any size is shown equally wide, and its numbers equally tall.
	size := 27 * d.Position.Variant().BoardSize() / 8
	fmt.Fprintf(out, `<g font-family="sans-serif" font-size="%d" font-weight="600" fill="#fff" `+
		`stroke="#3a2819" stroke-width="5" stroke-linejoin="round" paint-order="stroke" aria-hidden="true">`, size)
	for _, square := range d.squares() {
		x, y := d.corner(square)
		fmt.Fprintf(out, `<text x="%d" y="%d">%d</text>`, x+4, y+size-2, square)
	}
	out.WriteString("</g>")
}

// drawArrows draws them as one shape, so that a long arrow does not hide a shorter one on its diagonal.
func (d Diagram) drawArrows(out *strings.Builder) {
	var lines strings.Builder
	for _, path := range d.Arrows {
		lines.WriteString(d.arrow(path))
	}
	if lines.Len() == 0 {
		return
	}
	const stroke = `<path d="%s" fill="none" stroke="%s" stroke-width="%d" stroke-linecap="round" stroke-linejoin="round"/>`
	fmt.Fprintf(out, stroke, lines.String(), "#fff", 17)
	fmt.Fprintf(out, stroke, lines.String(), "#1d5c45", 11)
}

// arrow joins the centres of a path's squares. Every leg is a diagonal, so
// the head is a right angle with level and upright sides.
func (d Diagram) arrow(path []engine.Square) string {
	if len(path) < 2 {
		return ""
	}
	startX, startY := d.towards(path[0], path[1])
	line := fmt.Sprintf("M%d %d", startX, startY)
	var x, y int
	for _, square := range path[1:] {
		x, y = d.towards(square, square)
		line += fmt.Sprintf("L%d %d", x, y)
	}
	backX, backY := d.towards(path[len(path)-1], path[len(path)-2])
	return line + fmt.Sprintf("M%d %dH%dV%d", backX, y, x, backY)
}

// towards is the centre of a square, moved a little in the direction of another.
func (d Diagram) towards(square, other engine.Square) (x, y int) {
	const reach = 26
	x, y = d.corner(square)
	otherX, otherY := d.corner(other)
	return x + side/2 + reach*cmp.Compare(otherX, x), y + side/2 + reach*cmp.Compare(otherY, y)
}
