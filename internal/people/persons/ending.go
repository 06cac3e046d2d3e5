package persons

import (
	"cmp"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

// This file ends records: by a merge, or for good. The caller has locked the participants.

// Combined is what the survivor of a merge will have: its own details, and the duplicate's where it has none.
func Combined(duplicate, survivor Details) Details {
	if survivor.Name == "" || survivor.Name == duplicate.Name && survivor.FirstName == "" {
		survivor.Name, survivor.FirstName = duplicate.Name, duplicate.FirstName
	}
	return Details{
		Name: survivor.Name, FirstName: survivor.FirstName, Card: cmp.Or(survivor.Card, duplicate.Card),
		Category: cmp.Or(survivor.Category, duplicate.Category), BirthYear: cmp.Or(survivor.BirthYear, duplicate.BirthYear),
		Rating: cmp.Or(survivor.Rating, duplicate.Rating), Club: cmp.Or(survivor.Club, duplicate.Club),
	}
}

// Retire ends a guest's record, and leaves a participant without a name.
func Retire(c *core.Core, tx *storage.Tx, guest *storage.Player) error {
	if err := players.Unname(tx, guest); err != nil {
		return err
	}
	if err := forget(tx, guest.ID); err != nil {
		return err
	}
	return c.Renamed.Run(tx, []string{guest.ID})
}

// Absorb gives the survivor of a merge the details and handles of a duplicate that has been retired.
func Absorb(c *core.Core, tx *storage.Tx, duplicate, survivor Kept) error {
	Combined(DetailsOf(duplicate.Person), DetailsOf(survivor.Person)).copyTo(survivor.Person)
	// A club does not lose a record to one of its officers.
	if survivor.Player.Kind == storage.Guest && survivor.ClubID == "" && duplicate.ClubID != "" {
		survivor.ClubID, survivor.KeeperID = duplicate.ClubID, ""
	}
	if err := players.PassHandles(tx, duplicate.PlayerID, survivor.PlayerID); err != nil {
		return err
	}
	return store(c, tx, survivor.Person)
}

// forget removes a participant's record, and finds other keepers for those that they kept.
func forget(tx *storage.Tx, playerID string) error {
	if err := tx.ReplaceNameWords([]string{playerID}, nil); err != nil {
		return err
	}
	if err := tx.DropClaimLinks(playerID); err != nil {
		return err
	}
	if err := tx.Delete(&storage.Person{PlayerID: playerID}); err != nil {
		return err
	}
	return tx.BequeathPeople(playerID)
}
