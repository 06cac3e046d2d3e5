package running

import (
	"maps"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

func (c *Change) saveLog() error {
	if len(c.acts) == 0 {
		return nil
	}
	for i := range c.acts {
		c.acts[i].ID = ids.New()
		if c.acts[i].Details == nil {
			c.acts[i].Details = map[string]string{}
		}
	}
	return c.Tx.Insert(c.acts)
}

// Notify tells the accounts among some participants, and the players and captain
// of any team. The notice's placeholder Name is the tournament's.
func (c *Change) Notify(notice storage.Notice, playerIDs ...string) error {
	people, err := c.Tx.Players(c.withTeamMates(playerIDs)...)
	if err != nil {
		return err
	}
	var accounts []string
	for id, player := range people {
		if player.Kind == storage.Account && id != c.Actor.PlayerID {
			accounts = append(accounts, id)
		}
	}
	args := map[string]string{"Name": c.Row.Name}
	maps.Copy(args, notice.Args)
	if notice.Args = args; notice.Link == "" {
		notice.Link = events.PagePath(c.Row.ID)
	}
	return c.Runner.Notify(c.Tx, notice, accounts...)
}

func (c *Change) withTeamMates(playerIDs []string) []string {
	if !c.HasTeams() {
		return playerIDs
	}
	all, lists := slices.Clone(playerIDs), c.Lists()
	for _, id := range playerIDs {
		if entry := c.Entry(id); c.IsTeam(entry) {
			all = append(append(all, entry.CaptainID), state.Available(lists[id])...)
		}
	}
	return all
}

// NotifyEntrants tells everyone who takes part or waits for a place.
func (c *Change) NotifyEntrants(code string) error {
	var playerIDs []string
	for _, entry := range c.Entries {
		if state.TakesPart(entry) {
			playerIDs = append(playerIDs, entry.PlayerID)
		}
	}
	return c.Notify(storage.Notice{Code: code}, playerIDs...)
}

// NotifyOrganisers calls the organisers to the desk.
func (c *Change) NotifyOrganisers(code string) error {
	organisers, err := c.Tx.Organisers(c.Row.ID)
	if err != nil {
		return err
	}
	playerIDs := make([]string, len(organisers))
	for i, organiser := range organisers {
		playerIDs[i] = organiser.ID
	}
	return c.Notify(storage.Notice{Code: code, Link: events.DeskPath(c.Row.ID)}, playerIDs...)
}
