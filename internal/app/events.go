package app

import (
	"context"

	"github.com/damiera/damiera/internal/events"
)

type eventsArea struct {
	Events *events.Service
}

func (a *App) wireEvents(context.Context) error {
	a.Events = events.New(a.Core, a.Play)
	return nil
}
