package players

import (
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

// This file holds every write to the players and their handles. A function that
// changes a player takes one that tx has locked.

// Add stores new participants and reserves their handles. If one is taken,
// storage.IsDuplicate is true of the error.
func Add(tx *storage.Tx, added ...*storage.Player) error { return tx.AddPlayers(added...) }

// AddComputer stores a computer participant unless it is stored already.
func AddComputer(tx *storage.Tx, computer *storage.Player) error { return tx.AddComputer(computer) }

// LockAccount locks a participant who must have an account.
func LockAccount(tx *storage.Tx, id string) (*storage.Player, error) {
	player, err := tx.LockPlayer(id)
	if err == nil && player.Kind != storage.Account {
		return nil, fault.NotFound("player")
	}
	return player, err
}

// updateCard stores a player whose Card has changed, which those who keep cards must learn.
func updateCard(tx *storage.Tx, player *storage.Player) error {
	if err := tx.Update(player); err != nil {
		return err
	}
	return tx.CountNameChange()
}

// SetPassword stores the hash of an account's new password.
func SetPassword(tx *storage.Tx, player *storage.Player, hash string) error {
	player.PasswordHash = hash
	return tx.Update(player)
}

// MarkAsBot records that a program plays on an account.
func MarkAsBot(tx *storage.Tx, player *storage.Player) error {
	player.Bot = true
	return updateCard(tx, player)
}

// SetAdmin grants or revokes the role of administrator.
func SetAdmin(tx *storage.Tx, player *storage.Player, admin bool) error {
	player.Admin = admin
	return tx.Update(player)
}

// SetSuspended begins or ends a suspension.
func SetSuspended(tx *storage.Tx, player *storage.Player, suspended bool) error {
	player.Suspended = suspended
	return tx.Update(player)
}

// ShowAs sets the name that everyone sees. An empty one shows the handle.
func ShowAs(tx *storage.Tx, player *storage.Player, name string) error {
	if player.Name == name {
		return nil
	}
	player.Name = name
	return updateCard(tx, player)
}

// RenameTeam locks a team and gives it a name.
func RenameTeam(tx *storage.Tx, id, name string) error {
	team, err := tx.LockPlayer(id)
	if err != nil {
		return err
	}
	return ShowAs(tx, team, name)
}

// Rename gives a player a handle, and is false if that is or was someone else's.
func Rename(tx *storage.Tx, player *storage.Player, handle string) (bool, error) {
	if theirs, err := tx.ReserveHandle(player.ID, handle); !theirs {
		return false, err
	}
	player.Handle = handle
	return true, updateCard(tx, player)
}

// Promote makes a visitor an account, and is false if the handle is or was someone else's.
func Promote(tx *storage.Tx, visitor *storage.Player, handle, passwordHash string) (bool, error) {
	visitor.Kind, visitor.PasswordHash, visitor.CreatedAt = storage.Account, passwordHash, tx.Now.Wall
	return Rename(tx, visitor, handle)
}

// Clear ends a visitor. Their handle stays, since it never said anything.
func Clear(tx *storage.Tx, visitor *storage.Player) error {
	visitor.Kind = storage.Deleted
	return updateCard(tx, visitor)
}

// Anonymise leaves of an account only its id, under a handle that says nothing.
func Anonymise(tx *storage.Tx, player *storage.Player) error {
	if err := tx.DisownHandles(player.ID); err != nil {
		return err
	}
	handle := "deleted-" + ids.Random(10)
	if err := tx.Insert(&storage.Handle{Folded: handle, PlayerID: player.ID}); err != nil {
		return err
	}
	return updateCard(tx, &storage.Player{ID: player.ID, Handle: handle, Kind: storage.Deleted, CreatedAt: player.CreatedAt})
}

// Nameless stands for the name of a person who was erased, as on a score sheet.
const Nameless = "N.N."

// Unname ends a guest. Their handle stays, since it never said anything.
func Unname(tx *storage.Tx, guest *storage.Player) error {
	guest.Kind, guest.Name = storage.Deleted, Nameless
	return updateCard(tx, guest)
}

// PassHandles makes the handles of a duplicate lead to the survivor of a merge.
func PassHandles(tx *storage.Tx, fromID, intoID string) error { return tx.PassHandles(fromID, intoID) }
