package events

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/damiera/damiera/auth"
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
func (s *Service) ForbiddenPairs(ctx context.Context, id string) ([]ForbiddenPair, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	pairs := []ForbiddenPair{}
	for _, pair := range sc.row.Settings.SwissLimits.Forbidden {
		if first, second := sc.cards[pair[0]], sc.cards[pair[1]]; first != nil && second != nil {
			pairs = append(pairs, ForbiddenPair{*first, *second})
		}
	}
	return pairs, sc.requireSwiss()
}

// SetForbidden keeps two entrants from meeting in the rounds not yet published, or lets them again.
func (s *Service) SetForbidden(ctx context.Context, actor auth.Actor, id string, handles [2]string, forbidden bool, reason string) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		if err := cmp.Or(c.requireSwiss(), c.requireUnfinished()); err != nil {
			return err
		}
		pair, err := c.pairOf(handles, forbidden)
		if err != nil {
			return err
		}
		settings := c.settings
		pairs := slices.DeleteFunc(slices.Clone(settings.SwissLimits.Forbidden), func(p [2]string) bool {
			return p == pair || p == [2]string{pair[1], pair[0]}
		})
		if was := len(pairs) < len(settings.SwissLimits.Forbidden); was == forbidden {
			return errUnchanged
		}
		act := actPairAllowed
		if forbidden {
			pairs, act = append(pairs, pair), actPairForbidden
		}
		settings.SwissLimits.Forbidden = pairs
		_, err = settings.Normalise()
		if bad, ok := errors.AsType[*tournament.SettingError](err); ok {
			return settingFault(bad)
		}
		c.setSwissLimits(settings.SwissLimits)
		// The log names one entrant a line.
		return cmp.Or(
			c.log(storage.DeskAct{Act: act, PlayerID: pair[0], Text: reason}),
			c.log(storage.DeskAct{Act: act, PlayerID: pair[1], Text: reason}))
	})
}

// pairOf finds two entrants. Only to lift a ban may they have left the event.
func (c *change) pairOf(handles [2]string, mustBeEntered bool) (pair [2]string, err error) {
	for i, field := range []string{"first", "second"} {
		player, err := c.tx.PlayerByHandle(handles[i])
		if err != nil && !fault.Is(err, "not_found") {
			return pair, err
		}
		if err != nil || c.entry(player.ID) == nil || mustBeEntered && c.entry(player.ID).State == storage.EntryLeft {
			return pair, fault.Invalid(field, "unknown_entrant", "Player", handles[i])
		}
		pair[i] = player.ID
	}
	if pair[0] == pair[1] {
		return pair, fault.Invalid("second", "entrant_named_twice", "Player", handles[1])
	}
	return pair, nil
}
