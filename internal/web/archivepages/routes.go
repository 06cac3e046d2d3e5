// Package archivepages is the pages for searching, importing and replaying records, and the free board.
package archivepages

import (
	"html/template"
	"strings"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"archiveAddress": archiveAddress,
	"archiveCount":   archiveCount,
	"archiveDate":    archiveDate,
	"archiveScore":   strings.NewReplacer("1/2", "½", "-", "–").Replace,
	"explorerShares": explorerShares,
	"recordClock":    recordClock,
}}

func routes(r ui.Router) {
	r.Get("/archive", searchArchive)
	r.Get("/archive/collections", listCollections)
	r.Get("/archive/collections/:id", showCollection)
	r.Post("/archive/collections/:id/rename", ui.SignedIn(renameCollection))
	r.Post("/archive/collections/:id/delete", ui.SignedIn(deleteCollection))

	r.Get("/archive/import", ui.Organising(showImportForm))
	r.Upload("/archive/import", archive.MaxUploadBytes+ui.MaxFormBytes, ui.Organising(startImport))
	r.Get("/archive/imports/:id", ui.SignedIn(showImport))
	r.Post("/archive/imports/:id/cancel", ui.SignedIn(cancelImport))

	r.Get("/games/:id/record", showRecord)
	r.Get("/board", showFreeBoard)
}
