package running

import (
	"maps"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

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

// NotifyOrganisers calls the organisers to the desk, in place of an earlier call of that kind.
func (c *Change) NotifyOrganisers(code string) error {
	playerIDs, err := c.dropCall(code)
	if err != nil {
		return err
	}
	return c.Notify(storage.Notice{Code: code, Link: events.DeskPath(c.Row.ID)}, playerIDs...)
}

// dropCall takes back a call to the desk, and returns the organisers.
func (c *Change) dropCall(code string) ([]string, error) {
	organisers, err := c.Tx.Unaffected().Organisers(c.Row.ID)
	if err != nil {
		return nil, err
	}
	playerIDs := make([]string, len(organisers))
	for i, organiser := range organisers {
		playerIDs[i] = organiser.ID
		c.Runner.Hub.ChangedBy(c.Tx, core.AgendaTopic, organiser.ID)
	}
	return playerIDs, c.Runner.DropNoticesAbout(c.Tx, events.DeskPath(c.Row.ID), []string{code}, playerIDs...)
}

// dropAnsweredCalls takes back the notices that ask for what this change has done, or made pointless.
func (c *Change) dropAnsweredCalls() error {
	before := c.Before.Row
	if before.Attention != "" && before.Attention != c.Row.Attention {
		if _, err := c.dropCall("tournament_" + before.Attention); err != nil {
			return err
		}
	}
	if before.Status != storage.Pending || c.Row.Status == storage.Pending {
		return nil
	}
	if _, err := c.dropCall("tournament_not_begun"); err != nil || before.StartsAt == 0 {
		return err
	}
	// The notice that the event has begun, or is off, tells the entrants' agendas.
	reminded := make([]string, len(c.Entries))
	for i, entry := range c.Entries {
		reminded[i] = entry.PlayerID
	}
	return c.Runner.DropNoticesAbout(c.Tx, events.PagePath(c.Row.ID), []string{"tournament_soon", "tournament_check_in"}, reminded...)
}
