package archivepages

import (
	"cmp"
	"io"
	"strings"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

func showImportForm(v *ui.Visit) error {
	collections, err := v.App.Archive.OwnCollections(v.Ctx, v.Viewer)
	if err != nil {
		return err
	}
	imports, err := v.App.Archive.Imports(v.Ctx, v.Viewer, paging.Request{Limit: 10, Cursor: v.QueryParam("cursor")})
	if err != nil {
		return err
	}
	return v.Render("archive_import", map[string]any{
		"Collections": collections, "Imports": imports, "MaxMiB": archive.MaxUploadBytes >> 20,
	})
}

func startImport(v *ui.Visit) error {
	upload := archive.Upload{
		Collection: v.Form.Text("collection"), Variant: v.Form.Text("variant"), Strict: v.Form.Checked("strict"),
	}
	var source io.Reader = strings.NewReader(v.Form.Raw("text"))
	file, header, err := v.Request().FormFile("file")
	switch {
	case err == nil:
		defer file.Close()
		if source, upload.FileName = file, header.Filename; v.Form.Text("text") != "" {
			return v.Refuse(fault.Invalid("text", "file_and_text"), showImportForm)
		}
	case v.Form.Text("text") == "":
		return v.Refuse(fault.Invalid("file", "no_file"), showImportForm)
	}
	started, err := v.App.Archive.StartImport(v.Ctx, v.Viewer, upload, source)
	if err != nil {
		return v.Refuse(err, showImportForm)
	}
	return v.Redirect("/archive/imports/" + started.ID)
}

func showImport(v *ui.Visit) error {
	job, err := v.App.Archive.Import(v.Ctx, v.Viewer, v.Param("id"))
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
	notes, err := v.App.Archive.Notes(v.Ctx, v.Viewer, job.ID, kind, paging.Request{Cursor: v.QueryParam("cursor")}, v.Lang)
	if err != nil {
		return err
	}
	return v.Render("archive_report", map[string]any{
		"Import": job, "Kind": string(kind), "Notes": notes, "MaxNotes": archive.MaxNotes,
	})
}

func cancelImport(v *ui.Visit) error {
	if _, err := v.App.Archive.CancelImport(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return v.Refuse(err, showImport)
	}
	return v.Redirect("/archive/imports/" + v.Param("id"))
}
