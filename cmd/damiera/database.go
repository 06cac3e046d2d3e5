package main

import (
	"context"
	"errors"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/storage"
)

// databaseFlag is embedded by every command that opens the database.
type databaseFlag struct {
	DB string `name:"db" env:"DAMIERA_DB" default:"damiera.db" placeholder:"PATH_OR_URL" help:"A SQLite file, or a postgres:// URL."`
}

// withApp runs a command's work on the services. A server may be running beside it.
func (f databaseFlag) withApp(ctx context.Context, work func(*app.App) error) error {
	a, err := app.Open(ctx, app.Config{Storage: storage.Options{Location: f.DB}, Unlimited: true})
	if err != nil {
		return err
	}
	return errors.Join(work(a), a.Close())
}
