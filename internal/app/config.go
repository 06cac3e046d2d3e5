package app

import (
	"log/slog"
	"net/netip"
	"time"

	"github.com/damiera/damiera/internal/notify/mail"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/platform/outbound"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/play/puzzles"
	"github.com/damiera/damiera/internal/storage"
)

// Config is everything that can be set from outside.
type Config struct {
	Storage  storage.Options
	Accounts accounts.Config
	Computer computer.Config
	Puzzles  puzzles.Config
	Mail     mail.Config
	// PublicURL is the site's address for links, without a final slash; "" to use each request's.
	PublicURL string
	// TrustedProxies are the networks whose X-Forwarded headers count.
	TrustedProxies []netip.Prefix
	// Outbound says which addresses users may have the server call.
	Outbound outbound.Guard
	// FairPlay has this server measure rated games in the background.
	FairPlay bool
	// Unlimited lifts rate limits and per-player quotas.
	Unlimited bool
	// Measured turns the metrics on.
	Measured bool
	// DrainDelay is how long a stopping server goes on serving while /readyz fails.
	DrainDelay time.Duration
	Log        *slog.Logger
}
