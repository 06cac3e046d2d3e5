package routetest

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

const apiPrefix = "/api/v1"

// route is a line of the table, with what the API's description says of it.
type route struct {
	method, path, access string
	// names has the things for which path parameters stand, where they are not the usual ones.
	names url.Values
	query url.Values
	// fields replace those of the body that is made from the description.
	fields map[string]any
	status int

	body       *schema
	takesFile  bool
	parameters []string
}

func (r route) String() string { return r.method + " " + r.path }
func (r route) isAPI() bool    { return strings.HasPrefix(r.path, apiPrefix) }
func (r route) reads() bool    { return r.method == http.MethodGet || r.method == http.MethodHead }

// readRoutes returns the table, and fails unless it lists exactly the router's routes. Each GET brings its HEAD.
func readRoutes(t *testing.T, site *apptest.Site) (routes []route) {
	t.Helper()
	unlisted := map[string]bool{}
	for _, r := range site.Echo.Routes() {
		if r.Method != echo.RouteNotFound && r.Method != http.MethodHead {
			unlisted[r.Method+" "+r.Path] = true
		}
	}
	var table []byte
	files, _ := filepath.Glob("testdata/*.txt") // The pattern is valid.
	for _, file := range files {
		lines, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		table = append(table, lines...)
	}
	description := apptest.As[description](site.Stranger().Get("/openapi.json").OK())
	for line := range strings.Lines(string(table)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		r := parseRoute(t, line)
		if !unlisted[r.String()] {
			t.Errorf("a table in testdata has %s, which the router does not, or has it twice", r)
			continue
		}
		delete(unlisted, r.String())
		description.complete(&r)
		routes = append(routes, r)
	}
	for _, missing := range slices.Sorted(maps.Keys(unlisted)) {
		t.Errorf("add a line to a table in testdata that says who may use %s", missing)
	}
	lasting := slices.DeleteFunc(slices.Clone(routes), route.destroys)
	return append(lasting, slices.DeleteFunc(routes, func(r route) bool { return !r.destroys() })...)
}

var destructive = regexp.MustCompile(`^DELETE|/(cancel|finish|delete|resign|leave|withdraw|disqualify|step-down|adjudicate|result)$`)

// destroys reports whether the route may end something that the others need, and so must come after them.
func (r route) destroys() bool { return destructive.MatchString(r.String()) }

func parseRoute(t *testing.T, line string) route {
	t.Helper()
	plain, fields, hasFields := strings.Cut(line, "{")
	words := strings.Fields(plain)
	if len(words) < 3 || refusals[words[0]] == nil {
		t.Fatalf("%q is not ACCESS METHOD PATH", line)
	}
	r := route{access: words[0], method: words[1], path: words[2]}
	var err error
	if hasFields {
		err = json.Unmarshal([]byte("{"+fields), &r.fields)
	}
	for _, word := range words[3:] {
		values, parseErr := url.ParseQuery(strings.TrimPrefix(word, "?"))
		switch err = cmp.Or(err, parseErr); {
		case word[0] == '?':
			r.query = values
		case strings.Contains(word, "="):
			r.names = values
		case err == nil:
			r.status, err = strconv.Atoi(word)
		}
	}
	if err != nil {
		t.Fatalf("%q: %v", line, err)
	}
	return r
}
