package seats

import (
	"github.com/damiera/damiera/engine/openings"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// EntrantSeat is where an entrant is to play, or last did.
type EntrantSeat struct {
	Entry        events.Entry    `json:"entry"`
	Status       string          `json:"status" enum:"playing,played,bye,unpaired" doc:"Unpaired is without a pairing in the latest round."`
	Pairing      *events.Pairing `json:"pairing,omitempty"`
	Opponent     *players.Card   `json:"opponent,omitempty"`
	Colour       string          `json:"colour,omitempty" enum:"white,black" doc:"Over the board, in game 1."`
	Opening      int             `json:"opening,omitempty" doc:"The number of the opening drawn for the round."`
	OpeningMoves string          `json:"opening_moves,omitempty"`
	AwaitsRound  bool            `json:"awaits_round" doc:"The entrant's next round is not out yet."`
}

// ByHandle returns the seat of an entrant.
func ByHandle(snap *reading.Snapshot, handle string) (EntrantSeat, error) {
	entry, err := snap.EntryByHandle(handle)
	if err != nil || !state.Admitted(entry) {
		return EntrantSeat{}, fault.NotFound("entry")
	}
	return Of(snap, entry), nil
}

// Of returns an entry's seat.
func Of(snap *reading.Snapshot, entry *storage.Entry) EntrantSeat {
	seat := EntrantSeat{Entry: state.EntryView(entry, *snap.Cards[entry.PlayerID]), Status: "unpaired"}
	p := currentPairing(snap, entry.PlayerID)
	entrant := entry
	if state.InTeam(entry) {
		entrant, seat.Entry.Team = snap.Entry(entry.TeamID), snap.Cards[entry.TeamID]
	}
	seat.AwaitsRound = (p == nil || !state.IsOpen(p)) && state.TakesPart(entrant) && entry.State != storage.EntryWaiting && roundIsToCome(snap)
	if p == nil {
		return seat
	}
	seat.Status, seat.Pairing = "bye", new(snap.PairingView(p))
	if p.SecondID == "" {
		return seat
	}
	isFirst := p.FirstID == entry.PlayerID
	if seat.Status, seat.Opponent = "played", &seat.Pairing.First; isFirst {
		seat.Opponent = seat.Pairing.Second
	}
	if !state.IsOpen(p) {
		return seat
	}
	seat.Status = "playing"
	if starter, colour := seat.Pairing.Starter, snap.Rules.Variant.FirstMover(); starter != "" {
		if (starter == match.First) != isFirst {
			colour = colour.Opponent()
		}
		seat.Colour = colour.String()
	}
	if round := snap.Released(state.SlotOf(p)); round != nil && len(round.Openings) > 0 {
		if opening, known := openings.ByNumber(snap.Rules.Variant, round.Openings[0]); known {
			seat.Opening, seat.OpeningMoves = opening.Number, opening.String()
		}
	}
	return seat
}

// currentPairing is a player's first open pairing, or else their last, unless a later round of the table has left them out.
func currentPairing(snap *reading.Snapshot, playerID string) (last *storage.Pairing) {
	pairings := snap.Pairings
	if snap.TeamOf(playerID) != "" {
		pairings = snap.TeamBoards
	}
	for _, p := range pairings {
		if p.Voided || !state.Plays(p, playerID) {
			continue
		}
		if !state.IsOpen(p) {
			last = p
		} else if !snap.Row.Status.Over() {
			return p
		}
	}
	inRounds := last != nil && last.Stage == tournament.StageRounds && !snap.Traits().Continuous && !snap.IsLeague()
	if inRounds && last.Round < snap.LastRound() && !snap.Row.Status.Over() {
		return nil
	}
	return last
}

// roundIsToCome is false in a bracket, where it depends on who has won.
func roundIsToCome(snap *reading.Snapshot) bool {
	switch traits := snap.Traits(); {
	case snap.Row.Status.Over() || snap.Row.Closed:
		return false
	case !snap.Started():
		return true
	case traits.Fixtures || traits.Bracket:
		return len(snap.Fixtures()) > 0
	}
	return snap.LastRound() < snap.Settings.Rounds
}
