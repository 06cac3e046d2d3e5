package applications

import (
	"cmp"
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/applicationsdb"
)

// ReceivedEntrant is an entry with what only organisers know of it.
type ReceivedEntrant struct {
	events.Entry
	Paid bool `json:"paid"`
}

// ReceptionTicks changes those of an entrant's ticks that are given.
type ReceptionTicks struct {
	Paid    *bool `json:"paid,omitempty"`
	Present *bool `json:"present,omitempty" doc:"The check-in. Before the draw."`
}

// Reception lists the entrants by name, for an organiser.
func (s *Service) Reception(ctx context.Context, actor auth.Actor, id string) ([]ReceivedEntrant, error) {
	if err := state.RequireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return nil, err
	}
	paid := map[string]bool{}
	snap, err := s.reading.ReadWith(ctx, id, func(r storage.Reader, _ *reading.Snapshot) error {
		payers, err := applicationsdb.Payers(r, id)
		for _, playerID := range payers {
			paid[playerID] = true
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	list, folded := []ReceivedEntrant{}, map[string]string{}
	for _, entry := range snap.Entries {
		if card := snap.Cards[entry.PlayerID]; state.Admitted(entry) {
			list = append(list, ReceivedEntrant{Entry: state.EntryView(entry, *card), Paid: paid[entry.PlayerID]})
			folded[card.Username] = words.Fold(card.Name)
		}
	}
	slices.SortStableFunc(list, func(a, b ReceivedEntrant) int { return cmp.Compare(folded[a.Player], folded[b.Player]) })
	return list, nil
}

// Tick says that an entrant has paid or has come, or takes that back.
func (s *Service) Tick(ctx context.Context, actor auth.Actor, id, handle string, ticks ReceptionTicks) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		entry, err := c.EntryOf(handle)
		if err == nil && ticks.Present != nil {
			entry.CheckedIn, err = *ticks.Present, c.RequireStatus(storage.Pending)
		}
		if err != nil || ticks.Paid == nil {
			return err
		}
		return c.Tx.SetPresent(&applicationsdb.PaidFee{TournamentID: id, PlayerID: entry.PlayerID}, *ticks.Paid)
	})
}
