package play

import (
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/storage"
)

// The notices of offers, which are dropped once they can no longer be answered.
const (
	drawOffered     = "draw_offered"
	stopOffered     = "stop_offered"
	takebackOffered = "takeback_offered"
)

const takebackAccepted = "takeback_accepted"

func gamePath(g *storage.Game) string { return "/games/" + g.ID }

// tell gives the player of c a notice about a game, which names their opponent.
func (s *Service) tell(tx *storage.Tx, g *storage.Game, c engine.Color, code string) error {
	if strings.HasPrefix(g.PlayerID(c), storage.ComputerPrefix) {
		return nil
	}
	return s.Notify(tx, storage.NoticeNaming(g.PlayerID(c.Opponent()), code, gamePath(g)), g.PlayerID(c))
}

func (s *Service) tellBoth(tx *storage.Tx, g *storage.Game, code string) error {
	if err := s.tell(tx, g, engine.White, code); err != nil {
		return err
	}
	return s.tell(tx, g, engine.Black, code)
}

// dropNotices removes both players' notices of offers in a game.
func (s *Service) dropNotices(tx *storage.Tx, g *storage.Game, codes ...string) error {
	return s.DropNoticesAbout(tx, gamePath(g), codes, g.WhiteID, g.BlackID)
}
