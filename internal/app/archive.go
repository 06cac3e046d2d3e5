package app

import (
	"context"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/computer"
)

type archiveArea struct {
	Archive *archive.Service
}

func (a *App) wireArchive(context.Context) error {
	a.Archive = archive.New(a.Core, a.Play, a.Config.PublicURL)
	a.Computer.AddSource(func(ctx context.Context, id string) (*computer.FinishedGame, error) {
		board, white, black, err := a.Archive.ImportedBoard(ctx, id)
		return &computer.FinishedGame{Board: board, White: white, Black: black}, err
	})
	return nil
}
