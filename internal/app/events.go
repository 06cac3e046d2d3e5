package app

import "context"

type eventsArea struct{}

func (a *App) wireEvents(context.Context) error { return nil }
