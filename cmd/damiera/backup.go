package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/damiera/damiera/internal/storage/backup"
)

type backupCommand struct {
	databaseFlag
	File string `arg:"" help:"The file to make, or - for standard output."`
}

func (c *backupCommand) Run(ctx context.Context, con *console) (err error) {
	var summary backup.Summary
	write := func(out io.Writer) (err error) {
		summary, err = backup.Write(ctx, c.DB, out)
		return err
	}
	if c.File == "-" {
		err = write(con.out)
	} else {
		err = createWhole(c.File, write)
	}
	if err == nil {
		fmt.Fprintf(con.err, "Backed up %d rows of %d tables.\n", summary.Rows, summary.Tables)
	}
	return err
}

// createWhole makes a private file that appears only once all of it is on the disk.
func createWhole(path string, write func(io.Writer) error) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists already; choose another name", path)
	}
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(write(partial), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}

type restoreCommand struct {
	databaseFlag
	File string `arg:"" help:"The backup, or - for standard input."`
}

func (c *restoreCommand) Run(ctx context.Context, con *console) error {
	in := con.in
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	summary, err := backup.Restore(ctx, c.DB, in)
	if err == nil {
		fmt.Fprintf(con.err, "Restored %d rows of %d tables, as they were at %s.\n",
			summary.Rows, summary.Tables, summary.CreatedAt.Format(time.RFC3339))
	}
	return err
}
