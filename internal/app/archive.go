package app

import "context"

type archiveArea struct{}

func (a *App) wireArchive(context.Context) error { return nil }
