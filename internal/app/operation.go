package app

import (
	"context"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/damiera/damiera/internal/mail"
	"github.com/damiera/damiera/internal/metrics"
)

type operationConfig struct {
	Mail mail.Config
	// TrustedProxies are the networks whose X-Forwarded headers count.
	TrustedProxies []netip.Prefix
	// Measured turns the metrics on.
	Measured bool
	// DrainDelay is how long a stopping server goes on serving while /readyz fails.
	DrainDelay time.Duration
	// RequestTimeout replaces the 30 s that a request may stand still, in tests.
	RequestTimeout time.Duration
}

type operationArea struct {
	// Metrics is nil unless Config.Measured is set.
	Metrics *metrics.Metrics
	// Stopping is set once the server has been asked to stop.
	Stopping atomic.Bool
}

func (a *App) wireOperation(context.Context) error {
	if a.Config.Measured {
		a.Metrics = metrics.New(a.DB)
	}
	return nil
}
