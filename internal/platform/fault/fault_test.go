package fault

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"regexp"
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
	uses := map[string]*regexp.Regexp{
		"error.": regexp.MustCompile(
			`fault\.(?:(?:Malformed|Unauthenticated|Forbidden|Conflict)\(|Invalid\([^,\n]+,)\s*"(\w+)"\s*[,)]`),
		"error.not_found.": regexp.MustCompile(`fault\.NotFound\("(\w+)"\)`),
	}
	root := os.DirFS("../../..")
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "node_modules" || entry.Name() == ".git") && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		for prefix, use := range uses {
			for _, found := range use.FindAllSubmatch(source, -1) {
				if key := prefix + string(found[1]); !i18n.English.Has(key) {
					t.Errorf("%s: no translation %q", path, key)
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
