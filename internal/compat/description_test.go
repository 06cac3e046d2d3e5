package compat_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

var update = flag.Bool("update", false, "rewrite api/openapi.json")

func TestTheKeptDescriptionIsCurrent(t *testing.T) {
	const path = "../../api/openapi.json"
	served := append(apptest.New(t).Stranger().Get("/openapi.json").OK().Body, '\n')
	if *update {
		check(t, os.WriteFile(path, served, 0o644))
	}
	kept, err := os.ReadFile(path)
	check(t, err)
	if !bytes.Equal(bytes.ReplaceAll(kept, []byte("\r\n"), []byte("\n")), served) {
		t.Error("api/openapi.json is out of date; run go test ./internal/compat -run Description -update")
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type schemas struct {
	Components struct {
		Schemas map[string]struct{ Properties map[string]any }
	}
}

// Generated clients name their types after the schemas, and oasdiff does not look at those names.
func TestAReleasedSchemaKeepsItsName(t *testing.T) {
	current := apptest.As[schemas](apptest.New(t).Stranger().Get("/openapi.json").OK()).Components.Schemas
	files, _ := filepath.Glob("testdata/*/openapi.json.gz")
	if len(files) == 0 {
		t.Fatal("no released description")
	}
	for _, file := range files {
		packed, err := os.ReadFile(file)
		check(t, err)
		unpacked, err := gzip.NewReader(bytes.NewReader(packed))
		check(t, err)
		var released schemas
		check(t, json.NewDecoder(unpacked).Decode(&released))
		for name, schema := range released.Components.Schemas {
			for property := range schema.Properties {
				if current[name].Properties[property] == nil {
					t.Errorf("%s has %s.%s; a new type may have taken that name", file, name, property)
				}
			}
		}
	}
}
