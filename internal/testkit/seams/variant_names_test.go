package seams

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
)

// Two variants share their names with languages, so a capitalised name counts only as the engine's constant or before "draughts".
func TestFewLinesOutsideTheEngineNameAVariant(t *testing.T) {
	const most = 8
	names := strings.Join(engine.VariantNames(), "|")
	naming := regexp.MustCompile(fmt.Sprintf(`(?:\b|_)(?:%s)\b|(?i:\bengine\.(?:%[1]s)\b|\b(?:%[1]s) draughts)`, names))
	module := os.DirFS("../../..")
	var found []string
	err := fs.WalkDir(module, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "node_modules", "engine", "internal/testkit"}, file) {
			return fs.SkipDir
		}
		if err != nil || !slices.Contains([]string{".go", ".html", ".js", ".css"}, path.Ext(file)) || strings.HasSuffix(file, "_test.go") {
			return err
		}
		if file == "tournament/roster/headings.go" { // it tells an international rating from a national one
			return nil
		}
		content, err := fs.ReadFile(module, file)
		for number, line := range strings.Split(string(content), "\n") {
			if naming.MatchString(line) {
				found = append(found, fmt.Sprintf("%s:%d", file, number+1))
			}
		}
		return err
	})
	t.Log(found)
	if err != nil || len(found) == 0 || len(found) > most {
		t.Errorf("%d lines name a variant, want from 1 to %d; error %v", len(found), most, err)
	}
}
