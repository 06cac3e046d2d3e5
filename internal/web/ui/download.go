package ui

import (
	"context"
	"io"
	"mime"
	"net/http"

	"github.com/damiera/damiera/internal/platform/limits"
)

// Download answers with a file to save. Once write has begun, an error can only cut the connection.
func (v *Visit) Download(mediaType string, prepare func(context.Context) (filename string, write func(io.Writer) error, err error)) error {
	ctx := v.Ctx
	if v.headOnly() {
		ctx = limits.Uncounted(ctx)
	}
	filename, write, err := prepare(ctx)
	if err != nil {
		return err
	}
	header := v.Response().Header()
	header.Set("Content-Type", mediaType)
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
	header.Set("Cache-Control", "no-store")
	if v.headOnly() {
		return v.NoContent(http.StatusOK)
	}
	if err := write(v.Response()); err != nil {
		v.App.Log.Warn("a download was cut short", "route", v.Path(), "error", err)
		panic(http.ErrAbortHandler)
	}
	return nil
}
