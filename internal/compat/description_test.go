package compat_test

import (
	"bytes"
	"flag"
	"os"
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
