package core

import (
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

// The kinds of live topic. docs/live.md describes their snapshots.
const (
	GameTopic       = "game"
	MatchTopic      = "match"
	TournamentTopic = "tournament"
	ChallengeTopic  = "challenge"
	LobbyTopic      = "lobby"
	AgendaTopic     = "me"
	ChatTopic       = "chat"
	PresenceTopic   = "presence"
)

// Notify stores a copy of a notice for each of the players, and tells those who are online.
func (c *Core) Notify(tx *storage.Tx, notice storage.Notice, playerIDs ...string) error {
	if len(playerIDs) == 0 {
		return nil
	}
	copies := make([]storage.Notice, len(playerIDs))
	for i, playerID := range playerIDs {
		notice.ID, notice.PlayerID, notice.CreatedAt = ids.New(), playerID, tx.Now.Wall
		copies[i] = notice
		c.Hub.ChangedBy(tx, AgendaTopic, playerID)
	}
	if err := tx.Insert(copies); err != nil {
		return err
	}
	return c.Noticed.Run(tx, copies)
}

// DropNotice removes one of a player's notices, if it is still there.
func (c *Core) DropNotice(tx *storage.Tx, playerID, id string) error {
	c.Hub.ChangedBy(tx, AgendaTopic, playerID)
	return tx.DeleteNotice(playerID, id)
}

// DropNoticesAbout removes the players' notices that have a link and one of the codes. The caller tells their agendas.
func (c *Core) DropNoticesAbout(tx *storage.Tx, link string, codes []string, playerIDs ...string) error {
	return tx.DeleteNoticesAbout(link, codes, playerIDs...)
}
