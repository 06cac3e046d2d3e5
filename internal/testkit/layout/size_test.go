package layout

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

func TestNoPackageOutgrowsOneJob(t *testing.T) {
	const maxLines, maxAreas = 4500, 15
	module, lines := os.DirFS("../../.."), map[string]int{}
	err := fs.WalkDir(module, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "node_modules" || entry.Name() == ".git") && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(module, file)
		lines[path.Dir(file)] += bytes.Count(content, []byte("\n"))
		return err
	})
	if err != nil || lines["engine"] == 0 {
		t.Fatalf("the module was not read: %v", err)
	}
	for folder, count := range lines {
		if count > maxLines {
			t.Errorf("%s has %d lines; split it by job", folder, count)
		}
	}
	if areas, err := fs.ReadDir(module, "internal"); err != nil || len(areas) > maxAreas {
		t.Errorf("internal has %d folders, error %v", len(areas), err)
	}
}
