package entries

import (
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// PlayFor makes the actor's entry count for a club to which they belong, in the event's ranking of clubs.
func (s *Service) PlayFor(ctx context.Context, actor auth.Actor, id, clubID string) error {
	return s.actOnOwnPart(ctx, actor, id, func(c *running.Change, entry *storage.Entry) error {
		if err := RefuseClubChoice(c.State, entry); err != nil {
			return err
		}
		role, err := c.Tx.Role(clubID, actor.PlayerID)
		if err != nil {
			return err
		} else if !role.Belongs() {
			return fault.Invalid("club_id", "not_your_club")
		}
		club, err := c.Tx.Club(clubID)
		if err == nil {
			entry.Club = club.Name
		}
		return err
	}, func(c *running.Change, _ string) error { return c.RefuseTeams() })
}

// RefuseClubChoice says why an entrant cannot choose their club. Points once scored for one do not move to another.
func RefuseClubChoice(s *state.State, entry *storage.Entry) error {
	switch {
	case s.Plan.BestOfClub() == 0:
		return fault.Conflict("no_club_ranking")
	case entry.Club != "" && slices.ContainsFunc(s.Pairings, func(p *storage.Pairing) bool { return state.Plays(p, entry.PlayerID) && p.Outcome != "" }):
		return fault.Conflict("club_fixed")
	}
	return nil
}

// onlyClub names the club for which someone who enters by themselves evidently plays, where clubs are ranked.
func onlyClub(c *running.Change, playerID string) (string, error) {
	if c.Plan.BestOfClub() == 0 {
		return "", nil
	}
	clubs, err := c.Tx.Clubs("", playerID, 0, 2)
	if len(clubs) != 1 {
		return "", err
	}
	return clubs[0].Name, err
}
