package api

import (
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/paging"
)

type importNotesQuery struct {
	ID   string           `path:"id"`
	Kind archive.NoteKind `query:"kind" enum:"refused,warning,duplicate" default:"refused"`
	paging.Request
}

type collectionChange struct {
	Name string `json:"name"`
}

func ownArchiveRoute(scope auth.Scope, at, id, summary string) route {
	return route{at: at, id: id, tag: archiveTag, summary: summary, scope: scope}
}

func importRoutes(s *server) {
	start := ownArchiveRoute(auth.ScopeOrganise, "POST /imports", "startImport", "Import a PDN file")
	start.description = "The body is the file itself, of up to 128 MiB. Answers once it is stored; " +
		"read the import to follow its progress."
	start.status, start.accepts, start.maxBody = http.StatusAccepted, "application/x-pdn", archive.MaxUploadBytes
	handle(s, start, func(c *call, in *archive.Upload) (*archive.Import, error) {
		if c.echo.Request().ContentLength > archive.MaxUploadBytes {
			return nil, &http.MaxBytesError{Limit: archive.MaxUploadBytes}
		}
		return s.Archive.StartImport(c, c.actor, *in, c.body())
	})
	handle(s, ownArchiveRoute(auth.ScopeRead, "GET /imports", "listImports", "List your imports"),
		func(c *call, in *paging.Request) (paging.List[*archive.Import], error) {
			return s.Archive.Imports(c, c.actor, *in)
		})
	handleAct(s, ownArchiveRoute(auth.ScopeRead, "GET /imports/{id}", "getImport", "Read an import's progress"),
		s.Archive.Import)
	handle(s, ownArchiveRoute(auth.ScopeRead, "GET /imports/{id}/notes", "listImportNotes", "Read an import's report"),
		func(c *call, in *importNotesQuery) (paging.List[archive.Note], error) {
			lang := i18n.Match(c.echo.Request().Header.Get("Accept-Language"))
			return s.Archive.Notes(c, c.actor, in.ID, in.Kind, in.Request, lang)
		})
	handleAct(s, ownArchiveRoute(auth.ScopeOrganise, "POST /imports/{id}/cancel", "cancelImport", "Stop an import"),
		s.Archive.CancelImport)
}

func collectionRoutes(s *server) {
	handle(s, archiveRoute("GET /collections", "listCollections", "List the collections of imported games"),
		func(c *call, in *paging.Request) (paging.List[archive.Collection], error) {
			return s.Archive.Collections(c, *in)
		})
	handle(s, archiveRoute("GET /collections/{id}", "getCollection", "Read a collection"),
		func(c *call, in *byID) (*archive.Collection, error) { return s.Archive.Collection(c, in.ID) })
	handle(s, ownArchiveRoute(auth.ScopeOrganise, "PATCH /collections/{id}", "renameCollection", "Rename a collection"),
		func(c *call, in *idWithBody[collectionChange]) (*archive.Collection, error) {
			return s.Archive.RenameCollection(c, c.actor, in.ID, in.Body.Name)
		})
	remove := ownArchiveRoute(auth.ScopeOrganise, "DELETE /collections/{id}", "deleteCollection", "Delete a collection and its games")
	handleEmpty(s, remove, func(c *call, in *byID) error { return s.Archive.DeleteCollection(c, c.actor, in.ID) })
}
