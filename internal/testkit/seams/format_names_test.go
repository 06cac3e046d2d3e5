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

	"github.com/damiera/damiera/tournament"
)

func TestFewLinesNameAFormat(t *testing.T) {
	var names, constants []string
	for _, format := range tournament.Formats() {
		names = append(names, string(format))
		constants = append(constants, strings.ReplaceAll(string(format), "_", ""))
	}
	// A format is named by its constant, or by its stored name in a string or a list.
	naming := regexp.MustCompile(fmt.Sprintf("tournament\\.(?i:%s)\\b|[\"'`,](%s)[\"'`,]", strings.Join(constants, "|"), strings.Join(names, "|")))
	inside := productLinesMatching(t, naming, "tournament")
	outside := productLinesMatching(t, naming, "api", "auth", "cmd", "engine", "internal", "migrations", "templates")
	if len(inside) == 0 || len(outside) > 15 {
		t.Errorf("%d lines of tournament name a format, and %d outside it:\n%s", len(inside), len(outside), strings.Join(outside, "\n"))
	}
	t.Log(len(outside), "lines")
}

func TestFewFunctionsRunUnasked(t *testing.T) {
	if inits := productLinesMatching(t, regexp.MustCompile(`^func init\(\)`), "."); len(inits) > 5 {
		t.Errorf("%d init functions:\n%s", len(inits), strings.Join(inits, "\n"))
	}
}

// productLinesMatching searches the Go, templates, scripts and styles under some folders, without tests and their rigs.
func productLinesMatching(t *testing.T, pattern *regexp.Regexp, folders ...string) (found []string) {
	t.Helper()
	module, read := os.DirFS("../../.."), 0
	search := func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata", "testkit"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || !slices.Contains([]string{".go", ".html", ".js", ".css"}, path.Ext(file)) || strings.HasSuffix(file, "_test.go") {
			return err
		}
		read++
		content, err := fs.ReadFile(module, file)
		for i, line := range strings.Split(string(content), "\n") {
			if pattern.MatchString(line) {
				found = append(found, fmt.Sprintf("%s:%d: %s", file, i+1, strings.TrimSpace(line)))
			}
		}
		return err
	}
	for _, folder := range folders {
		if err := fs.WalkDir(module, folder, search); err != nil || read == 0 {
			t.Fatalf("%s was not read: %v", folder, err)
		}
	}
	return found
}
