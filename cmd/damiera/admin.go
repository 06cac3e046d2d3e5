package main

import (
	"context"
	"fmt"

	"github.com/damiera/damiera/internal/app"
)

func init() {
	commands = append(commands, command{"admin", "Manage administrators and accounts.", func() any { return &adminCommand{} }})
}

type adminCommand struct {
	Grant  grantCommand  `cmd:"" help:"Make an account an administrator."`
	Revoke revokeCommand `cmd:"" help:"Make an administrator an ordinary player."`
}

type accountArgument struct {
	databaseFlag
	Name string `arg:"" help:"The username."`
}

type (
	grantCommand  struct{ accountArgument }
	revokeCommand struct{ accountArgument }
)

func (c *grantCommand) Run(ctx context.Context, con *console) error {
	return c.setAdmin(ctx, con, true, "is an administrator")
}

func (c *revokeCommand) Run(ctx context.Context, con *console) error {
	return c.setAdmin(ctx, con, false, "is not an administrator")
}

func (c *accountArgument) setAdmin(ctx context.Context, con *console, admin bool, outcome string) error {
	return c.withApp(ctx, func(a *app.App) error {
		if err := a.Accounts.SetAdmin(ctx, c.Name, admin); err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		_, err := fmt.Fprintln(con.out, c.Name, outcome)
		return err
	})
}
