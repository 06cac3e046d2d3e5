package main

import (
	"strings"
	"testing"
)

// runCommand runs the program in this process and returns its standard output.
func runCommand(t *testing.T, stdin string, args ...string) (string, error) {
	t.Helper()
	var out, diagnostics strings.Builder
	err := run(t.Context(), args, &console{in: strings.NewReader(stdin), out: &out, err: &diagnostics})
	return out.String(), err
}

func TestUnknownCommandIsNamed(t *testing.T) {
	_, err := runCommand(t, "", "juggle")
	if err == nil || !strings.Contains(err.Error(), "juggle") {
		t.Fatalf("error = %v, want one that names the command", err)
	}
}
