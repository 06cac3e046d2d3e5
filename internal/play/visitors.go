package play

import (
	"strings"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/visitordb"
)

// AgainstComputer reports whether either of a game's players is a computer.
func AgainstComputer(g *storage.Game) bool {
	return strings.HasPrefix(g.WhiteID, storage.ComputerPrefix) || strings.HasPrefix(g.BlackID, storage.ComputerPrefix)
}

// Abandon cancels a locked match that a player has left for good, and for which nobody waits.
func (s *Service) Abandon(tx *storage.Tx, m *storage.Match) error {
	g, err := lockCurrentGame(tx, m)
	if err != nil {
		return err
	}
	return s.cancel(tx, m, g, ByAbandonment)
}

// HandOver gives an account a visitor's matches, games and scores, except those against that account.
func (s *Service) HandOver(tx *storage.Tx, visitorID, accountID string) error {
	if err := visitordb.MovePlay(tx, visitorID, accountID); err != nil {
		return err
	}
	s.Hub.ChangedBy(tx, core.AgendaTopic, accountID)
	scores, err := visitordb.TakeRivalries(tx, visitorID, accountID)
	for i := 0; err == nil && i < len(scores); i++ {
		scores[i].PlayerID = accountID
		err = tx.AddToRivalry(scores[i])
	}
	return err
}
