package app

import (
	"context"

	"github.com/damiera/damiera/internal/archive"
)

type archiveArea struct {
	Archive *archive.Service
}

func (a *App) wireArchive(context.Context) error {
	a.Archive = archive.New(a.Core, a.Play, a.Config.PublicURL)
	return nil
}
