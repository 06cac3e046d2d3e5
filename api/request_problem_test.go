package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestAnUnreadableRequestIsToldItsCauseInBothLanguages(t *testing.T) {
	english := apptest.New(t).Register("tester")
	italian := english.With("Accept-Language", "it")
	const plan = `{"name": "Test", "format": "swiss", `
	for _, c := range []struct {
		call, body        string
		status            int
		field, inEN, inIT string
	}{
		{"POST /players", "{\n \"città\": 'Roma'}", 400, "", `"'" cannot stand at line 2, column 11`, "alla riga 2, colonna 11"},
		{"POST /players", `{“username”: 1}`, 400, "", `"“" cannot stand at line 1, column 2`, "non è JSON valido"},
		{"POST /players", `{"a": 1,}`, 400, "", `"}" cannot stand at line 1, column 9`, "non può stare"},
		{"POST /players", `{"a": tru`, 400, "", "breaks off at line 1, column 10", "si interrompe"},
		{"POST /players", " ", 400, "", "breaks off", "si interrompe"},
		{"POST /players", "", 400, "", "needs a JSON body", "un corpo JSON"},
		{"POST /players", "{\"a\": \"citt\xe0\"}", 400, "", "not UTF-8, at line 1, column 12", "non è in UTF-8"},
		{"POST /players", "\xff\xfe{\x00}\x00", 400, "", "not UTF-8", "non è in UTF-8"},
		{"POST /players", `{"a": "\u0000"}`, 400, "", "NUL", "carattere NUL"},
		{"POST /players", strings.Repeat("[", 20_000), 400, "", "too many brackets", "troppe parentesi"},
		{"POST /players", strings.Repeat(" ", 70_000), 413, "", "limit is 65536 bytes", "65536 byte."},
		{"POST /players", `[]`, 422, "", "object in braces", "parentesi graffe"},
		{"POST /players", `{"username": "a"}`, 422, "password", "password: This is required", "obbligatorio"},
		{"POST /players", `{"username": 1, "password": "a"}`, 422, "username", "text in quotes", "tra virgolette"},
		{"POST /tournaments", plan + `"colour": 1}`, 422, "colour", "no such field", "non esiste"},
		{"POST /tournaments", plan + `"starts_at": "tomorrow"}`, 422, "starts_at", "a time like", "una data"},
		{"POST /tournaments", plan + `"rules": {"wins": "2"}}`, 422, "rules.wins", "whole number", "numero intero"},
		{"POST /tournaments", plan + `"rules": {"wins": 2.0}}`, 422, "rules.wins", "has a point", "ha decimali"},
		{"POST /tournaments", `{"name": "Test", "format": "cup"}`, 422, "format", "Choose one of: ", "Scegli tra: "},
		{"GET /tournaments?limit=ten", "", 422, "limit", "whole number", "numero intero"},
		{"GET /tournaments?q=" + strings.Repeat("a", 5000), "", 400, "", "too long: the limit is 4096", "troppo lungo"},
		{"GET /tournaments?q=100%", "", 400, "", "%25", "cifre esadecimali"},
	} {
		method, path, _ := strings.Cut(c.call, " ")
		for client, want := range map[*apptest.Client]string{english: c.inEN, italian: c.inIT} {
			got := client.Do(method, path, c.body)
			if got.Status != c.status || got.String("field") != c.field || !strings.Contains(got.String("detail"), want) {
				t.Errorf("%.30s with %.60q: %s, want %d, the field %q and %q", c.call, c.body, got.Body, c.status, c.field, want)
			}
		}
	}
}

func TestJSONMayBeginWithAByteOrderMark(t *testing.T) {
	body := "\uFEFF" + `{"username": "tester", "password": "` + apptest.Password + `"}`
	if got := apptest.New(t).Stranger().Post("/players", body).Want(http.StatusCreated); got.String("username") != "tester" {
		t.Errorf("registered %s", got.Body)
	}
}
