package storage

import (
	"database/sql"

	"gorm.io/gorm"
)

// KnownPerson is a participant as a club or an organiser knows them. For an
// account without a record, Person holds only the id.
type KnownPerson struct {
	Person
	Handle, ShownName string
	Kind              PlayerKind
	Bot               bool
	// Role is empty for someone whose record is kept, but who is no member.
	Role Role
}

// Player is the participant, as far as a card shows them.
func (k *KnownPerson) Player() *Player {
	return &Player{ID: k.PlayerID, Handle: k.Handle, Name: k.ShownName, Kind: k.Kind, Bot: k.Bot}
}

func scanKnown(query *gorm.DB, role string) ([]KnownPerson, error) {
	return scanRows(query.Select(`p.id, p.handle, p.name, p.kind, p.bot, `+role+`,
		coalesce(people.name, ''), coalesce(first_name, ''), coalesce(card, ''), coalesce(category, ''),
		coalesce(people.birth_year, 0), coalesce(people.rating, 0), coalesce(people.club, ''), coalesce(people.club_id, '')`),
		func(rows *sql.Rows, k *KnownPerson) error {
			return rows.Scan(&k.PlayerID, &k.Handle, &k.ShownName, (*string)(&k.Kind), &k.Bot, (*string)(&k.Role),
				&k.Name, &k.FirstName, &k.Card, &k.Category, &k.BirthYear, &k.Rating, &k.Club, &k.ClubID)
		})
}

// ClubMembers lists, in no order, those who have one of some roles in a club.
func (r Reader) ClubMembers(clubID string, roles ...Role) ([]KnownPerson, error) {
	return scanKnown(r.orm.Table("memberships m").Joins("JOIN players p ON p.id = m.player_id").
		Joins("LEFT JOIN people ON people.player_id = m.player_id").Where("m.club_id = ? AND m.role IN ?", clubID, roles), "m.role")
}

func (r Reader) keptPeople() *gorm.DB {
	return r.orm.Table("people").Joins("JOIN players p ON p.id = people.player_id").Where("p.kind = ?", Guest)
}

// KnownToClub lists a club's members, and the others whose records it keeps.
func (r Reader) KnownToClub(clubID string) ([]KnownPerson, error) {
	members, err := r.ClubMembers(clubID, Officer, Member)
	if err != nil {
		return nil, err
	}
	others, err := scanKnown(r.keptPeople().Where("people.club_id <> '' AND people.club_id = ?", clubID).
		Where("NOT EXISTS (SELECT 1 FROM memberships m WHERE m.club_id = people.club_id AND m.player_id = people.player_id)"), "''")
	return append(members, others...), err
}

// KnownToKeeper lists those whose records an account keeps, alone or as an officer.
func (r Reader) KnownToKeeper(playerID string) ([]KnownPerson, error) {
	return scanKnown(r.keptPeople().Where(keptBy(playerID)), "''")
}

// CountRoles counts a club's memberships by role.
func (r Reader) CountRoles(clubID string) (map[Role]int, error) {
	rows, err := all[struct {
		Role  Role
		Total int
	}](r.orm.Table("memberships").Select("role, count(*) AS total").Where("club_id = ?", clubID).Group("role"))
	counts := map[Role]int{}
	for _, row := range rows {
		counts[row.Role] = row.Total
	}
	return counts, err
}

// MembershipsOf lists a participant's memberships, and their requests to join.
func (r Reader) MembershipsOf(playerID string) ([]Membership, error) {
	return all[Membership](r.orm.Where("player_id = ?", playerID).Order("club_id"))
}
