package play

import (
	"errors"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

const maxSheetsPerMatch = 200

// ScoreSheet is a game played over the board.
type ScoreSheet struct {
	// Number is the game's place in the match. That of a stored sheet replaces it; 0 adds one.
	Number int
	// Starter had the side that moves first. If empty, the players take turns, First first.
	Starter match.Outcome
	// Outcome is match.First, match.Second or match.Draw.
	Outcome match.Outcome
	Moves   []string
}

// AddScoreSheet checks a game's moves, without the draw rules, and stores it,
// unrated, in a locked over-the-board match. The match's result is not changed.
func (s *Service) AddScoreSheet(tx *storage.Tx, m *storage.Match, sheet ScoreSheet) (*storage.Game, error) {
	if !m.Terms.OverTheBoard || m.SecondID == "" {
		return nil, fault.Conflict("not_over_the_board")
	}
	if sheet.Number == 0 {
		sheet.Number = len(m.Games) + 1
	}
	if sheet.Starter == "" {
		sheet.Starter = []match.Outcome{match.Second, match.First}[sheet.Number&1]
	}
	err := errors.Join(
		fault.CheckRange("number", sheet.Number, 1, min(len(m.Games)+1, maxSheetsPerMatch)),
		fault.CheckChoice("starter", sheet.Starter, match.First, match.Second),
		fault.CheckChoice("outcome", sheet.Outcome, match.First, match.Second, match.Draw),
		fault.CheckRange("moves", len(sheet.Moves), 0, maxPlies),
	)
	if err != nil {
		return nil, fault.From(err)
	}
	entry := match.Game{Stage: match.Regular, Starter: sheet.Starter, Outcome: sheet.Outcome}
	g, err := newGame(tx, m, entry)
	if err != nil {
		return nil, err
	}
	g.Status, g.Rated, g.Reason, g.Result, g.FinishedAt = storage.Finished, false, ByArbiter, engine.Draw, tx.Now.Wall
	if winner, won := g.ColorOf(m.PlayerID(sheet.Outcome)); won {
		g.Result = winFor(winner)
	}
	if err := transcribe(g, sheet.Moves); err != nil {
		return nil, err
	}
	if err := s.storeSheet(tx, m, g, sheet.Number); err != nil {
		return nil, err
	}
	if err := runHooks(s.gameEnded, tx, g); err != nil {
		return nil, err
	}
	return g, s.SaveMatch(tx, m)
}

// storeSheet stores the match's newest game, in the place of an earlier one if number says so.
func (s *Service) storeSheet(tx *storage.Tx, m *storage.Match, g *storage.Game, number int) error {
	if number == g.Number {
		return tx.Insert(g)
	}
	replaced, err := tx.LockGame(m.Games[number-1].ID)
	if err != nil {
		return err
	}
	entry := m.Games[g.Number-1]
	m.Games = m.Games[:g.Number-1]
	entry.ID, g.ID, g.Number, g.Version = replaced.ID, replaced.ID, number, replaced.Version
	m.Games[number-1] = entry
	s.nextVersion(tx, g)
	return tx.Update(g)
}

func transcribe(g *storage.Game, moves []string) error {
	board, err := Replay(g, engine.DrawRules{})
	if err != nil {
		return err
	}
	for i, text := range moves {
		move, err := board.Position().ParseMove(text)
		if err == nil {
			err = board.Play(move)
		}
		if err != nil {
			return fault.From(Refusal("moves", err)).With("ply", i+1)
		}
		record(g, move, board.Position(), 0)
	}
	if outcome := board.Outcome(); outcome.Over() {
		if outcome.Result != g.Result {
			return fault.Invalid("outcome", "result_contradicts_moves")
		}
		g.Reason = string(outcome.Reason)
	}
	return nil
}
