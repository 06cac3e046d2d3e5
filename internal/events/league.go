package events

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

const (
	remindOfDateBefore = day
	remindOfTimeBefore = time.Hour
	// overdueGrace is the organiser's time to extend or award a match before the server does.
	overdueGrace = day
)

var proposing = limits.Rate{Name: "proposal", Burst: 30, Every: time.Minute}

// alarms are the moments at which an unplayed league match needs looking at.
type alarms struct{ dateNear, timeNear, overdue, lapsed instant.Wall }

func alarmsOf(p *storage.Pairing) alarms {
	a := alarms{dateNear: p.PlayBy.Add(-remindOfDateBefore), overdue: p.PlayBy, lapsed: p.PlayBy.Add(overdueGrace)}
	if p.Agreed {
		a.timeNear = p.ProposedTime.Add(-remindOfTimeBefore)
	}
	return a
}

func (c *change) setAlarms(fixtures ...*storage.Pairing) error {
	var times []instant.Wall
	for _, p := range fixtures {
		a := alarmsOf(p)
		times = append(times, a.dateNear, a.timeNear, a.overdue, a.lapsed)
	}
	return c.scheduleAt(leagueJob, times...)
}

// announceFixtures tells players once that they have new matches to arrange.
func (c *change) announceFixtures(fixtures []*storage.Pairing) error {
	if len(fixtures) == 0 {
		return nil
	}
	var playerIDs []string
	for _, p := range fixtures {
		playerIDs = append(playerIDs, p.FirstID, p.SecondID)
	}
	if err := c.setAlarms(fixtures...); err != nil {
		return err
	}
	return c.notify(storage.Notice{Code: "league_fixtures"}, playerIDs...)
}

// postpone moves the play-by dates of league matches.
func (c *change) postpone(pairings []*storage.Pairing, by time.Duration) error {
	if !c.isLeague() {
		return nil
	}
	moved := make([]*storage.Pairing, len(pairings))
	for i, p := range pairings {
		moved[i] = c.editPairing(p)
		moved[i].PlayBy = p.PlayBy.Add(by)
	}
	return c.setAlarms(moved...)
}

func (c *change) notifyPlayers(p *storage.Pairing, code string) error {
	c.service.Hub.ChangedBy(c.tx, core.MatchTopic, p.MatchID)
	return c.notify(storage.Notice{Code: code, Link: matchPage(p.MatchID)}, p.FirstID, p.SecondID)
}

// chaseFixtures reminds the players of unplayed matches, and decides those left too long.
func (s *Service) chaseFixtures(ctx context.Context, id string) error {
	return s.act(ctx, auth.Actor{}, id, func(c *change) error {
		if c.row.Status != storage.Active {
			return errUnchanged // Resuming sets the alarms again.
		}
		now, anyOverdue := c.tx.Now.Wall, false
		for _, p := range c.openPairings() {
			a := alarmsOf(p)
			rings := func(at instant.Wall) bool { return p.RemindedAt < at && at <= now }
			var code string
			switch {
			case a.lapsed <= now:
			case rings(a.overdue):
				code = "league_overdue"
			case rings(a.timeNear):
				code = "league_time_near"
			case rings(a.dateNear):
				code = "league_date_near"
			default:
				continue
			}
			err := c.withMatch(p, func(_ *storage.Tx, m *storage.Match) error {
				if m.Status != storage.Pending {
					return nil
				}
				anyOverdue = anyOverdue || code == "league_overdue"
				return c.chase(c.editPairing(p), m, code)
			})
			if err != nil {
				return err
			}
		}
		if anyOverdue {
			return c.notifyOrganisers("league_needs_ruling")
		}
		return nil
	})
}

// chase sends a reminder or, without one, gives the match to a player who alone
// proposed a time.
func (c *change) chase(p *storage.Pairing, m *storage.Match, reminder string) error {
	if p.RemindedAt = c.tx.Now.Wall; reminder != "" {
		return c.notifyPlayers(p, reminder)
	}
	outcome := match.Neither
	switch {
	case p.FirstProposed && !p.SecondProposed:
		outcome = match.First
	case p.SecondProposed && !p.FirstProposed:
		outcome = match.Second
	}
	if err := c.forfeit(p, m, outcome); err != nil {
		return err
	}
	return c.log(boardAct(actOverdue, p.MatchID, "", "outcome", string(p.Outcome), "score", scoreText(pairingOf(p).Result)))
}

// arrange runs a player's act on a league match of theirs that has not begun.
func (s *Service) arrange(ctx context.Context, actor auth.Actor, matchID string, act func(*change, *storage.Pairing) error) error {
	if err := actor.Require(auth.ScopePlay); err != nil {
		return err
	}
	id, err := s.tournamentOf(ctx, matchID)
	if err != nil {
		return err
	}
	return s.write(ctx, actor, id, func(c *change) error {
		p := c.editPairing(c.matches()[matchID])
		return c.withMatch(p, func(tx *storage.Tx, m *storage.Match) error {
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
			return cmp.Or(c.setAlarms(p), s.play.SaveMatch(tx, m))
		})
	})
}

func fitsProposal(p *storage.Pairing, at, now instant.Wall) bool { return now < at && at <= p.PlayBy }

func refuseAcceptance(p *storage.Pairing, playerID string, when time.Time, now instant.Wall) error {
	switch {
	case p.ProposedTime == 0 || p.ProposerID == playerID:
		return fault.Conflict("no_proposal")
	case p.ProposedTime.Time().Unix() != when.Unix() || p.ProposedTime <= now:
		return fault.Conflict("proposal_changed")
	}
	return nil
}

// ProposeTime offers the opponent a time for a league match, in place of any earlier one.
func (s *Service) ProposeTime(ctx context.Context, actor auth.Actor, matchID string, when time.Time) error {
	return s.arrange(ctx, actor, matchID, func(c *change, p *storage.Pairing) error {
		at := instant.WallOf(when)
		if !fitsProposal(p, at, c.tx.Now.Wall) {
			return fault.Invalid("time", "bad_proposed_time")
		}
		if err := s.Limits.Take(c.tx, proposing, actor.PlayerID); err != nil {
			return err
		}
		opponent, err := c.tx.Player(pairingOf(p).Opponent(actor.PlayerID))
		if err != nil {
			return err
		}
		p.ProposedTime, p.ProposerID, p.Agreed = at, actor.PlayerID, opponent.Kind == storage.Computer
		p.FirstProposed = p.FirstProposed || actor.PlayerID == p.FirstID
		p.SecondProposed = p.SecondProposed || actor.PlayerID == p.SecondID
		return c.notifyPlayers(p, "league_proposed")
	})
}

// AcceptTime agrees to the opponent's proposal, which must still be for the given time.
func (s *Service) AcceptTime(ctx context.Context, actor auth.Actor, matchID string, when time.Time) error {
	return s.arrange(ctx, actor, matchID, func(c *change, p *storage.Pairing) error {
		if err := refuseAcceptance(p, actor.PlayerID, when, c.tx.Now.Wall); err != nil {
			return err
		}
		if p.Agreed {
			return errUnchanged
		}
		// Accepting a time is as good as proposing it.
		p.Agreed, p.FirstProposed, p.SecondProposed, p.RemindedAt = true, true, true, c.tx.Now.Wall
		return c.notifyPlayers(p, "league_agreed")
	})
}
