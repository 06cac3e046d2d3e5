package app

import (
	"context"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/damiera/damiera/internal/mail"
	"github.com/damiera/damiera/internal/metrics"
	"github.com/damiera/damiera/internal/moderation"
	"github.com/damiera/damiera/internal/privacy"
	"github.com/damiera/damiera/internal/recovery"
	"github.com/damiera/damiera/internal/withdrawal"
)

type operationConfig struct {
	Mail mail.Config
	// TrustedProxies are the networks whose X-Forwarded headers count.
	TrustedProxies []netip.Prefix
	// Measured turns the metrics on.
	Measured bool
	// DrainDelay is how long a stopping server goes on serving while /readyz fails.
	DrainDelay time.Duration
}

type operationArea struct {
	Recovery   *recovery.Service
	Privacy    *privacy.Service
	Moderation *moderation.Service
	// Metrics is nil unless Config.Measured is set.
	Metrics *metrics.Metrics
	// Stopping is set once the server has been asked to stop.
	Stopping atomic.Bool
}

func (a *App) wireOperation(context.Context) (err error) {
	if a.Recovery, err = recovery.New(a.Core, a.Accounts, a.Config.Mail, a.Config.PublicURL); err != nil {
		return err
	}
	a.Accounts.OnRevoke(a.Play.ForgetNames)
	withdrawals := withdrawal.New(a.Core, a.Play, a.Lobby, a.Events.WithdrawEverywhere)
	a.Privacy = privacy.New(a.Core, a.Accounts, withdrawals, a.Events.ForgetPlayer, a.Archive.ForgetPlayer)
	a.Moderation = moderation.New(a.Core, moderation.Services{
		Accounts: a.Accounts, Recovery: a.Recovery, Privacy: a.Privacy, Withdrawal: withdrawals,
	})
	if a.Config.Measured {
		a.Metrics = metrics.New(a.DB)
	}
	return nil
}
