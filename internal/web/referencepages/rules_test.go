package referencepages_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestEachRuleIsShownByAPositionWhereItDecides(t *testing.T) {
	visitor := webtest.Stranger(apptest.New(t))
	captions := regexp.MustCompile(`<figcaption>White to move: ([^<]+)`)
	for variant, want := range map[string]string{
		"italian": "22-18, 22-19|19-14, 19-15, 19-22, 19-23|22x13|26x17x10|12x3|22x15|22x15x8|23x16|22x15|22x15x8",
		"english": "22-17, 22-18|18-14, 18-15, 18-22, 18-23|22x15|27x18x11|11x2|22x15|22x13, 22x15x8",
	} {
		var got []string
		for _, match := range captions.FindAllStringSubmatch(visitor.Get("/rules/"+variant).HTML, -1) {
			got = append(got, match[1])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %s", variant, strings.Join(got, "|"))
		}
	}
}
