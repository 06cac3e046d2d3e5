package api

import (
	"context"
	"io"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/diagram"
)

const (
	archiveTag = "Records and the archive"
	pdnType    = "application/x-pdn; charset=utf-8"
)

type searchQuery struct {
	archive.Search
	paging.Request
}

type diagramQuery struct {
	archive.Trial
	Side    string `query:"side" enum:"white,black" doc:"The colour at the bottom; white by default."`
	Numbers bool   `query:"numbers" doc:"Number the squares."`
}

func archiveRoute(at, id, summary string) route {
	return route{at: at, id: id, tag: archiveTag, summary: summary}
}

func pdnDownload(file *archive.Download, err error) (download, error) {
	if err != nil {
		return download{}, err
	}
	return download{filename: file.Name, write: file.Write}, nil
}

func exportRoutes(s *server) {
	export := func(r route, find func(context.Context, string) (*archive.Download, error)) {
		handleDownload(s, r, pdnType, func(c *call, in *byID) (download, error) { return pdnDownload(find(c, in.ID)) })
	}
	export(archiveRoute("GET /games/{id}/pdn", "exportGame", "Download a game, played here or imported"), s.Archive.ExportGame)
	export(archiveRoute("GET /matches/{id}/pdn", "exportMatch", "Download a match's games"), s.Archive.ExportMatch)
	export(archiveRoute("GET /tournaments/{id}/pdn", "exportTournament", "Download a tournament's games"),
		s.Archive.ExportTournament)
	handleDownload(s, archiveRoute("GET /players/{username}/pdn", "exportPlayer", "Download a player's games"), pdnType,
		func(c *call, in *byUsername) (download, error) {
			return pdnDownload(s.Archive.ExportPlayer(c, c.actor, in.Username))
		})
	handleDownload(s, archiveRoute("GET /archive/pdn", "exportSearch", "Download every game that a search finds"), pdnType,
		func(c *call, in *archive.Search) (download, error) {
			return pdnDownload(s.Archive.ExportSearch(c, *in))
		})
}

func archiveRoutes(s *server) {
	handle(s, archiveRoute("GET /games/{id}/record", "getRecord", "Read a game's record, played here or imported"),
		func(c *call, in *byID) (*archive.Record, error) { return s.Archive.Record(c, in.ID) })
	handle(s, archiveRoute("GET /archive/games", "searchArchive", "Search the archive"),
		func(c *call, in *searchQuery) (paging.List[archive.Summary], error) {
			return s.Archive.Search(c, in.Search, in.Request)
		})

	explore := archiveRoute("GET /archive/explorer", "explorePosition", "List the moves played in a position")
	explore.description = "variant ($default_variant by default) and fen (the start by default) give the position. " +
		"The other parameters narrow the games counted."
	handle(s, explore, func(c *call, in *archive.Filter) (*archive.Exploration, error) { return s.Archive.Explore(c, *in) })

	handle(s, archiveRoute("GET /positions", "tryMoves", "Play moves from a position, and list the legal ones"),
		func(_ *call, in *archive.Trial) (*archive.Board, error) { return archive.Try(*in) })
	handleDownload(s, archiveRoute("GET /positions/diagram", "drawPosition", "Draw a position"), "image/svg+xml", drawPosition)
}

func drawPosition(_ *call, in *diagramQuery) (download, error) {
	game, err := in.Play()
	if err != nil {
		return download{}, err
	}
	drawing := diagram.Diagram{
		Position: game.Final(), Flipped: in.Side == engine.Black.String(), Numbers: in.Numbers, Label: game.Final().FEN(),
	}
	return download{write: func(w io.Writer) error {
		_, err := io.WriteString(w, drawing.File())
		return err
	}}, nil
}
