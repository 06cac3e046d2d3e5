package routetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"

	"github.com/damiera/damiera/internal/people/accounts"
)

// request is a well-formed use of a route, which a test may then spoil.
type request struct {
	route
	segments []string
	// places are the segments that are parameters.
	places  []int
	query   url.Values
	json    any
	form    url.Values
	rawBody *string
	header  http.Header
}

func (s *stage) request(r route) request {
	q := request{route: r, segments: strings.Split(r.path, "/"), query: url.Values{}, form: url.Values{"_csrf": {"test"}}}
	maps.Copy(q.query, r.query)
	for i, segment := range strings.Split(r.path, "/") {
		if name, isParameter := strings.CutPrefix(segment, ":"); isParameter || segment == "*" {
			area, kind := strings.Split(strings.TrimPrefix(r.path, apiPrefix), "/")[1], strings.Split(r.path, "/")[i-1]
			q.places = append(q.places, i)
			q.segments[i] = cmp.Or(s.things[r.names.Get(name)], s.things[area+"/"+kind], s.things[kind], s.things[name])
			if q.segments[i] == "" {
				s.t.Fatalf("%s: the stage has nothing for %s", r, segment)
			}
		}
	}
	if r.body != nil {
		object := r.body.sample().(map[string]any)
		maps.Copy(object, r.fields)
		q.json = object
	}
	for name, value := range r.fields {
		q.form.Set(name, fmt.Sprint(value))
	}
	return q
}

func (q request) payload() string {
	switch {
	case q.rawBody != nil:
		return *q.rawBody
	case q.json != nil:
		encoded, _ := json.Marshal(q.json) // It came from JSON.
		return string(encoded)
	case q.takesFile:
		return "name\nTest\n"
	case q.isAPI() || q.reads():
		return ""
	}
	return q.form.Encode()
}

type answer struct {
	status int
	body   string
	header http.Header
}

// send checks what holds for every answer. A page's detour to log in counts as 401.
func (s *stage) send(q request, as caller) answer {
	s.t.Helper()
	address := s.URL + strings.Join(q.segments, "/") + "?" + q.query.Encode()
	sent := httptest.NewRequest(q.method, address, strings.NewReader(q.payload()))
	sent.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	sent.Header.Set("Cookie", "damiera_csrf=test; "+accounts.CookieName+"="+as.cookie)
	maps.Copy(sent.Header, q.header)
	if as.token != "" {
		sent.Header.Set("Authorization", "Bearer "+as.token)
	}
	response := httptest.NewRecorder()
	s.Echo.ServeHTTP(response, sent)
	header := response.Header()
	got := answer{response.Code, response.Body.String(), header}
	if err := s.CheckAnswer(sent, got.status, header, response.Body.Bytes()); err != nil {
		s.t.Errorf("%s breaks the OpenAPI description: %.1000v", q, err)
	}
	if got.status >= 500 {
		s.t.Errorf("%s: %v, for %.200s with %.200s", q, got, address, q.payload())
	}
	policy := header.Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'self'") || strings.Contains(policy, "unsafe") ||
		header.Get("X-Content-Type-Options") != "nosniff" || header.Get("Referrer-Policy") == "" {
		s.t.Errorf("%s: headers %v", q, header)
	}
	if strings.HasPrefix(header.Get("Location"), "/login?") {
		got.status = http.StatusUnauthorized
	}
	return got
}

var alert = regexp.MustCompile(`role="alert">([^<]*)|</h1>\s*<p[^>]*>([^<]*)`)

func (a answer) String() string {
	if found := alert.FindStringSubmatch(a.body); found != nil {
		return fmt.Sprintf("%d %s", a.status, found[1]+found[2])
	}
	return fmt.Sprintf("%d %.200s", a.status, strings.TrimSpace(a.body))
}
