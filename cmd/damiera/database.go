package main

import (
	"context"
	"errors"

	"github.com/damiera/damiera/internal/app"
)

// databaseFlag is embedded by every command that opens the database.
type databaseFlag struct {
	DB string `name:"db" env:"DAMIERA_DB" default:"damiera.db" placeholder:"PATH_OR_URL" help:"A SQLite file, or PostgreSQL as a postgres:// URL or as host=… dbname=…."`
}

// withApp runs a command's work on the services. A server may be running beside it.
func (f databaseFlag) withApp(ctx context.Context, work func(*app.App) error) error {
	return f.withConfiguredApp(ctx, app.Config{}, work)
}

func (f databaseFlag) withConfiguredApp(ctx context.Context, config app.Config, work func(*app.App) error) error {
	config.Storage.Location, config.Unlimited = f.DB, true
	a, err := app.Open(ctx, config)
	if err != nil {
		return err
	}
	return errors.Join(work(a), a.Close())
}
