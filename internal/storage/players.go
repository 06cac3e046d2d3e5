package storage

import (
	"strings"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// PlayerKind says what a participant is.
type PlayerKind string

// The kinds of participant. Only an account can log in; a visitor has one session.
const (
	Account  PlayerKind = "account"
	Guest    PlayerKind = "guest"
	Visitor  PlayerKind = "visitor"
	Computer PlayerKind = "computer"
	Deleted  PlayerKind = "deleted"
	// A Team belongs to one tournament, and its players sit at the boards.
	Team PlayerKind = "team"
)

// Player is any participant.
type Player struct {
	ID     string
	Handle string
	Kind   PlayerKind
	// Name, if any, is shown to everyone instead of the handle.
	Name         string
	Bot          bool
	Admin        bool
	Suspended    bool
	PasswordHash string
	// PupilOf is the club whose officers made and look after the account, or "".
	PupilOf   string
	CreatedAt instant.Wall
}

// Handle reserves a name for a player for ever.
type Handle struct {
	Folded   string `gorm:"primaryKey"`
	PlayerID string
}

// AddPlayers stores participants and reserves their handles. If one is taken,
// IsDuplicate is true of the error.
func (tx *Tx) AddPlayers(players ...*Player) error {
	if len(players) == 0 {
		return nil
	}
	handles := make([]Handle, len(players))
	for i, player := range players {
		handles[i] = Handle{Folded: strings.ToLower(player.Handle), PlayerID: player.ID}
	}
	if err := tx.Insert(players); err != nil {
		return err
	}
	return tx.Insert(handles)
}

// Player finds a participant by id.
func (r Reader) Player(id string) (*Player, error) {
	return find.One[Player](r.orm.Where("id = ?", id), "player")
}

// LockPlayer is Player for a change.
func (tx *Tx) LockPlayer(id string) (*Player, error) {
	return find.One[Player](tx.locking().Where("id = ?", id), "player")
}

// LockPlayers locks several participants, in the order of their ids.
func (tx *Tx) LockPlayers(ids ...string) error {
	_, err := find.AllIn[Player](tx.locking().Select("id").Order("id"), "id", ids)
	return err
}

// PlayerByHandle finds a participant by a present or former handle, in any
// case. The former handles of a deleted account lead nowhere.
func (r Reader) PlayerByHandle(handle string) (*Player, error) {
	folded := strings.ToLower(handle)
	return find.One[Player](r.orm.Where("id = (SELECT player_id FROM handles WHERE folded = ?)", folded).
		Where("kind <> ? OR handle = ?", Deleted, folded), "player")
}

// Players finds participants, and returns them by id.
func (r Reader) Players(ids ...string) (map[string]*Player, error) {
	found, err := find.AllIn[*Player](r.orm, "id", ids)
	byID := make(map[string]*Player, len(found))
	for _, player := range found {
		byID[player.ID] = player
	}
	return byID, err
}

// AccountsByPrefix lists a page of the accounts whose usernames begin so, in their order.
func (r Reader) AccountsByPrefix(prefix string, w paging.Window) ([]*Player, error) {
	prefix = strings.ToLower(prefix)
	return find.All[*Player](r.orm.Select("players.*").Joins("JOIN handles ON handles.player_id = players.id").
		Where("folded >= ? AND folded < ? AND folded > ?", prefix, prefix+"~", w.After).
		Where("kind = ? AND folded = lower(handle)", Account).Order("folded").Limit(w.Fetch()))
}
