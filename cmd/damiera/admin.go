package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/app/server"
	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/storage"
)

type adminCommand struct {
	Grant        grantCommand        `cmd:"" help:"Make an account an administrator."`
	Revoke       revokeCommand       `cmd:"" help:"Make an administrator an ordinary player."`
	List         listAdminsCommand   `cmd:"" help:"List the administrators."`
	ResetLink    resetLinkCommand    `cmd:"" help:"Print a one-time link that sets an account's password."`
	Suspend      suspendCommand      `cmd:"" help:"Shut an account out."`
	Reinstate    reinstateCommand    `cmd:"" help:"End a suspension."`
	Rename       renameCommand       `cmd:"" help:"Give an account another username."`
	Delete       deleteCommand       `cmd:"" help:"Delete an account for good. Its games stay, anonymised."`
	Registration registrationCommand `cmd:"" help:"Open or close registration."`
}

type accountArgument struct {
	databaseFlag
	Name string `arg:"" help:"The username."`
}

type (
	grantCommand      struct{ accountArgument }
	revokeCommand     struct{ accountArgument }
	reinstateCommand  struct{ accountArgument }
	listAdminsCommand struct{ databaseFlag }
	resetLinkCommand  struct {
		accountArgument
		PublicURL string `env:"DAMIERA_PUBLIC_URL" placeholder:"URL" help:"The address that players use. Without it, only the link's path is printed."`
	}
	suspendCommand struct {
		accountArgument
		Reason   string `help:"For the administrators' log."`
		Withdraw bool   `help:"Also concede their matches and withdraw them from tournaments."`
	}
	renameCommand struct {
		accountArgument
		NewName string `arg:"" help:"The new username."`
	}
	deleteCommand struct {
		accountArgument
		Yes bool `help:"Confirm the deletion."`
	}
	registrationCommand struct {
		databaseFlag
		State string `arg:"" enum:"open,closed" help:"open or closed."`
	}
)

// administer refuses a mistyped path, at which a new database would be made.
func (f databaseFlag) administer(ctx context.Context, config app.Config, work func(*app.App) error) error {
	if err := storage.MustExist(f.DB); err != nil {
		return err
	}
	return f.withConfiguredApp(ctx, config, work)
}

// change acts on the account, and says how it stands afterwards.
func (c *accountArgument) change(ctx context.Context, con *console, outcome string, act func(*app.App) error) error {
	return c.administer(ctx, app.Config{}, func(a *app.App) error {
		if err := act(a); err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		_, err := fmt.Fprintln(con.out, c.Name, outcome)
		return err
	})
}

func (c *grantCommand) Run(ctx context.Context, con *console) error {
	return c.change(ctx, con, "is an administrator", func(a *app.App) error { return a.Accounts.SetAdmin(ctx, c.Name, true) })
}

func (c *revokeCommand) Run(ctx context.Context, con *console) error {
	return c.change(ctx, con, "is not an administrator", func(a *app.App) error { return a.Accounts.SetAdmin(ctx, c.Name, false) })
}

func (c *suspendCommand) Run(ctx context.Context, con *console) error {
	return c.change(ctx, con, "is suspended", func(a *app.App) error {
		return a.Moderation.Suspend(ctx, moderation.Operator, c.Name, moderation.Suspension{Reason: c.Reason, Withdraw: c.Withdraw})
	})
}

func (c *reinstateCommand) Run(ctx context.Context, con *console) error {
	return c.change(ctx, con, "is not suspended", func(a *app.App) error {
		return a.Moderation.Reinstate(ctx, moderation.Operator, c.Name)
	})
}

func (c *renameCommand) Run(ctx context.Context, con *console) error {
	return c.change(ctx, con, "is now "+c.NewName, func(a *app.App) error {
		return a.Moderation.Rename(ctx, moderation.Operator, c.Name, c.NewName)
	})
}

func (c *deleteCommand) Run(ctx context.Context, con *console) error {
	if !c.Yes {
		return errors.New("a deletion cannot be undone; add --yes to go ahead")
	}
	return c.change(ctx, con, "is deleted", func(a *app.App) error { return a.Moderation.Delete(ctx, c.Name) })
}

func (c *resetLinkCommand) Run(ctx context.Context, con *console) error {
	publicURL, err := server.ParsePublicURL(c.PublicURL)
	if err != nil {
		return err
	}
	return c.administer(ctx, app.Config{PublicURL: publicURL}, func(a *app.App) error {
		link, err := a.Moderation.IssueResetLink(ctx, moderation.Operator, c.Name)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		fmt.Fprintln(con.err, "This link works once, until", link.ExpiresAt.Format(time.RFC3339))
		if publicURL == "" {
			fmt.Fprintln(con.err, "Put the site's address before it, or give --public-url.")
		}
		_, err = fmt.Fprintln(con.out, link.URL)
		return err
	})
}

func (c *listAdminsCommand) Run(ctx context.Context, con *console) error {
	return c.administer(ctx, app.Config{}, func(a *app.App) error {
		admins, err := a.DB.Read(ctx).Administrators()
		for _, admin := range admins {
			fmt.Fprintln(con.out, admin.Handle)
		}
		return err
	})
}

func (c *registrationCommand) Run(ctx context.Context, con *console) error {
	return c.administer(ctx, app.Config{}, func(a *app.App) error {
		if err := a.Moderation.SetRegistration(ctx, moderation.Operator, c.State == "open"); err != nil {
			return err
		}
		_, err := fmt.Fprintln(con.out, "Registration is", c.State)
		return err
	})
}
