package storage

import "github.com/damiera/damiera/internal/storage/internal/find"

// These queries lock the rows whose free text may name a person who is being erased.

// LockClubsAround locks a club, which may be "", and those to which a participant belongs.
func (tx *Tx) LockClubsAround(clubID, playerID string) ([]*Club, error) {
	return find.All[*Club](tx.locking().Where("id = ? OR id IN (SELECT club_id FROM memberships WHERE player_id = ?)", clubID, playerID).Order("id"))
}

// A row of either table belongs to a record's club, or else to its keeper.
const ofKeeper = "club_id <> '' AND club_id = ? OR owner_id = ?"

// LockSeriesOfKeeper locks the series of a club or of an account.
func (tx *Tx) LockSeriesOfKeeper(clubID, ownerID string) ([]*Series, error) {
	return find.All[*Series](tx.locking().Where(ofKeeper, clubID, ownerID).Order("id"))
}

// LockSchedulesOfKeeper locks the schedules of a club or of an account.
func (tx *Tx) LockSchedulesOfKeeper(clubID, ownerID string) ([]*Schedule, error) {
	return find.All[*Schedule](tx.locking().Where(ofKeeper, clubID, ownerID).Order("id"))
}
