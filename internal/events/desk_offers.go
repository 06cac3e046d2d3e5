package events

import (
	"context"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// DeskOffers are the acts that a tournament's state allows its organisers.
type DeskOffers struct {
	Start, AddEntrant bool
}

// DeskOffers returns them.
func (s *Service) DeskOffers(ctx context.Context, id string) (DeskOffers, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return DeskOffers{}, err
	}
	return DeskOffers{
		Start:      sc.row.Status == storage.Pending && len(sc.field()) >= sc.leastField(),
		AddEntrant: sc.hasPlace(),
	}, nil
}

// hasPlace reports whether an organiser could enter one more.
func (s *state) hasPlace() bool {
	if s.row.Status.Over() || s.noRoom() {
		return false
	}
	if !s.started() {
		return true
	}
	_, err := s.event().Admit(tournament.Entrant{ID: "latecomer"})
	return err == nil
}

// EntrantOffers are the acts that are allowed on one entrant.
type EntrantOffers struct {
	Name                                                       string
	Edit, Admit, Rest, Return, Reinstate, Withdraw, Disqualify bool
	// Forfeits are the open matches that the entrant would lose by being taken out.
	Forfeits []Pairing
}

// EntrantOffers returns them.
func (s *Service) EntrantOffers(ctx context.Context, id, handle string) (offers EntrantOffers, err error) {
	_, err = s.show(ctx, id, func(r storage.Reader, sc *scene) error {
		entry, err := sc.entryByHandle(handle)
		if err != nil || entry.State == storage.EntryLeft || sc.row.Status.Over() {
			return err
		}
		player, err := r.Player(entry.PlayerID)
		if err != nil {
			return err
		}
		inArena := sc.isArena() && entry.State == storage.EntryDrawn && takesPart(entry)
		offers = EntrantOffers{
			Name: sc.cards[entry.PlayerID].Name, Edit: true, Withdraw: takesPart(entry), Disqualify: !entry.Disqualified,
			Admit: !entry.Disqualified && sc.refuseParticipant(player) == "" && sc.hasPlace(),
			Rest:  inArena && !entry.Paused, Return: inArena && entry.Paused,
			Reinstate: entry.State == storage.EntryBarred || sc.mayReturn(entry),
		}
		if leaver, err := sc.event().Withdraw(entry.PlayerID); err == nil {
			offers.Forfeits = sc.pairingViews(sc.forfeitedBy(leaver))
		}
		return nil
	})
	return offers, err
}

// mayReturn reports whether an entrant who is out could come back, once any disqualification is lifted.
func (s *state) mayReturn(entry *storage.Entry) bool {
	pardoned := entrantOf(entry)
	pardoned.Disqualified = false
	_, err := tournament.Event{Settings: s.row.Settings, Closed: s.row.Closed, Entrants: []tournament.Entrant{pardoned}}.Return(pardoned.ID)
	return pardoned.Left() && err == nil
}
