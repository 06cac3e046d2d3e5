package app

import "context"

type computerConfig struct{}

type computerArea struct{}

func (a *App) wireComputer(context.Context) error { return nil }
