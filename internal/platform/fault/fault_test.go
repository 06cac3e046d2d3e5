package fault

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/platform/i18n"
)

func TestChecksNameTheCause(t *testing.T) {
	for i, c := range []struct {
		err  error
		code string
	}{
		{CheckLine("name", "a\x00b", 1, 9), "bad_characters"},
		{CheckLine("name", "a\nb", 1, 9), "bad_characters"},
		{CheckText("name", "\xff", 0, 9), "bad_characters"},
		{CheckLine("name", "  ", 1, 9), "required"},
		{CheckLine("name", "ab", 3, 9), "too_short"},
		{CheckLine("name", "àèì", 1, 2), "too_long"},
		{CheckRange("name", math.NaN(), 0, 1), "out_of_range"},
		{CheckChoice("name", "c", "a", "b"), "unknown_value"},
	} {
		if !Is(c.err, c.code) || From(c.err).Field != "name" || From(c.err).Status() != 422 {
			t.Errorf("case %d: %v, want %s", i, c.err, c.code)
		}
	}
	if err := errors.Join(CheckText("a", "x\ny", 1, 3), CheckLine("a", "àèì", 3, 3), CheckRange("a", 2, 2, 2)); err != nil {
		t.Errorf("good values were refused: %v", err)
	}
}

func TestUnknownErrorsShowNothingOfTheirCause(t *testing.T) {
	failure := From(fmt.Errorf("dial: %w", errors.New("secret")))
	if failure.Status() != 500 || strings.Contains(failure.Message(i18n.English), "secret") {
		t.Errorf("got %d %q", failure.Status(), failure.Message(i18n.English))
	}
}

func TestEveryCodeInTheSourceHasAMessage(t *testing.T) {
	source := productSource(t)
	// A pattern that misses its example has gone blind.
	for _, use := range []struct{ prefix, pattern, example string }{
		{"error.", `\b(?:Malformed|Unauthenticated|Forbidden|Conflict)\(\s*"(\w+)"\s*[,)]`, "not_your_turn"},
		{"error.", `Invalid\((?:[^,(\n]|\([^)\n]*\))+,\s*"(\w+)"\s*[,)]`, "too_long"},
		{"error.", `Error\{Kind: [^}\n]*Code: "(\w+)"(?:\}|, [^K])`, "method_not_allowed"},
		{"error.not_found.", `NotFound\("(\w+)"\)`, "game"},
		{"error.not_found.", `find\.One\[\w+\]\(.*(?:\n.*)??, "(\w+)"\)\n`, "player"},
		{"error.quota.", `Quota\("(\w+)"`, "sockets"},
		{"", `\.Key = "([\w.]+)"\n`, "error.address_too_long"},
	} {
		var codes []string
		for _, found := range regexp.MustCompile(use.pattern).FindAllStringSubmatch(source, -1) {
			codes = append(codes, found[1])
			if key := use.prefix + found[1]; !i18n.English.Has(key) {
				t.Errorf("no translation %q for %s", key, found[0])
			}
		}
		if !slices.Contains(codes, use.example) {
			t.Errorf("%s finds %v, but not %s", use.pattern, codes, use.example)
		}
	}
}

// productSource is all the module's Go but for its tests.
func productSource(t *testing.T) string {
	var all strings.Builder
	root := os.DirFS("../../..")
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "node_modules" || entry.Name() == ".git") && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		all.Write(source)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}
