package storage

import (
	"strings"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// AdminAct is a line of the administrators' log.
type AdminAct struct {
	ID string
	// AdminID is empty for the command line.
	AdminID   string `gorm:"serializer:optional"`
	Act       string
	PlayerID  string `gorm:"serializer:optional"`
	Text      string
	CreatedAt instant.Wall
}

// AdminActs lists a page of the log, newest first; about one player if an id is given.
func (r Reader) AdminActs(playerID string, w paging.Window) ([]AdminAct, error) {
	query := r.orm
	if playerID != "" {
		query = query.Where("player_id = ?", playerID)
	}
	return find.All[AdminAct](find.NewestFirst(query, w))
}

// Reports lists a page of the open reports, or of the closed ones, newest first.
func (r Reader) Reports(open bool, w paging.Window) ([]Report, error) {
	if open {
		return find.All[Report](find.NewestFirst(r.orm.Where("closed_at = 0"), w))
	}
	return find.All[Report](find.NewestFirst(r.orm.Where("closed_at <> 0"), w))
}

// CountOpenReports counts the reports that await an administrator.
func (r Reader) CountOpenReports() (int, error) {
	return find.Count(r.orm.Model(&Report{}).Where("closed_at = 0"))
}

// Report finds a report.
func (r Reader) Report(id string) (*Report, error) {
	return find.One[Report](r.orm.Where("id = ?", id), "report")
}

// LockReport is Report for a change.
func (tx *Tx) LockReport(id string) (*Report, error) {
	return find.One[Report](tx.locking().Where("id = ?", id), "report")
}

// Handles lists every name that a player has had, in lower case.
func (r Reader) Handles(playerID string) ([]string, error) {
	return find.All[string](r.orm.Table("handles").Select("folded").Where("player_id = ?", playerID).Order("folded"))
}

// ReserveHandle keeps a name for a player for ever, and reports whether it is
// theirs: it may have been someone else's.
func (tx *Tx) ReserveHandle(playerID, handle string) (bool, error) {
	wanted := &Handle{Folded: strings.ToLower(handle), PlayerID: playerID}
	if err := tx.insertMissing(wanted); err != nil {
		return false, err
	}
	n, err := find.Count(tx.orm.Model(&Handle{}).Where(wanted))
	return n > 0, err
}

// Administrators lists them by name.
func (r Reader) Administrators() ([]*Player, error) {
	return find.All[*Player](r.orm.Where("admin").Order("lower(handle)"))
}

// LockAdministrators keeps two of them from each leaving because the other stays.
func (tx *Tx) LockAdministrators() ([]*Player, error) {
	return find.All[*Player](tx.locking().Where("admin").Order("id"))
}
