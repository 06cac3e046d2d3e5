package computer

import (
	"context"
	"sync"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/jobs"
	"github.com/damiera/damiera/internal/storage"
)

// orphanAfter is how long a turn is left to the process that saw it begin. It is
// longer than the pace between two computers and the longest thought together.
const orphanAfter = 3 * time.Second

// turns is the games in which this process is acting for a computer.
//
// Nothing about a turn is stored but the game itself. The process that commits
// a move takes the reply; a sweep in every process finds what a stopped one
// left. Two may think at once, and the game's ply lets one move be stored.
type turns struct {
	mu sync.Mutex
	// ctx is nil until the service runs.
	ctx     context.Context
	inHand  map[string]turn
	running sync.WaitGroup
}

type turn struct {
	version int64
	cancel  context.CancelFunc
}

// takeTurns lets turns be taken until ctx ends, and then waits for them to stop.
func (s *Service) takeTurns(ctx context.Context) {
	t := &s.turns
	t.mu.Lock()
	t.ctx, t.inHand = ctx, map[string]turn{}
	t.mu.Unlock()
	s.Report("computer turns", s.adopt(ctx, 0))
	<-ctx.Done()
	t.mu.Lock()
	t.ctx = nil
	t.mu.Unlock()
	t.running.Wait()
}

func (s *Service) sweepTurns(ctx context.Context) error { return s.adopt(ctx, orphanAfter) }

// adopt takes the turns that have waited for some time. One whose clock is
// short cannot wait so long.
func (s *Service) adopt(ctx context.Context, waited time.Duration) error {
	games, err := s.DB.Read(ctx).GamesAwaitingComputers()
	now := s.DB.Estimate().Play
	for _, game := range games {
		if now.Sub(game.MovedAt) >= waited || game.Deadline != 0 && game.Deadline.Sub(now) < 2*orphanAfter {
			s.notice(game)
		}
	}
	return err
}

// notice starts what a version of a game asks of a computer, and cancels
// whatever was begun for an earlier one.
func (s *Service) notice(changed *storage.Game) {
	if !againstComputer(changed.WhiteID, changed.BlackID) {
		s.pool.noteHumanMove()
		return
	}
	game := *changed
	t := &s.turns
	t.mu.Lock()
	defer t.mu.Unlock()
	earlier, busy := t.inHand[game.ID]
	if t.ctx == nil || busy && earlier.version >= game.Version {
		return
	}
	if busy {
		earlier.cancel()
		delete(t.inHand, game.ID)
	}
	side, awaited := awaitedSide(&game)
	if !awaited {
		return
	}
	ctx, cancel := context.WithCancel(t.ctx)
	t.inHand[game.ID] = turn{game.Version, cancel}
	t.running.Go(func() {
		defer t.finish(&game, cancel)
		s.Report("computer turn", jobs.Safely(func() error { return s.act(ctx, &game, side) }))
	})
}

func (t *turns) finish(game *storage.Game, cancel context.CancelFunc) {
	cancel()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.inHand[game.ID].version == game.Version {
		delete(t.inHand, game.ID)
	}
}

// awaitedSide returns the colour of a computer that has to move or answer an offer.
func awaitedSide(game *storage.Game) (engine.Color, bool) {
	for _, side := range [...]engine.Color{game.Turn(), game.Turn().Opponent()} {
		_, isComputer := levelOf(game.PlayerID(side))
		if isComputer && game.Status == storage.Active && (side == game.Turn() || offeredDraw(game, side)) {
			return side, true
		}
	}
	return 0, false
}

func offeredDraw(game *storage.Game, side engine.Color) bool {
	return game.DrawOffer == side.Opponent().String()
}
