package persons

import (
	"cmp"
	"maps"
	"slices"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

// This file writes records and the names that follow from them.
// The caller has checked the details, and who asks.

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
	var index []storage.NameWord
	for i, d := range details {
		records[i] = &storage.Person{ClubID: keeper.ClubID, KeeperID: keeper.PlayerID, Version: 1}
		d.copyTo(records[i])
		guests[i] = players.NewGuest(shownName(tx, storage.Guest, records[i], discreet), tx.Now.Wall)
		records[i].PlayerID, records[i].ReviewYear = guests[i].ID, reviewYear(tx, records[i], guests[i].Name)
		index = append(index, nameWords(records[i], guests[i].Name)...)
	}
	if err := players.Add(tx, guests...); err != nil {
		return nil, err
	}
	if err := tx.Insert(records); err != nil {
		return nil, err
	}
	return guests, tx.ReplaceNameWords(nil, index)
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
	found, err := tx.Players(playerIDs...)
	if err != nil {
		return err
	}
	var records []*storage.Person
	for _, id := range playerIDs {
		// Someone who has just been erased stays so.
		if found[id].Kind != storage.Deleted {
			record := cmp.Or(stored[id], &storage.Person{PlayerID: id})
			details[id].copyTo(record)
			records = append(records, record)
		}
	}
	return store(c, tx, records...)
}

// store writes the next version of the records of locked participants.
func store(c *core.Core, tx *storage.Tx, records ...*storage.Person) error {
	playerIDs := make([]string, len(records))
	for i, record := range records {
		playerIDs[i] = record.PlayerID
		record.Version++
	}
	if len(records) == 0 {
		return nil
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
	discreet, err := tx.Discreet(records)
	if err != nil {
		return err
	}

	var renamed []string
	var reviewed []*storage.Person
	for id, record := range records {
		player := found[id]
		name := shownName(tx, player.Kind, record, discreet[id])
		if player.PupilOf != "" {
			name = PupilName(DetailsOf(record), discreet[id])
		}
		if year := reviewYear(tx, record, name); year != record.ReviewYear || name != player.Name {
			record.ReviewYear, reviewed = year, append(reviewed, record)
		}
		if name != player.Name {
			if err := players.ShowAs(tx, player, name); err != nil {
				return err
			}
			renamed = append(renamed, id)
		}
	}
	if err := reindex(tx, reviewed, found); err != nil || len(renamed) == 0 {
		return err
	}
	return c.Renamed.Run(tx, renamed)
}

func reindex(tx *storage.Tx, records []*storage.Person, shown map[string]*storage.Player) error {
	if len(records) == 0 {
		return nil
	}
	var playerIDs []string
	var index []storage.NameWord
	for _, record := range records {
		playerIDs, index = append(playerIDs, record.PlayerID), append(index, nameWords(record, shown[record.PlayerID].Name)...)
	}
	if err := tx.Upsert(records); err != nil {
		return err
	}
	return tx.ReplaceNameWords(playerIDs, index)
}

// reviewYear is the first in which someone whose name is not shown in full is surely of age, or 0.
func reviewYear(tx *storage.Tx, record *storage.Person, shownAs string) int {
	if shownAs == record.Name || !mayBeMinor(record, tx.Now.Wall) {
		return 0
	}
	return record.BirthYear + adultAge + 1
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
