package web

import (
	"cmp"
	"io"
	"strings"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
)

func init() {
	addRoutes(func(r router) {
		r.get("/archive/import", signedIn(showImportForm))
		r.upload("/archive/import", archive.MaxUploadBytes+maxFormBytes, signedIn(startImport))
		r.get("/archive/imports/:id", signedIn(showImport))
		r.post("/archive/imports/:id/cancel", signedIn(cancelImport))
	})
}

func showImportForm(v *visit) error {
	collections, err := v.app.Archive.OwnCollections(v.ctx, v.viewer)
	if err != nil {
		return err
	}
	imports, err := v.app.Archive.Imports(v.ctx, v.viewer, paging.Request{Limit: 10, Cursor: v.QueryParam("cursor")})
	if err != nil {
		return err
	}
	return v.render("archive_import", map[string]any{
		"Collections": collections, "Imports": imports, "MaxMiB": archive.MaxUploadBytes >> 20,
	})
}

func startImport(v *visit) error {
	upload := archive.Upload{
		Collection: v.form.text("collection"), Variant: v.form.text("variant"), Strict: v.form.checked("strict"),
	}
	var source io.Reader = strings.NewReader(v.form.raw("text"))
	file, header, err := v.Request().FormFile("file")
	switch {
	case err == nil:
		defer file.Close()
		if source, upload.FileName = file, header.Filename; v.form.text("text") != "" {
			return v.refuse(fault.Invalid("text", "file_and_text"), showImportForm)
		}
	case v.form.text("text") == "":
		return v.refuse(fault.Invalid("file", "no_file"), showImportForm)
	}
	started, err := v.app.Archive.StartImport(v.ctx, v.viewer, upload, source)
	if err != nil {
		return v.refuse(err, showImportForm)
	}
	return v.redirect("/archive/imports/" + started.ID)
}

func showImport(v *visit) error {
	job, err := v.app.Archive.Import(v.ctx, v.viewer, v.Param("id"))
	if err != nil {
		return err
	}
	kind := archive.Duplicate
	if job.Refused > 0 {
		kind = archive.Refused
	} else if job.Warnings > 0 {
		kind = archive.Warning
	}
	kind = cmp.Or(archive.NoteKind(v.QueryParam("kind")), kind)
	notes, err := v.app.Archive.Notes(v.ctx, v.viewer, job.ID, kind, paging.Request{Cursor: v.QueryParam("cursor")}, v.lang)
	if err != nil {
		return err
	}
	return v.render("archive_report", map[string]any{
		"Import": job, "Kind": string(kind), "Notes": notes, "MaxNotes": archive.MaxNotes,
	})
}

func cancelImport(v *visit) error {
	if _, err := v.app.Archive.CancelImport(v.ctx, v.viewer, v.Param("id")); err != nil {
		return v.refuse(err, showImport)
	}
	return v.redirect("/archive/imports/" + v.Param("id"))
}
