package storage

import (
	"database/sql"

	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Pupil puts an account that has Player.PupilOf in one of that club's classes.
type Pupil struct {
	PlayerID string `gorm:"primaryKey"`
	Class    string
}

// ListedPupil is a pupil as their teacher sees them.
type ListedPupil struct {
	Pupil
	Handle string
	// Name is the full one, and ShownName the public one, if any.
	Name, ShownName string
}

// Pupils lists the pupils of a club.
func (r Reader) Pupils(clubID string) ([]ListedPupil, error) {
	return find.All[ListedPupil](r.orm.Raw(`SELECT p.id AS player_id, class, handle, people.name, p.name AS shown_name
		FROM players p JOIN pupils ON pupils.player_id = p.id JOIN people ON people.player_id = p.id
		WHERE pupil_of = ? AND pupil_of <> ''`, clubID))
}

// ClassOf returns the class of a pupil, and "" for anyone else.
func (r Reader) ClassOf(playerID string) (string, error) {
	pupil, err := find.Maybe[Pupil](r.orm.Where("player_id = ?", playerID))
	if pupil == nil {
		return "", err
	}
	return pupil.Class, nil
}

// HandleReserved reports whether anyone has or had a handle, given in lower case.
func (r Reader) HandleReserved(folded string) (bool, error) {
	n, err := find.Count(r.orm.Model(&Handle{}).Where("folded = ?", folded))
	return n > 0, err
}

// keptApart is the condition that, of the two accounts @viewer and another, one is
// a pupil of a club to which they do not both belong.
func keptApart(other string) string {
	both := "(@viewer, " + other + ")"
	return `(@viewer <> ` + other + ` AND EXISTS (SELECT 1 FROM players p WHERE p.id IN ` + both + ` AND p.pupil_of <> ''
		AND 2 > (SELECT count(*) FROM memberships m WHERE m.club_id = p.pupil_of AND m.role <> 'requested' AND m.player_id IN ` + both + `)))`
}

// KeptApartFrom is keptApart for the packages below storage.
func KeptApartFrom(_ find.Pass, other string) string { return keptApart(other) }

// KeptApart reports whether one of two accounts is a pupil, and the other is outside their club.
func (r Reader) KeptApart(playerID, otherID string) (bool, error) {
	n, err := find.Count(r.orm.Table("players AS other").Where("other.id = ?", otherID).Where(keptApart("other.id"), sql.Named("viewer", playerID)))
	return n > 0, err
}

// Company says which kinds of account have entered a tournament.
type Company struct {
	// Outsiders are not members of the tournament's club.
	Pupils, Outsiders int
}

// CompanyIn counts the accounts in a tournament of a club.
func (r Reader) CompanyIn(t *Tournament) (company Company, err error) {
	err = r.orm.Raw(`SELECT count(NULLIF(p.pupil_of, '')) AS pupils, count(*) - count(m.player_id) AS outsiders
		FROM entries e JOIN players p ON p.id = e.player_id
		LEFT JOIN memberships m ON m.club_id = ? AND m.player_id = p.id AND m.role <> ?
		WHERE e.tournament_id = ? AND e.state <> ? AND p.kind = ?`, t.ClubID, Requested, t.ID, EntryLeft, Account).Scan(&company).Error
	return company, err
}

// MembersAmong returns the ids of those of some participants who belong to a club.
func (r Reader) MembersAmong(clubID string, playerIDs []string) ([]string, error) {
	return find.AllIn[string](r.orm.Table("memberships").Select("player_id").Where("club_id = ? AND role <> ?", clubID, Requested), "player_id", playerIDs)
}
