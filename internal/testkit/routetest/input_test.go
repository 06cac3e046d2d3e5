package routetest

import (
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/templates"
)

var awkwardText = `'"<%_\{{⛀ ` + strings.Repeat("É", 300)

// These are more than any form or JSON, and any file, may have.
var (
	largeForm = "_csrf=test&a=" + strings.Repeat("x", 5<<20)
	largeFile = strings.Repeat("x", archive.MaxUploadBytes+1)
)

func TestBadInputIsRefusedOnEveryRoute(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		for _, r := range s.routes {
			s.spoilAddress(r)
			s.spoilBody(r)
		}
	})
}

func (s *stage) wantRefused(q request, what string, statuses ...int) {
	s.t.Helper()
	if got := s.send(q, s.callers[q.rightful()]); !slices.Contains(statuses, got.status) {
		s.t.Errorf("%s, with %s: %v, want one of %v", q, what, got, statuses)
	}
}

func (s *stage) spoilAddress(r route) {
	for _, place := range s.request(r).places {
		for segment, statuses := range map[string][]int{
			"nothing": {404, 422}, url.PathEscape(awkwardText): {404, 422}, "a%00b": {400}, "a%ffb": {400},
		} {
			// Dismissing a notice twice is harmless, and a page from before an upgrade still gets its styles.
			if name := strings.Split(r.path, "/")[place]; statuses[0] == 404 && (strings.Contains(r.path, "/notices/") || name == ":version") {
				statuses = []int{200, 204, 303, 404}
			}
			q := s.request(r)
			q.segments[place] = segment
			s.wantRefused(q, segment[:min(len(segment), 20)]+" in its path", statuses...)
		}
	}
	q := s.request(r)
	q.query.Set("cursor", "\x00")
	s.wantRefused(q, "NUL in its query", http.StatusBadRequest)
}

func (s *stage) spoilBody(r route) {
	want := func(status int, body string) {
		q := s.request(r)
		q.rawBody = &body
		s.wantRefused(q, "the body "+body[:min(len(body), 20)], status)
	}
	switch {
	case r.takesFile:
		want(http.StatusRequestEntityTooLarge, largeFile)
	case r.body != nil:
		for _, unreadable := range []string{`{"a":`, `{"a":"\u0000"}`, "{\"a\":\"\xff\"}", strings.Repeat("[", 20_000)} {
			want(http.StatusBadRequest, unreadable)
		}
		want(http.StatusUnprocessableEntity, `[]`)
		want(http.StatusUnprocessableEntity, `{"unknown":1}`)
		want(http.StatusRequestEntityTooLarge, largeForm)
	case !r.isAPI() && !r.reads():
		want(http.StatusBadRequest, "_csrf=test&a=%zz")
		want(http.StatusRequestEntityTooLarge, largeForm)
	}
}

// Many of these are refused and some are harmless; send fails the test on any 5xx.
func TestExtremeValuesBreakNoRoute(t *testing.T) {
	fields := pageFields(t)
	eachStage(t, func(t *testing.T, s *stage) {
		for _, r := range s.routes {
			for _, q := range s.extremeRequests(r, fields) {
				s.send(q, s.callers[r.rightful()])
				s.stayLoggedIn(r.rightful())
			}
		}
	})
}

func (s *stage) extremeRequests(r route, pageFields []string) (all []request) {
	add := func(change func(*request)) {
		q := s.request(r)
		change(&q)
		all = append(all, q)
	}
	if r.body != nil {
		for _, body := range r.body.extremes(s.request(r).json) {
			add(func(q *request) { q.json = body })
		}
	}
	for _, value := range []string{"-1", "9223372036854775807", awkwardText[:12], "a\x00b\xff"} {
		for _, name := range r.parameters {
			add(func(q *request) { q.query.Set(name, value) })
		}
		if r.takesFile {
			add(func(q *request) { q.rawBody = &value })
		}
		if r.isAPI() {
			continue
		}
		add(func(q *request) {
			values := q.form
			if r.reads() {
				values = q.query
			}
			for _, name := range pageFields {
				if !values.Has(name) {
					values.Set(name, value)
				}
			}
		})
	}
	return all
}

// pageFields lists the name of every field on any page.
func pageFields(t *testing.T) []string {
	names, named := map[string]bool{"cursor": true}, regexp.MustCompile(`(?:field |query |name=)"([a-z_]+)"`)
	files, _ := fs.Glob(templates.Files, "*/*.html")
	for _, file := range files {
		content, err := templates.Files.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range named.FindAllSubmatch(content, -1) {
			names[string(found[1])] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
