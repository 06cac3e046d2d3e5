// Package limits applies rate limits and per-player quotas. The counts are in
// the database, so they hold across processes.
package limits

import (
	"context"
	"net/netip"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Rate allows Burst acts at once, and one more for each Every that passes.
type Rate struct {
	Name  string
	Burst int
	Every time.Duration
}

// Limits is the server's policy. When it is off, everything is allowed.
type Limits struct {
	db *storage.DB
	on bool
}

// New returns a policy.
func New(db *storage.DB, on bool) *Limits { return &Limits{db: db, on: on} }

// Take counts an act by who, or refuses it. It is undone with the transaction.
func (l *Limits) Take(tx *storage.Tx, rate Rate, who string) error {
	if !l.on {
		return nil
	}
	fullAt, err := tx.Spend(rate.Name+" "+who, rate.Every)
	if err != nil {
		return err
	}
	if wait := fullAt.Sub(tx.Now.Wall) - time.Duration(rate.Burst)*rate.Every; wait > 0 {
		return fault.RateLimited(wait)
	}
	return nil
}

// Refund gives back an act that proved harmless.
func (l *Limits) Refund(tx *storage.Tx, rate Rate, who string) error {
	if !l.on {
		return nil
	}
	_, err := tx.Spend(rate.Name+" "+who, -rate.Every)
	return err
}

// Attempt is Take in a transaction of its own, for an act that counts even if it fails.
func (l *Limits) Attempt(ctx context.Context, rate Rate, who string) error {
	if !l.on || ctx.Value(uncountedKey{}) != nil {
		return nil
	}
	return l.db.Write(ctx, func(tx *storage.Tx) error { return l.Take(tx, rate, who) })
}

type uncountedKey struct{}

// Uncounted returns a context in which Attempt counts nothing, for a request that will leave the costly work undone.
func Uncounted(ctx context.Context) context.Context {
	return context.WithValue(ctx, uncountedKey{}, true)
}

// On reports whether limits apply.
func (l *Limits) On() bool { return l.on }

// Quota refuses one more of something that a player has most of already. The
// message is the translation "error.quota.THING", with the placeholder Max.
func (l *Limits) Quota(thing string, has, most int) error {
	if !l.on || has < most {
		return nil
	}
	return &fault.Error{Kind: fault.KindConflict, Code: "quota_exceeded", Key: "error.quota." + thing, Args: []any{"Max", most}}
}

// Network names the network of an address: one IPv6 subscriber has a whole /64.
func Network(address string) string {
	ip, err := netip.ParseAddr(address)
	if err != nil {
		return "unknown"
	}
	if ip = ip.Unmap().WithZone(""); ip.Is4() {
		return ip.String()
	}
	return netip.PrefixFrom(ip, 64).Masked().String()
}
