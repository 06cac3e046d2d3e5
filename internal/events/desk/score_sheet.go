package desk

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

// ScoreSheet is a game played over the board.
type ScoreSheet struct {
	Number  int           `json:"number,omitempty" doc:"The game's place in the match. That of a stored sheet replaces it; 0 adds one."`
	Starter match.Outcome `json:"starter,omitempty" enum:"first,second" doc:"Who moved first. By default they take turns, from the pairing's starter."`
	Outcome match.Outcome `json:"outcome" enum:"first,second,draw"`
	Moves   string        `json:"moves" doc:"As written on the sheet, with or without move numbers."`
}

// AddScoreSheet stores the moves of a game played over the board, once the
// engine has checked them, and returns the game's id. The match's result stays as typed.
func (s *Service) AddScoreSheet(ctx context.Context, actor auth.Actor, id, matchID string, sheet ScoreSheet) (gameID string, err error) {
	err = s.Organise(ctx, actor, id, func(c *running.Change) error {
		p, err := c.Counted(matchID)
		if err = cmp.Or(err, fault.CheckText("moves", sheet.Moves, 1, maxSheetText)); err != nil {
			return err
		}
		return c.WithMatch(p, func(tx *storage.Tx, m *storage.Match) error {
			inTurn := c.Starter(p)
			if cmp.Or(sheet.Number, len(m.Games)+1)%2 == 0 {
				inTurn = inTurn.Other()
			}
			game, err := s.Play.AddScoreSheet(tx, m, play.ScoreSheet{
				Number: sheet.Number, Starter: cmp.Or(sheet.Starter, inTurn), Outcome: sheet.Outcome, Moves: splitMoves(sheet.Moves),
			})
			if err != nil {
				return err
			}
			gameID = game.ID
			return c.Log(events.LogLine(events.ActScoreSheet, matchID, "", "number", strconv.Itoa(game.Number)))
		})
	})
	return gameID, err
}

const maxSheetText = 20_000

var (
	// Comments, PDN tags, move numbers and marks such as "!?" are not moves.
	sheetNoise = regexp.MustCompile(`\{[^}]*\}|\[[^\]]*\]|\b\d+ ?[.)]+|[!?,;]`)
	// Word processors turn hyphens into dashes, and people leave gaps around them.
	sheetJoint = regexp.MustCompile(`(\d) *([-–xX×:]) *`)
	sheetEnds  = []string{"1-0", "0-1", "2-0", "0-2", "1-1", "1/2-1/2", "½-½", "*"}
)

// splitMoves picks the moves out of a score sheet as typed. Whatever else it
// cannot recognise stays in, for the engine to refuse by name.
func splitMoves(text string) []string {
	text = sheetJoint.ReplaceAllString(sheetNoise.ReplaceAllString(text, " "), "$1$2")
	moves := strings.Fields(strings.NewReplacer("–", "-", "×", "x").Replace(text))
	if len(moves) > 0 && slices.Contains(sheetEnds, moves[len(moves)-1]) {
		return moves[:len(moves)-1]
	}
	return moves
}
