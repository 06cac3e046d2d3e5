package plans

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// Start makes the draw and publishes the first matches.
func (s *Service) Start(ctx context.Context, actor auth.Actor, id string, guards ...state.Guard) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if err := cmp.Or(c.RequireStatus(storage.Pending), c.Pass(guards)); err != nil {
			return err
		}
		return start(c)
	})
}

// startOnTime reminds the entrants, or starts the event, if it is time to.
func (s *Service) startOnTime(ctx context.Context, id string) error {
	return s.Act(ctx, auth.Actor{}, id, func(c *running.Change) error {
		now := c.Tx.Now.Wall
		switch {
		case c.Row.Status != storage.Pending || c.Row.StartsAt == 0 || c.Row.Attention != "":
			return running.ErrUnchanged
		case now >= c.Row.StartsAt && waitsPastItsHour(c):
			return running.ErrUnchanged
		case now >= c.Row.StartsAt && len(c.Field()) < c.LeastField():
			c.Row.Attention = string(events.TooFew)
			return c.NotifyOrganisers("tournament_too_few")
		case now >= c.Row.StartsAt:
			return start(c)
		case now < c.ReminderAt() || c.Row.RemindedAt >= c.ReminderAt():
			return running.ErrUnchanged
		}
		if c.Row.RemindedAt = now; c.Plan.CheckIn {
			return c.NotifyEntrants("tournament_check_in")
		}
		return c.NotifyEntrants("tournament_soon")
	})
}

// waitsPastItsHour is true of a schedule's evening in a room, where names are still
// being ticked, and of its event that is about to be removed for want of any.
func waitsPastItsHour(c *running.Change) bool {
	return c.Row.ScheduleID != "" && (c.Plan.OverTheBoard || c.PlacesTaken() == 0 && c.LeastField() > 0)
}

func start(c *running.Change) error {
	field := c.Field()
	if len(field) < c.LeastField() {
		return fault.Conflict("too_few_entrants", "Count", len(field))
	}
	entrants, err := entrantsToSeed(c, field)
	if err != nil {
		return err
	}
	drawn, err := tournament.Draw(c.Settings, c.Plan.Seeding, entrants)
	if err != nil {
		return err
	}
	for _, entrant := range drawn {
		entry := c.EditEntry(c.Entry(entrant.ID))
		entry.State, entry.Rating, entry.Seed, entry.GroupNumber = storage.EntryDrawn, entrant.Rating, entrant.Seed, entrant.Group
	}
	for _, entry := range c.EntriesIn(storage.EntryEntered) {
		absent := c.EditEntry(entry)
		absent.State, absent.Seed = storage.EntryAbsent, 0
	}
	c.Row.Status, c.Row.StartedAt, c.Row.Attention = storage.Active, c.Tx.Now.Wall, ""
	if c.Traits().Continuous {
		c.Row.EndsAt = c.Tx.Now.Play.Add(time.Duration(c.Plan.ArenaMinutes) * time.Minute)
	}
	if err := c.ScheduleArenaEnd(); err != nil {
		return err
	}
	if err := c.NotifyEntrants("tournament_started"); err != nil {
		return err
	}
	return c.Log(storage.DeskAct{Act: events.ActStarted})
}

// entrantsToSeed gives entries their names, and their ratings as of now.
func entrantsToSeed(c *running.Change, entries []*storage.Entry) ([]tournament.Entrant, error) {
	playerIDs := make([]string, len(entries))
	for i, entry := range entries {
		playerIDs[i] = entry.PlayerID
	}
	people, err := c.Tx.Players(playerIDs...)
	if err != nil {
		return nil, err
	}
	inClub, err := c.ClubSeedings(c.Tx.Reader, playerIDs...)
	if err != nil {
		return nil, err
	}
	ratings, err := c.Tx.Ratings(c.Rules.Variant.String(), playerIDs...)
	entrants, lists := make([]tournament.Entrant, len(entries)), c.Lists()
	for i, entry := range entries {
		player := people[entry.PlayerID]
		entrants[i] = state.EntrantOf(entry)
		entrants[i].Name = players.CardOf(player).Name
		if !entry.RatingGiven {
			entrants[i].Rating = cmp.Or(c.SeedingRating(player, ratings[player.ID]), c.TeamRating(lists[player.ID]))
		}
		entrants[i].Rating = cmp.Or(inClub[player.ID], entrants[i].Rating)
	}
	return entrants, err
}

// SetSeeds orders the top of the draw by hand; anyone left out follows by rating.
func (s *Service) SetSeeds(ctx context.Context, actor auth.Actor, id string, handles []string, guards ...state.Guard) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if err := cmp.Or(c.RequireStatus(storage.Pending), c.Pass(guards)); err != nil {
			return err
		}
		entries, err := c.EntriesOf("players", handles)
		if err != nil {
			return err
		}
		for _, entry := range c.Entries {
			if entry.Seed != 0 {
				c.EditEntry(entry).Seed = 0
			}
		}
		for i, entry := range entries {
			c.EditEntry(entry).Seed = i + 1
		}
		t := c.Terms
		t.Plan.Seeding = tournament.ByHand
		if err := setTerms(c, t); err != nil {
			return err
		}
		return c.Log(storage.DeskAct{Act: events.ActSeeded})
	})
}
