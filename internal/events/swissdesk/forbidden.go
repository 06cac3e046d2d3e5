package swissdesk

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// ForbiddenPair is two entrants whom a Swiss never pairs.
type ForbiddenPair struct {
	First  players.Card `json:"first"`
	Second players.Card `json:"second"`
}

// ForbiddenPairs lists them in the order in which they were forbidden.
func ForbiddenPairs(snap *reading.Snapshot) ([]ForbiddenPair, error) {
	pairs := []ForbiddenPair{}
	for _, pair := range snap.Row.Settings.SwissLimits.Forbidden {
		if first, second := snap.Cards[pair[0]], snap.Cards[pair[1]]; first != nil && second != nil {
			pairs = append(pairs, ForbiddenPair{*first, *second})
		}
	}
	return pairs, requireTrait(snap.Traits().ForbiddenPairs)
}

// SetForbidden keeps two entrants from meeting in the rounds not yet published, or lets them again.
func (s *Service) SetForbidden(ctx context.Context, actor auth.Actor, id string, handles [2]string, forbidden bool, reason string) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if err := cmp.Or(requireTrait(c.Traits().ForbiddenPairs), c.RequireUnfinished()); err != nil {
			return err
		}
		pair, err := pairOf(c, handles, forbidden)
		if err != nil {
			return err
		}
		settings := c.Settings
		pairs := slices.DeleteFunc(slices.Clone(settings.SwissLimits.Forbidden), func(p [2]string) bool {
			return p == pair || p == [2]string{pair[1], pair[0]}
		})
		if was := len(pairs) < len(settings.SwissLimits.Forbidden); was == forbidden {
			return running.ErrUnchanged
		}
		act := events.ActPairAllowed
		if forbidden {
			pairs, act = append(pairs, pair), events.ActPairForbidden
		}
		settings.SwissLimits.Forbidden = pairs
		settings.TieBreaks = nil // Those of teams are not the format's to check.
		_, err = settings.Normalise()
		if bad, ok := errors.AsType[*tournament.SettingError](err); ok {
			return events.SettingFault(bad)
		}
		setSwissLimits(c, settings.SwissLimits)
		// The log names one entrant a line.
		if err := c.Log(storage.DeskAct{Act: act, PlayerID: pair[0], Text: reason}); err != nil {
			return err
		}
		return c.Log(storage.DeskAct{Act: act, PlayerID: pair[1], Text: reason})
	})
}

// pairOf finds two entrants. Only to lift a ban may they have left the event.
func pairOf(c *running.Change, handles [2]string, mustBeEntered bool) (pair [2]string, err error) {
	for i, field := range []string{"first", "second"} {
		player, err := c.Tx.PlayerByHandle(handles[i])
		if err != nil && !fault.Is(err, "not_found") {
			return pair, err
		}
		if err != nil || c.Entry(player.ID) == nil || mustBeEntered && c.Entry(player.ID).State == storage.EntryLeft {
			return pair, fault.Invalid(field, "unknown_entrant", "Player", handles[i])
		}
		if err := state.RefuseMember(c.Entry(player.ID)); err != nil {
			return pair, err
		}
		pair[i] = player.ID
	}
	if pair[0] == pair[1] {
		return pair, fault.Invalid("second", "entrant_named_twice", "Player", handles[1])
	}
	return pair, nil
}
