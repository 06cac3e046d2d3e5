// Package lobby is where players find each other: challenges, quick pairing,
// each player's agenda, and chat.
package lobby

import (
	"context"
	"sync"
	"time"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
)

// Service holds the rules of the lobby.
type Service struct {
	*core.Core
	// BlockMade hears that one player blocks another.
	BlockMade core.Hook[storage.Block]

	play            *play.Service
	admitToComputer func(tx *storage.Tx, playerID string) error

	stamping  sync.Mutex
	lastStamp instant.Wall
}

// New returns the service.
func New(c *core.Core, games *play.Service) *Service {
	s := &Service{Core: c, play: games}
	c.OnErase(func(tx *storage.Tx, playerID string) error {
		return tx.ErasePersonalData(playerID, "blocks", "chat_messages", "chat_mutes", "reports")
	})
	c.EventDeleted.Add(func(tx *storage.Tx, tournamentID string) error { return tx.UntieRematchesOf(tournamentID) })
	games.MatchesDeleted.Add(func(tx *storage.Tx, tournamentID string) error { return tx.DetachMatchesOf(tournamentID) })
	c.Sweep("quick pairing", time.Second, s.pairWaiting)
	c.Sweep("expire challenges", 5*time.Second, s.expireChallenges)
	c.Hub.Serve(core.ChallengeTopic, live.Source{Load: s.challengeSnapshot, Table: storage.ChallengeTable})
	c.Hub.Serve(core.LobbyTopic, live.Source{Authorise: theOnlyOne, Load: s.lobbySnapshot, Pace: time.Second})
	c.Hub.Serve(core.AgendaTopic, live.Source{Authorise: theActorsOwn, Load: s.agendaSnapshot})
	c.Hub.Serve(core.ChatTopic, live.Source{Authorise: s.authoriseChat, Load: s.chatSnapshot})
	return s
}

func (s *Service) challengeSnapshot(ctx context.Context, id string) (live.Snapshot, error) {
	challenge, err := s.Challenge(ctx, id)
	if err != nil {
		return live.Snapshot{}, err
	}
	return live.Snapshot{Version: challenge.Version, Data: challenge}, nil
}
