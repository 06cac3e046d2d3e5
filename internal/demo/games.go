package demo

import (
	"context"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/play"
)

// levelAt spreads a field over the levels that think for less than a millisecond.
func levelAt(seat int) computer.Level { return computer.Level(5 - seat%5) }

// playBoards plays the current game of every open match, lets the event
// advance, and returns how many games that was.
func (s *site) playBoards(ctx context.Context, id string) (int, error) {
	snap, err := s.Events.Reading.Read(ctx, id)
	if err != nil {
		return 0, err
	}
	boards := snap.Boards()
	group, groupCtx := errgroup.WithContext(ctx)
	for _, board := range boards {
		group.Go(func() error { return s.playGame(groupCtx, board.MatchID) })
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	return len(boards), s.Jobs.Drain(ctx)
}

func (s *site) playGame(ctx context.Context, matchID string) error {
	r := s.DB.Read(ctx)
	m, err := r.Match(matchID)
	if err != nil {
		return err
	}
	game, err := r.Game(play.CurrentGameID(m))
	if err != nil {
		return err
	}
	board, err := play.Replay(game, m.Rules.DrawRules())
	var brain computer.Player
	for err == nil && !board.Outcome().Over() {
		mover := game.PlayerID(board.Position().Turn())
		var thought computer.Thought
		if thought, err = brain.Choose(ctx, board, s.levelOf(mover), computer.Options{Seed: rand.Uint64()}); err != nil {
			break
		}
		request := play.MoveRequest{Ply: board.Ply(), Move: thought.Line[0].String()}
		if _, err = s.Play.Move(ctx, actorOf(mover), game.ID, request); err == nil {
			err = board.Play(thought.Line[0])
		}
	}
	return err
}

func (s *site) levelOf(playerID string) computer.Level {
	level, _ := s.levels.Load(playerID)
	return level.(computer.Level)
}
