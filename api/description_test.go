package api_test

import (
	"cmp"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

// Every answer that a test's client gets goes through this check, which must therefore be able to fail.
func TestAnAnswerThatBreaksTheDescriptionIsNoticed(t *testing.T) {
	site := apptest.New(t)
	request := httptest.NewRequest(http.MethodGet, "/api/v1/me/tokens", nil)
	for _, c := range []struct {
		status                int
		mediaType, body, want string
	}{
		{200, "application/json", `{"items": null, "next": null}`, "got null, want array"},
		{200, "application/json", `{"items": [null], "next": null}`, "got null, want object"},
		{200, "application/json", `{"items": []}`, "missing property 'next'"},
		{404, "application/problem+json", `{}`, "missing properties"},
		{200, "text/plain", ``, "media type"},
		{201, "application/json", `{"items": [], "next": null}`, "status 201"},
	} {
		err := site.CheckAnswer(request, c.status, http.Header{"Content-Type": {c.mediaType}}, []byte(c.body))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%d %s: %v, want %q", c.status, c.body, err, c.want)
		}
	}
}

// Five entrants make a bye in each format, and the server's own acts have no author. The client checks each answer.
func TestEveryViewOfAnEventAgreesWithTheDescription(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	p := site.RegisterAll("organiser", "two", "three", "four", "five")
	for _, format := range apptest.Formats {
		plan := apptest.JSON{"name": "Test", "format": format}
		maps.Copy(plan, map[string]apptest.JSON{"swiss": {"rounds": 2}, "groups_knockout": {"groups": 2, "qualifiers": 1}}[format])
		id := p["organiser"].Post("/tournaments", plan).Want(http.StatusCreated).String("id")
		readAll := func() {
			site.Settle()
			stage := cmp.Or(p["organiser"].Get("/tournaments/"+id+"/rounds").String("items.0.stage"), "main")
			fill := strings.NewReplacer("/api/v1", "", ":id", id, ":username", "five", ":stage", stage, ":number", "1")
			for _, route := range site.Echo.Routes() {
				if route.Method == http.MethodGet && strings.HasPrefix(route.Path, "/api/v1/tournaments") {
					p["organiser"].Get(fill.Replace(route.Path))
				}
			}
		}
		readAll()
		for _, name := range slices.Sorted(maps.Keys(p)) {
			p[name].Post("/tournaments/"+id+"/entries", nil).Want(http.StatusCreated)
		}
		readAll()
		p["organiser"].Post("/tournaments/"+id+"/start", nil).OK()
		readAll()
		site.PlayToTheEnd(p, format, id)
		readAll()
	}
	p["organiser"].Login().Get("/me/export").OK()
}
