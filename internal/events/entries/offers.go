package entries

import (
	"context"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// EntrantOffers are the acts that are allowed on one entrant.
type EntrantOffers struct {
	Name                                                       string
	Edit, Admit, Rest, Return, Reinstate, Withdraw, Disqualify bool
	// Forfeits are the open matches that the entrant would lose by being taken out.
	Forfeits []events.Pairing
}

// EntrantOffers returns them.
func (s *Service) EntrantOffers(ctx context.Context, id, handle string) (offers EntrantOffers, err error) {
	_, err = s.reading.ReadWith(ctx, id, func(r storage.Reader, snap *reading.Snapshot) error {
		entry, err := snap.EntryByHandle(handle)
		if err != nil || entry.State == storage.EntryLeft || snap.Row.Status.Over() {
			return err
		}
		player, err := r.Player(entry.PlayerID)
		if err != nil {
			return err
		}
		inArena := snap.Traits().Continuous && entry.State == storage.EntryDrawn && state.TakesPart(entry)
		offers = EntrantOffers{
			Name: snap.Cards[entry.PlayerID].Name, Edit: true, Withdraw: state.TakesPart(entry) || state.InTeam(entry), Disqualify: !entry.Disqualified,
			Admit: !entry.Disqualified && !snap.HasTeams() && RefuseParticipant(snap.State, player) == "" && snap.HasPlace(),
			Rest:  inArena && !entry.Paused, Return: inArena && entry.Paused,
			Reinstate: entry.State == storage.EntryBarred || mayReturn(snap.State, entry) || leftOut(snap.State, entry) && snap.HasPlace(),
		}
		if leaver, err := snap.Event().Withdraw(entry.PlayerID); err == nil {
			offers.Forfeits = snap.PairingViews(forfeitedBy(snap.State, leaver))
		}
		if entry.State == storage.EntryMember {
			offers.Reinstate, offers.Forfeits = !state.InTeam(entry), snap.PairingViews(openBoardsOf(snap.State, entry.PlayerID))
		}
		return nil
	})
	return offers, err
}

// mayReturn reports whether an entrant who is out could come back, once any disqualification is lifted.
func mayReturn(s *state.State, entry *storage.Entry) bool {
	pardoned := state.EntrantOf(entry)
	pardoned.Disqualified = false
	_, err := tournament.Event{Settings: s.Row.Settings, Closed: s.Row.Closed, Entrants: []tournament.Entrant{pardoned}}.Return(pardoned.ID)
	return pardoned.Left() && err == nil
}
