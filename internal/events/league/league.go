package league

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

var proposing = limits.Rate{Name: "proposal", Burst: 30, Every: time.Minute}

// chaseFixtures reminds the players of unplayed matches, and decides those left too long.
func (s *Service) chaseFixtures(ctx context.Context, id string) error {
	return s.Act(ctx, auth.Actor{}, id, func(c *running.Change) error {
		if c.Row.Status != storage.Active {
			return running.ErrUnchanged // Resuming sets the alarms again.
		}
		now, anyOverdue := c.Tx.Now.Wall, false
		for _, p := range c.OpenMatches() {
			a := running.AlarmsOf(p)
			rings := func(at instant.Wall) bool { return p.RemindedAt < at && at <= now }
			var code string
			switch {
			case a.Lapsed <= now:
			case rings(a.Overdue):
				code = "league_overdue"
			case rings(a.TimeNear):
				code = "league_time_near"
			case rings(a.DateNear):
				code = "league_date_near"
			default:
				continue
			}
			err := c.WithMatch(p, func(_ *storage.Tx, m *storage.Match) error {
				if m.Status != storage.Pending {
					return nil
				}
				anyOverdue = anyOverdue || code == "league_overdue"
				return chase(c, c.EditPairing(p), m, code)
			})
			if err != nil {
				return err
			}
		}
		if anyOverdue {
			return c.NotifyOrganisers("league_needs_ruling")
		}
		return nil
	})
}

// chase sends a reminder or, without one, gives the match to a player who alone
// proposed a time.
func chase(c *running.Change, p *storage.Pairing, m *storage.Match, reminder string) error {
	if p.RemindedAt = c.Tx.Now.Wall; reminder != "" {
		return c.NotifyPlayers(p, reminder)
	}
	outcome := match.Neither
	switch {
	case p.FirstProposed && !p.SecondProposed:
		outcome = match.First
	case p.SecondProposed && !p.FirstProposed:
		outcome = match.Second
	}
	if err := c.Forfeit(p, m, outcome); err != nil {
		return err
	}
	return c.Log(events.LogLine(events.ActOverdue, p.MatchID, "", "outcome", string(p.Outcome), "score", events.ScoreText(state.PairingOf(p).Result)))
}

// arrange runs a player's act on a league match of theirs that has not begun.
func (s *Service) arrange(ctx context.Context, actor auth.Actor, matchID string, act func(*running.Change, *storage.Pairing) error) error {
	if err := actor.Require(auth.ScopePlay); err != nil {
		return err
	}
	id, err := s.reading.TournamentOf(ctx, matchID)
	if err != nil {
		return err
	}
	return s.Write(ctx, actor, id, func(c *running.Change) error {
		p := c.EditPairing(c.OfMatch(matchID))
		return c.WithMatch(p, func(tx *storage.Tx, m *storage.Match) error {
			switch {
			case m.SideOf(actor.PlayerID) == "":
				return fault.Forbidden("not_in_match")
			case m.Status != storage.Pending:
				return fault.Conflict("match_not_waiting")
			}
			if err := act(c, p); err != nil {
				return err
			}
			// The match's page follows the match's version.
			if err := c.SetAlarms(p); err != nil {
				return err
			}
			return s.Play.Touch(tx, m.ID)
		})
	})
}

// ProposeTime offers the opponent a time for a league match, in place of any earlier one.
func (s *Service) ProposeTime(ctx context.Context, actor auth.Actor, matchID string, when time.Time) error {
	return s.arrange(ctx, actor, matchID, func(c *running.Change, p *storage.Pairing) error {
		at := instant.WallOf(when)
		if !state.FitsProposal(p, at, c.Tx.Now.Wall) {
			return fault.Invalid("time", "bad_proposed_time")
		}
		if err := s.Limits.Take(c.Tx, proposing, actor.PlayerID); err != nil {
			return err
		}
		opponent, err := c.Tx.Player(state.PairingOf(p).Opponent(actor.PlayerID))
		if err != nil {
			return err
		}
		p.ProposedTime, p.ProposerID, p.Agreed = at, actor.PlayerID, opponent.Kind == storage.Computer
		p.FirstProposed = p.FirstProposed || actor.PlayerID == p.FirstID
		p.SecondProposed = p.SecondProposed || actor.PlayerID == p.SecondID
		return c.NotifyPlayers(p, "league_proposed")
	})
}

// AcceptTime agrees to the opponent's proposal, which must still be for the given time.
func (s *Service) AcceptTime(ctx context.Context, actor auth.Actor, matchID string, when time.Time) error {
	return s.arrange(ctx, actor, matchID, func(c *running.Change, p *storage.Pairing) error {
		if err := state.RefuseAcceptance(p, actor.PlayerID, when, c.Tx.Now.Wall); err != nil {
			return err
		}
		if p.Agreed {
			return running.ErrUnchanged
		}
		// Accepting a time is as good as proposing it.
		p.Agreed, p.FirstProposed, p.SecondProposed, p.RemindedAt = true, true, true, c.Tx.Now.Wall
		return c.NotifyPlayers(p, "league_agreed")
	})
}
