package app

import "context"

type operationConfig struct{}

type operationArea struct{}

func (a *App) wireOperation(context.Context) error { return nil }
