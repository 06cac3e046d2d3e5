package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/storage"
)

const importProgressEvery = 2 * time.Second

type pdnImportCommand struct {
	pdnFile
	databaseFlag
	Collection string `placeholder:"NAME" help:"The collection to add to, which is made if need be. By default, the file's name."`
}

func (c *pdnImportCommand) Run(ctx context.Context, con *console) error {
	source, err := c.open(con)
	if err != nil {
		return err
	}
	defer source.Close()
	upload := archive.Upload{Collection: c.Collection, Strict: c.Strict}
	if c.File != "-" {
		upload.FileName = filepath.Base(c.File)
		upload.Collection = cmp.Or(c.Collection, strings.TrimSuffix(upload.FileName, filepath.Ext(c.File)))
	}
	if c.Variant != nil {
		upload.Variant = c.Variant.String()
	}
	return c.withApp(ctx, func(a *app.App) error {
		reported := time.Now()
		job, err := a.Archive.ImportNow(ctx, upload, source, func(job *archive.Import) {
			if time.Since(reported) > importProgressEvery {
				fmt.Fprintf(con.err, "%d%%: %d games imported\n", job.Percent, job.Imported)
				reported = time.Now()
			}
		})
		if err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
		return printImportReport(ctx, con, a.Archive, job)
	})
}

func printImportReport(ctx context.Context, con *console, service *archive.Service, job *archive.Import) error {
	tally := pdnTally{games: job.Imported + job.Duplicates + job.Refused, refused: job.Refused}
	for _, kind := range []archive.NoteKind{archive.Warning, archive.Refused} {
		notes, err := service.Report(ctx, job.ID, kind)
		if err != nil {
			return err
		}
		for _, note := range notes {
			place := fmt.Sprintf("game %d, line %d", note.Game, note.Line)
			if note.Ply > 0 {
				place += fmt.Sprintf(", ply %d", note.Ply)
			}
			fmt.Fprintf(con.out, "%s: %s: %s\n", cmp.Or(note.Error, "warning"), place, note.Message)
			tally.needsVariant = tally.needsVariant || note.Error == string(pdn.VariantNeeded)
		}
	}
	fmt.Fprintf(con.out, "%q: %d games imported, %d duplicates, %d refused\n",
		job.Collection.Name, job.Imported, job.Duplicates, job.Refused)
	if job.Shared > 0 {
		fmt.Fprintf(con.out, "%d of the duplicates were new to this collection, and joined it\n", job.Shared)
	}
	if job.Status != storage.Finished || job.Failure != "" {
		return fmt.Errorf("the import did not reach the end of the file: %s", cmp.Or(job.Failure, string(job.Status)))
	}
	return tally.err()
}
