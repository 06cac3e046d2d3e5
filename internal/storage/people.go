package storage

import (
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Person is what is known of the human behind a participant. Every guest has
// one, and an account may.
type Person struct {
	PlayerID string `gorm:"primaryKey"`
	Name     string
	// FirstName is the part of Name that is one, where that is not its first word.
	FirstName         string
	Card, Category    string
	BirthYear, Rating int
	// Club is the name shown beside the person.
	Club string
	// ClubID is the club whose officers keep the record. Without one, KeeperID is the account that does.
	ClubID, KeeperID string
	// ShowsName is an account's choice to appear under Name.
	ShowsName bool
	// ReviewYear is when the shown name and its words are next worked out, or 0 for never.
	ReviewYear int
	Version    int64
}

// People finds the records of those participants who have one, and returns them by id.
func (r Reader) People(playerIDs ...string) (map[string]*Person, error) {
	found, err := find.AllIn[*Person](r.orm, "player_id", playerIDs)
	byID := make(map[string]*Person, len(found))
	for _, person := range found {
		byID[person.PlayerID] = person
	}
	return byID, err
}

// sameCard is the condition that a row of people has a card, whatever its case and leading zeros.
const sameCard = "ltrim(lower(card), '0') = ltrim(lower(?), '0')"

// keptBy is the condition that an account keeps a row of people, alone or as an officer.
func keptBy(playerID string) clause.Expr {
	return clause.Expr{
		SQL: `(people.keeper_id <> '' AND people.keeper_id = ?
			OR people.club_id <> '' AND people.club_id IN (SELECT club_id FROM memberships WHERE player_id = ? AND role = ?))`,
		Vars: []any{playerID, playerID, Officer},
	}
}

// enterableBy is the condition that an account keeps a row of people, or that a club, if one is given, keeps it or has it as a member.
func enterableBy(playerID, clubID string) clause.Expr {
	if clubID == "" {
		return keptBy(playerID)
	}
	return clause.Expr{
		SQL:  "(? OR people.club_id = ? OR people.player_id IN (SELECT player_id FROM memberships WHERE club_id = ? AND role <> ?))",
		Vars: []any{keptBy(playerID), clubID, clubID, Requested},
	}
}

// KnownAmong returns the ids of those participants whom an account keeps, or who are of a club.
func (r Reader) KnownAmong(playerID, clubID string, playerIDs []string) ([]string, error) {
	return find.AllIn[string](r.orm.Table("people").Select("player_id").Where(enterableBy(playerID, clubID)), "player_id", playerIDs)
}

// KnownByCard finds, among those of KnownAmong, someone with a card, or nil.
func (r Reader) KnownByCard(playerID, clubID, card string) (*Person, error) {
	return find.Maybe[Person](r.orm.Where("card <> '' AND "+sameCard, card).Where(enterableBy(playerID, clubID)).Order("player_id"))
}
