package rosters

import (
	"cmp"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/pupils"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// Check adds the problems that depend on the event and on who exists. It returns each row's participant, or nil for someone new.
func Check(s *state.State, r storage.Reader, actor auth.Actor, preview *lists.RosterPreview) ([]*storage.Player, error) {
	found, err := findParticipants(s, r, actor, preview.Rows)
	if err != nil {
		return nil, err
	}
	keptOut, err := pupils.Refusals(r, s.Row, found)
	if err != nil {
		return nil, err
	}
	cards, err := state.EntrantCards(r, s.Row.ID)
	if err != nil {
		return nil, err
	}
	barred, err := barredFrom(s, r, actor)
	if err != nil {
		return nil, err
	}
	guests, named, free := guestsEntered(s, cards), map[string]bool{}, state.MaxEntries-len(s.Entries)
	if s.HasTeams() {
		free -= checkTeams(s, cards, preview.Rows)
	} else {
		free = min(free, s.Capacity()-s.PlacesTaken())
	}
	for i, player := range found {
		row := &preview.Rows[i]
		switch {
		case player == nil && row.Account != "", player != nil && player.Kind == storage.Deleted:
			row.Refuse("unknown_account")
		case (player == nil || player.Kind == storage.Guest) && !s.Plan.OverTheBoard:
			row.Refuse("account_needed")
		case player == nil:
			if guests[guestKey(row.Name, row.Club)] && (row.Ambiguous || row.Card == "" && row.BirthYear == 0) {
				row.Refuse("entered_already")
			}
		case barred[player.ID]:
			row.Refuse("cannot_be_entered")
		case named[player.ID]:
			row.Refuse(string(roster.Duplicate))
		default:
			if named[player.ID] = true; row.Known == nil || player.Kind != storage.Guest || s.Entry(player.ID) != nil {
				row.Refuse(entries.RefuseParticipant(s, player))
			}
		}
		if row.Refuse(keptOut[i]); i >= free {
			row.Refuse("no_place")
		}
	}
	preview.CountProblems()
	return found, nil
}

// barredFrom marks whom the organiser could not enter by hand either: across a block or, in a team, after a disqualification.
func barredFrom(s *state.State, r storage.Reader, actor auth.Actor) (map[string]bool, error) {
	blocks, err := r.BlocksOf(actor.PlayerID)
	barred := map[string]bool{}
	for _, block := range blocks {
		barred[block.PlayerID], barred[block.BlockedID] = true, true
	}
	delete(barred, actor.PlayerID)
	for _, entry := range s.Entries {
		if s.HasTeams() && entry.Disqualified {
			barred[entry.PlayerID] = true
		}
	}
	return barred, err
}

// Recognise finds who in some rows is among the people of the event's club, or those whom the organiser keeps.
func Recognise(s *state.State, r storage.Reader, actor auth.Actor, rows []lists.RosterRow) error {
	ofClub, clubErr := r.KnownToClub(s.Row.ClubID)
	kept, err := r.KnownToKeeper(actor.PlayerID)
	lists.Recognise(rows, append(ofClub, kept...))
	return cmp.Or(clubErr, err)
}

// findParticipants looks among the known people and the accounts.
func findParticipants(s *state.State, r storage.Reader, actor auth.Actor, rows []lists.RosterRow) ([]*storage.Player, error) {
	if err := Recognise(s, r, actor, rows); err != nil {
		return nil, err
	}
	handles := make([]string, len(rows))
	for i, row := range rows {
		handles[i] = strings.ToLower(cmp.Or(row.Player, row.Account))
	}
	byHandle, err := r.PlayersByHandles(handles)
	found := make([]*storage.Player, len(rows))
	for i, handle := range handles {
		found[i] = byHandle[handle]
	}
	return found, err
}

func guestKey(name, club string) [2]string {
	return [2]string{strings.ToLower(name), strings.ToLower(club)}
}

// guestsEntered keeps a roster that another organiser has imported already from doubling the field.
func guestsEntered(s *state.State, cards map[string]*players.Card) map[[2]string]bool {
	guests := map[[2]string]bool{}
	for _, entry := range s.Entries {
		if card := cards[entry.PlayerID]; card != nil && card.Kind == storage.Guest && state.TakesPart(entry) {
			guests[guestKey(card.Name, entry.Club)] = true
		}
	}
	return guests
}
