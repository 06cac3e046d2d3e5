package app

import (
	"context"
	"net/http"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/storage"
)

// A Gate stands before a route whose path begins by naming something that a private
// tournament can hide. The routers of the API and of the pages give one to every such route.
type Gate struct {
	subject storage.Subject
	// Parameter is the part of the path that names it.
	Parameter string
}

var gated = map[string]storage.Subject{
	"tournaments": storage.TournamentSubject, "matches": storage.MatchSubject,
	"games": storage.GameSubject, "players": storage.PlayerSubject,
}

// GateFor returns the gate of a path such as /games/:id or /games/{id}/pdn, or nil if it needs none.
func GateFor(path string) *Gate {
	area, rest, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	segment, _, _ := strings.Cut(rest, "/")
	if parameter := strings.Trim(segment, ":{}"); gated[area] != "" && parameter != segment {
		return &Gate{subject: gated[area], Parameter: parameter}
	}
	return nil
}

// Pass gives one refusal for what is hidden from the actor and for what does not exist, before
// any handler can tell them apart. It keeps search engines from what is not public.
func (a *App) Pass(ctx context.Context, gate *Gate, actor auth.Actor, id string, answer http.Header) error {
	sight, err := a.DB.Read(ctx).See(actor, gate.subject, id)
	if sight.Visibility != storage.Public {
		answer.Set("X-Robots-Tag", "noindex")
	}
	return err
}
