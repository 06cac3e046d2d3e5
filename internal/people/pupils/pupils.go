// Package pupils says with whom the accounts of a class may play: the members
// of their club, and the computer. Package classes makes those accounts.
package pupils

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// CheckMatch refuses a match between a pupil and a visitor, or an account outside their club.
func CheckMatch(r storage.Reader, playerID string, opponent *storage.Player) error {
	if opponent.Kind != storage.Account && opponent.Kind != storage.Visitor {
		return nil
	}
	apart, err := r.KeptApart(playerID, opponent.ID)
	if apart {
		return fault.Forbidden("pupils_play_in_club")
	}
	return err
}

// CheckChat refuses the chat of a match to both of its players, if one is a pupil.
func CheckChat(r storage.Reader, m *storage.Match) error {
	both, err := r.Players(m.FirstID, m.SecondID)
	for _, player := range both {
		if player.PupilOf != "" {
			return fault.Forbidden("no_chat_with_pupils")
		}
	}
	return err
}

// CheckOwnEntry is CheckEntrants for the actor.
func CheckOwnEntry(r storage.Reader, event *storage.Tournament, actor auth.Actor) error {
	return CheckEntrants(r, event, &storage.Player{ID: actor.PlayerID, Handle: actor.Username, Kind: storage.Account, PupilOf: actor.PupilOf})
}

// CheckEntrants gives the first of the Refusals.
func CheckEntrants(r storage.Reader, event *storage.Tournament, entrants ...*storage.Player) error {
	codes, err := Refusals(r, event, entrants)
	for i, code := range codes {
		if code != "" {
			return fault.Forbidden(code, "Name", players.CardOf(entrants[i]).Name)
		}
	}
	return err
}

// Refusals gives, for each entrant, the code of why they cannot be entered, or "". A pupil plays only in their
// club's events, and never in one with the account of an outsider, whichever came first. An entrant may be nil.
func Refusals(r storage.Reader, event *storage.Tournament, entrants []*storage.Player) (codes []string, err error) {
	isAccount := func(p *storage.Player) bool { return p != nil && p.Kind == storage.Account }
	var accountIDs, memberIDs []string
	for _, entrant := range entrants {
		if isAccount(entrant) {
			accountIDs = append(accountIDs, entrant.ID)
		}
	}
	var company storage.Company
	if event.ClubID != "" && len(accountIDs) > 0 {
		if company, err = r.CompanyIn(event); err != nil {
			return nil, err
		}
		if memberIDs, err = r.MembersAmong(event.ClubID, accountIDs); err != nil {
			return nil, err
		}
	}
	members := map[string]bool{}
	for _, id := range memberIDs {
		members[id] = true
	}
	codes = make([]string, len(entrants))
	for i, entrant := range entrants {
		if !isAccount(entrant) {
			continue
		}
		switch pupil := entrant.PupilOf != ""; {
		case pupil && entrant.PupilOf != event.ClubID:
			codes[i] = "pupil_in_other_event"
		case pupil && company.Outsiders > 0:
			codes[i] = "pupil_among_outsiders"
		case pupil:
			company.Pupils++
		case !members[entrant.ID] && company.Pupils > 0:
			codes[i] = "outsider_among_pupils"
		case !members[entrant.ID]:
			company.Outsiders++
		}
	}
	return codes, nil
}

// CheckHost refuses to take an event from the club whose pupils have entered it.
func CheckHost(r storage.Reader, event *storage.Tournament, clubID string) error {
	if event.ClubID == "" || event.ClubID == clubID {
		return nil
	}
	company, err := r.CompanyIn(event)
	if company.Pupils > 0 {
		return fault.Invalid("club_id", "event_has_pupils")
	}
	return err
}
