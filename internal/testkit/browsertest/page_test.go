package browsertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) { Main(m) }

// showing opens the one page of a site.
func showing(t *testing.T, markup string) *Page {
	routes := http.NewServeMux()
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, markup) })
	site := httptest.NewServer(routes)
	t.Cleanup(site.Close)
	return New(t, site.URL).Go("/")
}

func TestAnAuditFindsWhatIsSeriousInEitherTheme(t *testing.T) {
	// The lack of a main part and of a first-level heading are only moderate faults.
	page := showing(t, `<!doctype html><html lang="en"><title>Test</title>
		<style>@media (prefers-color-scheme: dark) { body { color: #333; background: #222 } }</style>
		<h3>A heading</h3><input><ul><p></p></ul>`)
	var rules []string
	for _, violation := range page.violations() {
		rule, _, _ := strings.Cut(violation, ": <")
		rules = append(rules, rule)
	}
	if want := []string{"dark theme: color-contrast", "light theme: label", "light theme: list"}; !slices.Equal(rules, want) {
		t.Errorf("found %q, want %q", rules, want)
	}
}

func TestAMissingAssetAndAThrowingScriptAreNoticed(t *testing.T) {
	page := showing(t, `<!doctype html><link rel="stylesheet" href="/static/gone.css"><script>throw new Error('broken')</script>`)
	// forgive takes the problems away once both have come, so that they do not fail this test.
	forgive := func() bool {
		page.mu.Lock()
		defer page.mu.Unlock()
		told := strings.Join(page.problems, "\n")
		if !strings.Contains(told, "/static/gone.css") || !strings.Contains(told, "broken") {
			return false
		}
		page.problems = nil
		return true
	}
	for deadline := time.Now().Add(patience); !forgive(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("one of them went unnoticed")
		}
	}
}
