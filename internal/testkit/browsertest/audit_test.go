package browsertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func TestMain(m *testing.M) { Main(m) }

// The skipped level of heading, and the lack of a main part, are only moderate faults.
const faultyPage = `<!doctype html><html lang="en"><title>Test</title>
<style>@media (prefers-color-scheme: dark) { body { color: #333; background: #222 } }</style>
<h3>A heading</h3><input><ul><p></p></ul>`

func TestAnAuditFindsWhatIsSeriousInEitherTheme(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, faultyPage) }))
	t.Cleanup(site.Close)
	var rules []string
	for _, violation := range New(t, site.URL).Go("/").violations() {
		rule, _, _ := strings.Cut(violation, ": <")
		rules = append(rules, rule)
	}
	if want := []string{"dark theme: color-contrast", "light theme: label", "light theme: list"}; !slices.Equal(rules, want) {
		t.Errorf("found %q, want %q", rules, want)
	}
}
