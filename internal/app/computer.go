package app

import (
	"context"

	"github.com/damiera/damiera/internal/computer"
)

type computerConfig struct {
	Computer computer.Config
}

type computerArea struct {
	Computer *computer.Service
}

func (a *App) wireComputer(context.Context) error {
	a.Computer = computer.New(a.Core, a.Play, a.Lobby, a.Config.Computer)
	return nil
}
