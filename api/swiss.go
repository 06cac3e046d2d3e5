package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/tournament/match"
)

const swissTag = "Swiss"

type (
	byesRequest struct {
		Rounds []int `json:"rounds" maxItems:"100" doc:"All the rounds to come that the entrant will miss."`
	}
	forbiddenPairRequest struct {
		ID     string `path:"id"`
		First  string `path:"first" maxLength:"100"`
		Second string `path:"second" maxLength:"100"`
		Body   *events.DeskReason
	}
	trfImportRequest struct {
		Name      string `query:"name" doc:"By default, the file's."`
		Rounds    int    `query:"rounds" doc:"The length of the whole event. By default, the file's."`
		Online    bool   `query:"online" doc:"Each name in the file is then a username. By default the event is over the board."`
		Variant   string `query:"variant" enum:"$variants"`
		Wins      int    `query:"wins" doc:"Won games that take each match to come; 1 by default."`
		Initial   int    `query:"initial_seconds" doc:"The clock; online it is 10 minutes plus 5 seconds by default."`
		Increment int    `query:"increment_seconds"`
	}
)

func aboutSwiss(at, id, summary string, scope auth.Scope) route {
	return route{at: at, id: id, tag: swissTag, summary: summary, scope: scope}
}

func swissRoutes(s *server) {
	e := s.Events
	byesOf := func(c *call, id, handle string) (swissdesk.Byes, error) {
		return fromEvent(s, c, id, func(snap *reading.Snapshot) (swissdesk.Byes, error) { return swissdesk.EntrantByes(snap, handle) })
	}
	const byes = " /tournaments/{id}/entries/{username}/byes"
	handle(s, aboutSwiss("GET"+byes, "getByes", "Read an entrant's requested byes", ""),
		func(c *call, in *entrantOfTournament) (swissdesk.Byes, error) { return byesOf(c, in.ID, in.Username) })
	handle(s, aboutSwiss("PUT"+byes, "setByes", "Ask to miss rounds, for yourself or as an organiser", auth.ScopeRead),
		func(c *call, in *entrantWithBody[byesRequest]) (swissdesk.Byes, error) {
			if err := e.Swiss.SetByes(c, c.actor, in.ID, in.Username, in.Body.Rounds); err != nil {
				return swissdesk.Byes{}, err
			}
			return byesOf(c, in.ID, in.Username)
		})

	const pairs = " /tournaments/{id}/forbidden-pairs"
	handle(s, aboutSwiss("GET"+pairs, "listForbiddenPairs", "List the entrants who must not meet", ""),
		func(c *call, in *pageOfID) (paging.List[swissdesk.ForbiddenPair], error) {
			return pageOf[swissdesk.ForbiddenPair](in.Request)(fromEvent(s, c, in.ID, swissdesk.ForbiddenPairs))
		})
	setForbidden := func(method, id, summary string, forbidden bool) {
		handleEmpty(s, aboutSwiss(method+pairs+"/{first}/{second}", id, summary, auth.ScopeOrganise),
			func(c *call, in *forbiddenPairRequest) error {
				return e.Swiss.SetForbidden(c, c.actor, in.ID, [2]string{in.First, in.Second}, forbidden, orEmpty(in.Body).Reason)
			})
	}
	setForbidden("PUT", "forbidPair", "Keep two entrants from meeting", true)
	setForbidden("DELETE", "allowPair", "Let them meet again", false)
}

func trfRoutes(s *server) {
	handleDownload(s, aboutSwiss("GET /tournaments/{id}/export.trf", "exportTRF", "Download a Swiss as a TRF file", ""),
		"text/plain; charset=utf-8", func(c *call, in *byID) (download, error) { return downloadOf(s.Events.Swiss.ExportTRF(c, in.ID)) })

	r := creating(aboutSwiss("POST /tournament-imports", "importTRF", "Carry on a Swiss from a TRF file", auth.ScopeOrganise))
	r.accepts, r.maxBody = "text/plain", swissdesk.MaxTRFBytes
	handle(s, r, func(c *call, in *trfImportRequest) (swissdesk.ImportedTournament, error) {
		data, err := c.wholeBody()
		if err != nil {
			return swissdesk.ImportedTournament{}, err
		}
		choices := swissdesk.TRFImport{Name: in.Name, Rounds: in.Rounds, Rules: in.rules(), Online: in.Online, Language: c.language()}
		return s.Events.Swiss.ImportTRF(c, c.actor, choices, data)
	})
}

func (in *trfImportRequest) rules() match.Options {
	options := match.Options{Variant: in.Variant}
	if in.Wins != 0 {
		options.Wins = &in.Wins
	}
	if in.Initial != 0 || in.Increment != 0 {
		options.Clock = &match.Clock{InitialSeconds: in.Initial, IncrementSeconds: in.Increment}
	}
	return options
}
