package storage

import (
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Connection says that a player has a socket open on a process.
type Connection struct {
	PlayerID string `gorm:"primaryKey"`
	NodeID   string `gorm:"primaryKey"`
}

// Sighting is when a player last did anything.
type Sighting struct {
	PlayerID string `gorm:"primaryKey"`
	SeenAt   instant.Play
}

// TouchNode records that a process is alive, and reports whether it was known.
func (tx *Tx) TouchNode(id string) (known bool, err error) {
	touched := tx.orm.Exec("UPDATE nodes SET seen_at = ? WHERE id = ?", tx.Now.Wall, id)
	if touched.Error != nil || touched.RowsAffected > 0 {
		return true, touched.Error
	}
	return false, tx.orm.Exec("INSERT INTO nodes VALUES (?, ?)", id, tx.Now.Wall).Error
}

// SilentNodes lists the processes last seen before the given time.
func (r Reader) SilentNodes(before instant.Wall) ([]string, error) {
	return find.All[string](r.orm.Table("nodes").Select("id").Where("seen_at < ?", before))
}

// DropNode forgets a process, and returns the players it had connected.
func (tx *Tx) DropNode(id string) ([]string, error) {
	if err := tx.orm.Exec("DELETE FROM nodes WHERE id = ?", id).Error; err != nil {
		return nil, err
	}
	return find.All[string](tx.orm.Raw("DELETE FROM connections WHERE node_id = ? RETURNING player_id", id))
}

// SetConnections records who came to a process and who left it.
func (tx *Tx) SetConnections(nodeID string, came, left []string) error {
	for chunk := range slices.Chunk(left, find.MaxListed) {
		err := tx.orm.Exec("DELETE FROM connections WHERE node_id = ? AND player_id IN ?", nodeID, chunk).Error
		if err != nil {
			return err
		}
	}
	if len(came) == 0 {
		return nil
	}
	connections := make([]Connection, len(came))
	for i, playerID := range came {
		connections[i] = Connection{PlayerID: playerID, NodeID: nodeID}
	}
	return tx.insertMissing(connections)
}

// RecordSightings notes that the players were seen now.
func (tx *Tx) RecordSightings(playerIDs []string) error {
	var sightings []Sighting
	for _, playerID := range slices.Compact(slices.Sorted(slices.Values(playerIDs))) {
		sightings = append(sightings, Sighting{PlayerID: playerID, SeenAt: tx.Now.Play})
	}
	if len(sightings) == 0 {
		return nil
	}
	return tx.orm.Session(&gorm.Session{CreateBatchSize: insertBatch}).
		Clauses(clause.OnConflict{UpdateAll: true}).Create(sightings).Error
}

// Whereabouts says whether a player has a socket open, and when they were last seen.
func (r Reader) Whereabouts(playerID string) (online bool, seenAt instant.Play, err error) {
	var row struct {
		Online bool
		SeenAt instant.Play
	}
	err = r.orm.Raw(`SELECT EXISTS (SELECT 1 FROM connections WHERE player_id = ?) AS online,
		coalesce((SELECT seen_at FROM sightings WHERE player_id = ?), 0) AS seen_at`, playerID, playerID).Scan(&row).Error
	return row.Online, row.SeenAt, err
}

// OnlineAmong returns those of the players who have a socket open.
func (r Reader) OnlineAmong(playerIDs []string) ([]string, error) {
	return find.AllIn[string](r.orm.Table("connections").Distinct("player_id"), "player_id", playerIDs)
}

// OnlinePlayers lists a page of the accounts that have a socket open, newest first.
func (r Reader) OnlinePlayers(w paging.Window) ([]*Player, error) {
	return find.All[*Player](find.NewestFirst(r.orm.Where("id IN (SELECT player_id FROM connections) AND kind <> ?", Visitor), w))
}

// CountOnline counts the accounts that have a socket open.
func (r Reader) CountOnline() (int, error) {
	return find.Count(r.orm.Table("players").Where("id IN (SELECT player_id FROM connections) AND kind <> ?", Visitor))
}
