package diagram

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
)

func TestEachVariantHasItsOwnOrientation(t *testing.T) {
	for _, c := range []struct {
		variant engine.Variant
		flipped bool
		want    string
	}{
		{engine.Italian, false, `href="#white-king" x="700" y="700"`},
		{engine.Italian, true, `href="#white-king" x="0" y="0"`},
		{engine.English, false, `href="#white-king" x="600" y="700"`},
		{engine.English, true, `href="#white-king" x="100" y="0"`},
	} {
		position, err := engine.ParseFEN(c.variant, "W:WK32:B5")
		if err != nil {
			t.Fatal(err)
		}
		if got := (Diagram{Position: position, Flipped: c.flipped}).File(); !strings.Contains(got, c.want) {
			t.Errorf("%s, flipped %t: no %s in %s", c.variant, c.flipped, c.want, got)
		}
	}
}

func TestAFileIsWellFormedAndKeepsItsLabelAsText(t *testing.T) {
	const label = `"><script>&`
	drawing := Diagram{
		Position: engine.Italian.Start(), Numbers: true, Label: label,
		Marked: []engine.Square{22, 18}, Arrows: [][]engine.Square{{22, 18}},
	}
	var parsed struct {
		Label  string     `xml:"aria-label,attr"`
		Shapes []struct{} `xml:"defs>g"`
		Pieces []struct{} `xml:"use"`
		Digits []string   `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(drawing.File()), &parsed); err != nil {
		t.Fatal(err)
	}
	if parsed.Label != label || len(parsed.Shapes) != 4 || len(parsed.Pieces) != 24 || len(parsed.Digits) != 32 {
		t.Errorf("got %+v", parsed)
	}
}
