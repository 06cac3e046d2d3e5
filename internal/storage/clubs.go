package storage

import "github.com/damiera/damiera/internal/platform/instant"

// Club is a group of people who play together.
type Club struct {
	ID                       string
	Name, Place, Description string
	LogoID                   string
	InvitationCode           string
	// NamesMinors shows minors in full, rather than by first name and initial.
	NamesMinors bool
	Version     int64
	CreatedAt   instant.Wall
}

// Role is what someone is to a club. It is empty for an outsider.
type Role string

// The roles.
const (
	Officer   Role = "officer"
	Member    Role = "member"
	Requested Role = "requested" // has asked to join
)

// Belongs reports whether the role is that of a member or an officer.
func (r Role) Belongs() bool { return r == Officer || r == Member }

// Membership ties a participant to a club.
type Membership struct {
	ClubID   string `gorm:"primaryKey"`
	PlayerID string `gorm:"primaryKey"`
	Role     Role
	Since    instant.Wall
}

// Club finds a club.
func (r Reader) Club(id string) (*Club, error) { return one[Club](r.orm.Where("id = ?", id), "club") }

// Role returns what a participant is to a club.
func (r Reader) Role(clubID, playerID string) (Role, error) {
	membership, err := maybe[Membership](r.orm.Where("club_id = ? AND player_id = ?", clubID, playerID))
	if membership == nil {
		return "", err
	}
	return membership.Role, nil
}

// DiscreetMemberships returns the memberships of some participants in clubs that do not name their minors.
func (r Reader) DiscreetMemberships(playerIDs []string) ([]Membership, error) {
	return allIn[Membership](r.orm.Where("role <> ? AND club_id IN (SELECT id FROM clubs WHERE NOT names_minors)", Requested),
		"player_id", playerIDs)
}
