// Package sharepages is what the site shows on other sites: pages to frame, the
// box that gives their code, and the previews of shared links.
package sharepages

import (
	"html/template"

	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"eventOfPage":  eventOfPage,
	"eventFrames":  eventFrames,
	"frameCode":    frameCode,
	"gameFrames":   gameFrames,
	"gamePicture":  gamePicture,
	"gameState":    gameState,
	"matchPicture": matchPicture,
	"previewPath":  previewPath,
	"shareable":    shareable,
	"shortened":    shortened,
	"startPicture": startPicture,
}}

func routes(r ui.Router) {
	r.Embed("/tournaments/:id/standings", eventpages.InEvent("standings", embedStandings))
	r.Embed("/tournaments/:id/pairings", eventpages.InEvent("pairings", embedPairings))
	r.Embed("/tournaments/:id/bracket", eventpages.InEvent("bracket", embedBracket))
	r.Embed("/tournaments/:id/encounters", eventpages.InEvent("encounters", embedEncounters))
	r.Embed("/tournaments/:id/board-tables", eventpages.InEvent("board-tables", embedBoardTables))
	r.Embed("/tournaments/:id/clubs", eventpages.InEvent("clubs", embedClubs))
	r.Embed("/games/:id", embedGame)

	drawn := newPictures()
	r.ForStrangers().Get("/games/:id/picture.png", drawn.showGame)
	r.ForStrangers().Get("/rules/:variant/picture.png", drawn.showStart)
}
