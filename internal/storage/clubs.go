package storage

import (
	"maps"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Club is a group of people who play together.
type Club struct {
	ID                       string
	Name, Place, Description string
	LogoID                   string
	InvitationCode           string
	// NamesMinors shows minors in full, rather than by first name and initial.
	NamesMinors bool
	FounderID   string
	// Search holds the folded words of the name and the place, each after a space.
	Search    string
	Version   int64
	CreatedAt instant.Wall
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
func (r Reader) Club(id string) (*Club, error) {
	return find.One[Club](r.orm.Where("id = ?", id), "club")
}

// Role returns what a participant is to a club.
func (r Reader) Role(clubID, playerID string) (Role, error) {
	membership, err := find.Maybe[Membership](r.orm.Where("club_id = ? AND player_id = ?", clubID, playerID))
	if membership == nil {
		return "", err
	}
	return membership.Role, nil
}

// LockClub is Club for a change to it or to its members.
func (tx *Tx) LockClub(id string) (*Club, error) {
	return find.One[Club](tx.locking().Where("id = ?", id), "club")
}

// ListedClub is a club with the number of its members.
type ListedClub struct {
	Club
	Members int
}

// Clubs lists by name the clubs whose name or place has words that begin as those of a search.
// With a memberID, it lists only that participant's.
func (r Reader) Clubs(search, memberID string, offset, limit int) ([]ListedClub, error) {
	query := r.orm.Table("clubs").
		Select("clubs.*, (SELECT count(*) FROM memberships WHERE club_id = clubs.id AND role <> ? AND "+r.whole("since")+") AS members", Requested)
	for _, word := range words.Of(search) {
		query = query.Where("search LIKE ?", "% "+strings.ToValidUTF8(word, "")+"%")
	}
	if memberID != "" {
		query = query.Where("id IN (SELECT club_id FROM memberships WHERE player_id = ? AND role <> ?)", memberID, Requested)
	}
	return find.All[ListedClub](query.Order("search, id").Offset(offset).Limit(limit))
}

// ClubsRunBy lists by name the clubs of which an account is an officer.
func (r Reader) ClubsRunBy(playerID string) ([]Club, error) {
	return find.All[Club](r.orm.Order("search, id").
		Where("id IN (SELECT club_id FROM memberships WHERE player_id = ? AND role = ?)", playerID, Officer))
}

// JoinedClub is a club, with what one participant is to it.
type JoinedClub struct {
	ID, Name string
	Role     Role
	Since    instant.Wall
}

// ClubsJoinedBy lists a page of the clubs that a participant has joined or asked to, newest first.
func (r Reader) ClubsJoinedBy(playerID string, w paging.Window) ([]JoinedClub, error) {
	return find.All[JoinedClub](find.NewestFirst(r.orm.Table("clubs").Select("id, name, role, since").
		Joins("JOIN memberships ON club_id = id AND player_id = ?", playerID), w))
}

// CountClubsFounded counts the clubs that an account has founded.
func (r Reader) CountClubsFounded(playerID string) (int, error) {
	return find.Count(r.orm.Model(&Club{}).Where("founder_id = ?", playerID))
}

// SetRole changes the role of someone who has one.
func (tx *Tx) SetRole(clubID, playerID string, role Role) error {
	return tx.orm.Exec("UPDATE memberships SET role = ? WHERE club_id = ? AND player_id = ?", role, clubID, playerID).Error
}

// Discreet marks those of some people who are of a club that does not name its minors: one to
// which they belong, or the one that keeps their record, so that leaving reveals no name.
func (r Reader) Discreet(people map[string]*Person) (map[string]bool, error) {
	ties, err := find.AllIn[Membership](r.orm, "player_id", slices.Collect(maps.Keys(people)))
	if err != nil {
		return nil, err
	}
	for _, person := range people {
		ties = append(ties, Membership{ClubID: person.ClubID, PlayerID: person.PlayerID})
	}
	theirs := map[string][]string{}
	for _, tie := range ties {
		if tie.ClubID != "" && tie.Role != Requested {
			theirs[tie.ClubID] = append(theirs[tie.ClubID], tie.PlayerID)
		}
	}
	clubs, err := find.AllIn[Club](r.orm.Select("id, names_minors"), "id", slices.Collect(maps.Keys(theirs)))
	discreet := map[string]bool{}
	for _, club := range clubs {
		for _, playerID := range theirs[club.ID] {
			discreet[playerID] = discreet[playerID] || !club.NamesMinors
		}
	}
	return discreet, err
}
