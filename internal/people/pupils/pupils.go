// Package pupils says with whom the accounts of a class may play: the members
// of their club, and the computer. Package classes makes those accounts.
package pupils

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// CheckMatch refuses a match between a pupil and an account outside their club.
func CheckMatch(r storage.Reader, playerID string, opponent *storage.Player) error {
	if opponent.Kind != storage.Account {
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

// CheckEntrants refuses to enter a pupil in an event that is not their club's, and to
// bring pupils and the accounts of outsiders together in one, whichever came first.
func CheckEntrants(r storage.Reader, event *storage.Tournament, entrants ...*storage.Player) error {
	var accounts []*storage.Player
	var accountIDs []string
	for _, entrant := range entrants {
		if entrant.PupilOf != "" && entrant.PupilOf != event.ClubID {
			return refuse("pupil_in_other_event", entrant)
		}
		if entrant.Kind == storage.Account {
			accounts, accountIDs = append(accounts, entrant), append(accountIDs, entrant.ID)
		}
	}
	if event.ClubID == "" || len(accounts) == 0 {
		return nil
	}
	company, err := r.CompanyIn(event)
	if err != nil {
		return err
	}
	memberIDs, err := r.MembersAmong(event.ClubID, accountIDs)
	if err != nil {
		return err
	}
	members := map[string]bool{}
	for _, id := range memberIDs {
		members[id] = true
	}
	for _, account := range accounts {
		switch pupil := account.PupilOf != ""; {
		case pupil && company.Outsiders > 0:
			return refuse("pupil_among_outsiders", account)
		case pupil:
			company.Pupils++
		case !members[account.ID] && company.Pupils > 0:
			return refuse("outsider_among_pupils", account)
		case !members[account.ID]:
			company.Outsiders++
		}
	}
	return nil
}

func refuse(code string, entrant *storage.Player) error {
	return fault.Forbidden(code, "Name", players.CardOf(entrant).Name)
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
