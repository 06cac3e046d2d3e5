package api

import (
	"errors"
	"io"
	"net/http"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/fault"
	"github.com/damiera/damiera/tournament/roster"
)

func init() { addRoutes(rosterRoutes) }

func rosterRoutes(s *server) {
	e := s.Events
	handleRoster(s, atDesk("POST /tournaments/{id}/roster/preview", "previewRoster", "Check a roster, row by row"),
		func(c *call, id string, data []byte) (events.RosterPreview, error) {
			return e.PreviewRoster(c, c.actor, id, data)
		})
	handleRoster(s, atDesk("POST /tournaments/{id}/roster", "importRoster", "Enter everyone on a roster, or nobody"),
		func(c *call, id string, data []byte) (events.Tournament, error) {
			return s.tournamentAfter(c, id, e.ImportRoster(c, c.actor, id, data))
		})
}

// handleRoster adds a route whose body is a roster file, in any encoding.
func handleRoster[Out any](s *server, r route, act func(c *call, id string, data []byte) (Out, error)) {
	r.accepts, r.maxBody = "text/csv", roster.MaxBytes
	handle(s, r, func(c *call, in *byID) (none Out, _ error) {
		data, err := io.ReadAll(c.body())
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return none, fault.TooLarge(roster.MaxBytes)
		} else if err != nil {
			return none, fault.Malformed("upload_cut_short")
		}
		return act(c, in.ID, data)
	})
}
