package playpages_test

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestWithoutAScriptARefusalIsExplainedInSquareNumbers(t *testing.T) {
	visitor := webtest.Stranger(apptest.New(t))
	for move, want := range map[string]string{
		"21-13": "Pieces move only diagonally; you can play: 21-17, 21-18",
		"25":    "That piece is blocked; you can play: 21-17, 21-18",
	} {
		if got := visitor.Get("/rules/explain?variant=italian&fen=W:W21,25:B1&move=" + move).HTML; got != want {
			t.Errorf("%s: %q, want %q", move, got, want)
		}
	}
}
