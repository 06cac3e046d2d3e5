package entries

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
)

// WholeTeam is a new team of stored participants.
type WholeTeam struct {
	Name, Club string
	// Members are in board order.
	Members []Enrolment
	// Captain is one of them, or nil.
	Captain *storage.Player
}

// EnrolTeams is Enrol for teams that have been checked. Its queries do not grow with their players.
func EnrolTeams(c *running.Change, teams []WholeTeam) error {
	var members []Enrolment
	made := make([]*storage.Player, len(teams))
	for i, team := range teams {
		made[i], members = players.NewTeam(team.Name, c.Tx.Now.Wall), append(members, team.Members...)
	}
	if err := players.Add(c.Tx, made...); err != nil {
		return err
	}
	err := enrol(c, members, func(c *running.Change, entries ...storage.Entry) error {
		for i, team := range teams {
			for place := range team.Members {
				entries[place].TeamOrder = place + 1
				if err := addMember(c, made[i].ID, entries[place]); err != nil {
					return err
				}
			}
			entries = entries[len(team.Members):]
		}
		return nil
	})
	if err != nil {
		return err
	}
	entries, lists := make([]storage.Entry, len(teams)), c.Lists()
	for i, team := range teams {
		entries[i] = storage.Entry{PlayerID: made[i].ID, Club: team.Club, Rating: c.TeamRating(lists[made[i].ID])}
		if team.Captain == nil {
			continue
		}
		if entries[i].CaptainID = team.Captain.ID; team.Captain.Kind != storage.Account {
			continue
		}
		if err := c.Notify(storage.Notice{Code: "team_captain", Link: events.TeamPath(c.Row.ID, made[i].Handle)}, team.Captain.ID); err != nil {
			return err
		}
	}
	return addEntries(c, entries...)
}
