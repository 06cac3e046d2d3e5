package persons

import (
	"cmp"
	"maps"
	"slices"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

// This file holds every write to people. The caller has checked the details, and who asks.

// Keeper is who may correct a record: a club's officers, or else one account.
type Keeper struct{ ClubID, PlayerID string }

// Add makes a lasting participant without an account for each of some details.
// Those of a club that does not name its minors are shortened from the start.
func Add(tx *storage.Tx, keeper Keeper, details ...Details) ([]*storage.Player, error) {
	if len(details) == 0 {
		return nil, nil
	}
	discreet := false
	if keeper.ClubID != "" {
		club, err := tx.Club(keeper.ClubID)
		if err != nil {
			return nil, err
		}
		discreet, keeper.PlayerID = !club.NamesMinors, ""
	}
	guests, records := make([]*storage.Player, len(details)), make([]*storage.Person, len(details))
	for i, d := range details {
		records[i] = &storage.Person{ClubID: keeper.ClubID, KeeperID: keeper.PlayerID, Version: 1}
		d.copyTo(records[i])
		guests[i] = players.NewGuest(shownName(tx, storage.Guest, records[i], discreet), tx.Now.Wall)
		records[i].PlayerID = guests[i].ID
	}
	if err := players.Add(tx, guests...); err != nil {
		return nil, err
	}
	return guests, tx.Insert(records)
}

// Set replaces the details of some participants, by id. An account that had no record gets one.
func Set(c *core.Core, tx *storage.Tx, details map[string]Details) error {
	playerIDs := slices.Sorted(maps.Keys(details))
	if err := tx.LockPlayers(playerIDs...); err != nil || len(playerIDs) == 0 {
		return err
	}
	stored, err := tx.People(playerIDs...)
	if err != nil {
		return err
	}
	records := make([]*storage.Person, len(playerIDs))
	for i, id := range playerIDs {
		records[i] = cmp.Or(stored[id], &storage.Person{PlayerID: id})
		details[id].copyTo(records[i])
		records[i].Version++
	}
	if err := tx.Upsert(records); err != nil {
		return err
	}
	return Reshow(c, tx, playerIDs...)
}

// Reshow works out again the names under which some participants are shown. Call
// it after a change to their records, their memberships or their club's choice.
func Reshow(c *core.Core, tx *storage.Tx, playerIDs ...string) error {
	if err := tx.LockPlayers(playerIDs...); err != nil {
		return err
	}
	found, err := tx.Players(playerIDs...)
	if err != nil {
		return err
	}
	records, err := tx.People(playerIDs...)
	if err != nil {
		return err
	}
	memberships, err := tx.DiscreetMemberships(playerIDs)
	if err != nil {
		return err
	}
	kept, err := tx.DiscreetlyKept(playerIDs)
	if err != nil {
		return err
	}
	discreet := map[string]bool{}
	for _, id := range kept {
		discreet[id] = true
	}
	for _, m := range memberships {
		discreet[m.PlayerID] = true
	}
	var renamed []string
	for id, record := range records {
		player := found[id]
		if name := shownName(tx, player.Kind, record, discreet[id]); name != player.Name {
			if err := players.ShowAs(tx, player, name); err != nil {
				return err
			}
			renamed = append(renamed, id)
		}
	}
	if len(renamed) == 0 {
		return nil
	}
	return c.Renamed.Run(tx, renamed)
}

// shownName is empty for an account that goes by its username.
func shownName(tx *storage.Tx, kind storage.PlayerKind, record *storage.Person, discreet bool) string {
	switch {
	case kind != storage.Guest && !record.ShowsName:
		return ""
	case discreet && mayBeMinor(record, tx.Now.Wall):
		return shortName(record)
	}
	return record.Name
}
