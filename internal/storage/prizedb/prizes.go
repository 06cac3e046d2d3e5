// Package prizedb stores the prizes of tournaments.
package prizedb

import (
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/tournament/prize"
)

// PrizeList is what a tournament offers. Who wins it is worked out when it is read.
type PrizeList struct {
	TournamentID string `gorm:"primaryKey"`
	Rule         prize.Rule
	Prizes       []Prize `gorm:"serializer:json;not null"`
}

// Prize is one line of a list.
type Prize struct {
	Name     string `json:"name"`
	Category string `json:"category,omitempty"`
	Board    int    `json:"board,omitempty"`
	Cents    int64  `json:"cents"`
}

// ListOf returns a tournament's list, which is empty if it has none.
func ListOf(r find.Source, tournamentID string) (*PrizeList, error) {
	list, err := find.Maybe[PrizeList](find.In(r).Where("tournament_id = ?", tournamentID))
	if list == nil {
		list = &PrizeList{TournamentID: tournamentID, Rule: prize.Highest}
	}
	return list, err
}

// LockListsAround locks the lists of the tournaments that a person entered, or that their club or keeper holds.
func LockListsAround(tx *storage.Tx, playerID, clubID, keeperID string) ([]*PrizeList, error) {
	return find.All[*PrizeList](find.Locking(tx).Where(`tournament_id IN (SELECT tournament_id FROM entries WHERE player_id = ?
		UNION SELECT id FROM tournaments WHERE club_id <> '' AND club_id = ?
		UNION SELECT tournament_id FROM organisers WHERE player_id = ?)`, playerID, clubID, keeperID).Order("tournament_id"))
}
