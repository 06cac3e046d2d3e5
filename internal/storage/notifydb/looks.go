package notifydb

import (
	"slices"

	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

const looksPerStatement = 200

// liveLooks leaves out those of a process that has died.
const liveLooks = "looks l JOIN nodes ON nodes.id = l.node_id"

// Look says that a player has a page in view, through a socket of one process.
type Look struct{ PlayerID, Page, NodeID string }

// CountLooks counts a process's looks.
func CountLooks(r find.Source, nodeID string) (int, error) {
	return find.Count(find.In(r).Table("looks").Where("node_id = ?", nodeID))
}

// ClearLooks removes them.
func ClearLooks(tx *storage.Tx, nodeID string) error {
	return find.In(tx).Exec("DELETE FROM looks WHERE node_id = ?", nodeID).Error
}

// SetLooks records the looks that began and those that ended.
func SetLooks(tx *storage.Tx, began, ended []Look) error {
	for chunk := range slices.Chunk(ended, looksPerStatement) {
		playerIDs, keys := make([]string, len(chunk)), make([]string, len(chunk))
		for i, look := range chunk {
			playerIDs[i], keys[i] = look.PlayerID, look.PlayerID+look.Page+" "+look.NodeID
		}
		err := find.In(tx).Exec("DELETE FROM looks WHERE player_id IN ? AND player_id || page || ' ' || node_id IN ?", playerIDs, keys).Error
		if err != nil {
			return err
		}
	}
	for chunk := range slices.Chunk(began, looksPerStatement) {
		if err := find.In(tx).Clauses(clause.OnConflict{DoNothing: true}).Create(chunk).Error; err != nil {
			return err
		}
	}
	return nil
}

// InView has the pages that each of some players is looking at.
type InView map[string][]string

// InViewOf finds them, on all processes.
func InViewOf(r find.Source, playerIDs ...string) (InView, error) {
	looks, err := find.AllIn[Look](find.In(r).Table(liveLooks).Select("l.*"), "l.player_id", playerIDs)
	pages := InView{}
	for _, look := range looks {
		pages[look.PlayerID] = append(pages[look.PlayerID], look.Page)
	}
	return pages, err
}

// Shows reports whether a notification's player has one of its pages in view.
func (v InView) Shows(n *Notification) bool {
	return slices.Contains(v[n.PlayerID], n.Page) || slices.Contains(v[n.PlayerID], n.OtherPage)
}

// DropSeen removes the players' notifications about pages that they have in view.
func DropSeen(tx *storage.Tx, playerIDs []string) error {
	for chunk := range slices.Chunk(playerIDs, find.MaxListed) {
		err := find.In(tx).Exec(`DELETE FROM notifications WHERE player_id IN ? AND EXISTS (SELECT 1 FROM `+liveLooks+`
			WHERE l.player_id = notifications.player_id AND l.page IN (notifications.page, notifications.other_page))`, chunk).Error
		if err != nil {
			return err
		}
	}
	return nil
}
