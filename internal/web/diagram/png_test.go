package diagram_test

import (
	"bytes"
	"image/color"
	"image/png"
	"io"
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/web/diagram"
)

func TestAPNGShowsKingsAndMarkedSquares(t *testing.T) {
	position, err := engine.ParseFEN(engine.Italian, "W:WK18,22,30:BK10,5,14")
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := (diagram.Diagram{Position: position, Marked: []engine.Square{1}}).WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	for square, want := range map[engine.Square]color.RGBA{
		18: {0xa8, 0x76, 0x1c, 0xff}, 10: {0xe3, 0xb9, 0x5a, 0xff}, 22: {0xfc, 0xf6, 0xe6, 0xff},
		1: {0xbf, 0x9c, 0x45, 0xff}, 2: {0xa3, 0x76, 0x4d, 0xff},
	} {
		row, column := engine.Italian.Coordinates(square)
		if got := picture.At(320+70*column+35, 35+70*row+30); got != want {
			t.Errorf("square %v is %v, want %v", square, got, want)
		}
	}
}

func BenchmarkPNG(b *testing.B) {
	for b.Loop() {
		if err := (diagram.Diagram{Position: engine.Italian.Start()}).WritePNG(io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
