package lobby

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

const (
	maxBlocks       = 500
	maxReportLength = 1000
)

var reportRate = limits.Rate{Name: "report", Burst: 10, Every: time.Hour}

// ReportRequest is a complaint about a player.
type ReportRequest struct {
	Player  string `json:"player" doc:"The username complained of."`
	MatchID string `json:"match_id,omitempty" doc:"A match of the two, whose chat the administrators may then read."`
	Text    string `json:"text" doc:"What happened, in up to 1,000 characters."`
}

// aboutOther runs the actor's act that concerns another player.
func (s *Service) aboutOther(
	ctx context.Context, actor auth.Actor, handle string, act func(tx *storage.Tx, otherID string) error,
) error {
	if err := actor.Require(auth.ScopeChat); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		other, err := tx.PlayerByHandle(handle)
		if err != nil {
			return err
		}
		if other.Kind == storage.Team {
			return fault.NotFound("player")
		}
		if other.ID == actor.PlayerID {
			return fault.Invalid("player", "yourself")
		}
		return act(tx, other.ID)
	})
}

// Block stops, or allows again, chat, challenges and quick pairing between the
// actor and a player. A tournament may still pair them.
func (s *Service) Block(ctx context.Context, actor auth.Actor, handle string, blocked bool) error {
	return s.aboutOther(ctx, actor, handle, func(tx *storage.Tx, otherID string) error {
		if blocked {
			if err := s.prepareBlock(tx, actor.PlayerID, otherID); err != nil {
				return err
			}
		}
		games, err := tx.OpenGamesOf(actor.PlayerID)
		if err != nil {
			return err
		}
		for _, game := range games {
			s.announceChat(tx, game.MatchID, game.WhiteID, game.BlackID)
		}
		return tx.SetPresent(&storage.Block{PlayerID: actor.PlayerID, BlockedID: otherID}, blocked)
	})
}

func (s *Service) prepareBlock(tx *storage.Tx, playerID, otherID string) error {
	others, err := tx.BlockedBy(playerID)
	if err != nil {
		return err
	}
	if err := s.Limits.Quota("blocks", len(others), maxBlocks); err != nil {
		return err
	}
	if err := s.BlockMade.Run(tx, storage.Block{PlayerID: playerID, BlockedID: otherID}); err != nil {
		return err
	}
	return s.WithdrawChallenges(tx, playerID, func(c *storage.Challenge) bool {
		return c.ChallengerID == otherID || c.OpponentID == otherID
	})
}

// Blocked lists those whom the actor blocks.
func (s *Service) Blocked(ctx context.Context, actor auth.Actor) ([]players.Card, error) {
	if err := actor.Require(auth.ScopeChat); err != nil {
		return nil, err
	}
	blocked, err := s.DB.Read(ctx).BlockedBy(actor.PlayerID)
	cards := make([]players.Card, len(blocked))
	for i, player := range blocked {
		cards[i] = players.CardOf(player)
	}
	return cards, err
}

// ReportPlayer files a complaint for the administrators, and returns its id.
func (s *Service) ReportPlayer(ctx context.Context, actor auth.Actor, request ReportRequest) (string, error) {
	id := ids.New()
	return id, s.aboutOther(ctx, actor, request.Player, func(tx *storage.Tx, subjectID string) error {
		if err := fault.CheckText("text", request.Text, 1, maxReportLength); err != nil {
			return err
		}
		if request.MatchID != "" {
			m, err := ownMatch(tx.Reader, actor, request.MatchID)
			if err != nil {
				return err
			}
			if m.SideOf(subjectID) == "" {
				return fault.Invalid("match_id", "not_in_match")
			}
			// Its tournament may be on its way out.
			if _, err := tx.LockMatch(m.ID); err != nil {
				return err
			}
		}
		if err := s.Limits.Take(tx, reportRate, actor.PlayerID); err != nil {
			return err
		}
		return tx.Insert(&storage.Report{
			ID: id, ReporterID: actor.PlayerID, SubjectID: subjectID, MatchID: request.MatchID,
			Text: request.Text, CreatedAt: tx.Now.Wall,
		})
	})
}

// CloseReport records what an administrator did about a report, and returns who filed it.
// The caller has checked who asks.
func CloseReport(tx *storage.Tx, id, adminID, resolution string) (reporterID string, err error) {
	report, err := tx.LockReport(id)
	if err != nil {
		return "", err
	}
	if report.ClosedAt != 0 {
		return "", fault.Conflict("report_closed")
	}
	report.ClosedBy, report.ClosedAt, report.Resolution = adminID, tx.Now.Wall, resolution
	return report.ReporterID, tx.Update(report)
}
