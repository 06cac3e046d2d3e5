package storage

import (
	"database/sql"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/storage/internal/find"
)

// KnownPerson is a participant as a club or an organiser knows them. For an
// account without a record, Person holds only the id.
type KnownPerson struct {
	Person
	Handle, ShownName string
	Kind              PlayerKind
	Bot, Pupil        bool
	// KeptHere is true if the record is kept by the club that was asked about.
	KeptHere bool
	// Role is empty for someone whose record is kept, but who is no member.
	Role Role
}

// Player is the participant, as far as a card shows them.
func (k *KnownPerson) Player() *Player {
	return &Player{ID: k.PlayerID, Handle: k.Handle, Name: k.ShownName, Kind: k.Kind, Bot: k.Bot}
}

func scanKnown(query *gorm.DB, role, clubID string) ([]KnownPerson, error) {
	return find.Scan(query.Select(`p.id, p.handle, p.name, p.kind, p.bot, p.pupil_of <> '', `+role+`,
		coalesce(people.name, ''), coalesce(first_name, ''), coalesce(card, ''), coalesce(category, ''),
		coalesce(people.birth_year, 0), coalesce(people.rating, 0), coalesce(people.club, ''), coalesce(people.club_id, '')`),
		func(rows *sql.Rows, k *KnownPerson) error {
			err := rows.Scan(&k.PlayerID, &k.Handle, &k.ShownName, (*string)(&k.Kind), &k.Bot, &k.Pupil, (*string)(&k.Role),
				&k.Name, &k.FirstName, &k.Card, &k.Category, &k.BirthYear, &k.Rating, &k.Club, &k.ClubID)
			k.KeptHere = k.Kind == Guest && clubID != "" && k.ClubID == clubID
			return err
		})
}

// ClubMembers lists, in no order, those who have one of some roles in a club.
func (r Reader) ClubMembers(clubID string, roles ...Role) ([]KnownPerson, error) {
	return readWhole(r, clubID, func(r Reader) ([]KnownPerson, error) {
		return scanKnown(r.orm.Table("memberships m").Joins("JOIN players p ON p.id = m.player_id").
			Joins("LEFT JOIN people ON people.player_id = m.player_id").Where("m.club_id = ? AND m.role IN ?", clubID, roles), "m.role", clubID)
	})
}

func (r Reader) keptPeople() *gorm.DB {
	return r.orm.Table("people").Joins("JOIN players p ON p.id = people.player_id").Where("p.kind = ?", Guest).Where(r.whole("p.created_at"))
}

// KnownToClub lists a club's members, and the others whose records it keeps.
func (r Reader) KnownToClub(clubID string) ([]KnownPerson, error) {
	members, err := r.ClubMembers(clubID, Officer, Member)
	if err != nil {
		return nil, err
	}
	others, err := r.KeptByClubAlone(clubID)
	return append(members, others...), err
}

// KeptByClubAlone lists those whose records a club keeps, but who are not its members.
func (r Reader) KeptByClubAlone(clubID string) ([]KnownPerson, error) {
	return scanKnown(r.keptPeople().Where("people.club_id <> '' AND people.club_id = ?", clubID).
		Where("NOT EXISTS (SELECT 1 FROM memberships m WHERE m.club_id = people.club_id AND m.player_id = people.player_id)"), "''", clubID)
}

// KnownToKeeper lists those whose records an account keeps, alone or as an officer.
func (r Reader) KnownToKeeper(playerID string) ([]KnownPerson, error) {
	return scanKnown(r.keptPeople().Where(keptBy(playerID)), "''", "")
}

// CountRoles counts a club's memberships by role.
func (r Reader) CountRoles(clubID string) (map[Role]int, error) {
	rows, err := find.All[struct {
		Role  Role
		Total int
	}](r.orm.Table("memberships").Select("role, count(*) AS total").Where("club_id = ?", clubID).Where(r.whole("since")).Group("role"))
	counts := map[Role]int{}
	for _, row := range rows {
		counts[row.Role] = row.Total
	}
	return counts, err
}

// MembershipsOf lists a participant's memberships, and their requests to join.
func (r Reader) MembershipsOf(playerID string) ([]Membership, error) {
	return find.All[Membership](r.orm.Where("player_id = ?", playerID).Order("club_id"))
}

// CountPossibleOfficers counts a club's ordinary members who could be made officers.
func (r Reader) CountPossibleOfficers(clubID string) (int, error) {
	return find.Count(r.orm.Table("memberships m").Joins("JOIN players p ON p.id = m.player_id").
		Where("m.club_id = ? AND m.role = ? AND p.kind = ? AND NOT p.suspended AND p.pupil_of = ''", clubID, Member, Account))
}

// ClubInUse reports whether a club has anything besides one member.
func (r Reader) ClubInUse(clubID string) (bool, error) {
	found, err := find.All[int](r.orm.Raw(`SELECT 1 WHERE (SELECT count(*) FROM memberships WHERE club_id = @id AND role <> @asked) > 1
		OR EXISTS (SELECT 1 FROM people WHERE club_id <> '' AND club_id = @id)
		OR EXISTS (SELECT 1 FROM players WHERE pupil_of <> '' AND pupil_of = @id)
		OR EXISTS (SELECT 1 FROM tournaments WHERE club_id <> '' AND club_id = @id)
		OR EXISTS (SELECT 1 FROM schedules WHERE club_id <> '' AND club_id = @id)
		OR EXISTS (SELECT 1 FROM series WHERE club_id = @id)`, sql.Named("id", clubID), sql.Named("asked", Requested)))
	return len(found) > 0, err
}

// OfficerHandles lists those of a club's officers. For no club it makes no query.
func (r Reader) OfficerHandles(clubID string) ([]string, error) {
	if clubID == "" {
		return nil, nil
	}
	return find.All[string](r.orm.Table("players").Select("handle").Order("id").
		Where("id IN (SELECT player_id FROM memberships WHERE club_id = ? AND role = ?)", clubID, Officer))
}
