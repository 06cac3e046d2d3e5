package events

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// remindBefore is how long before its start an event without timed check-in calls its entrants.
const remindBefore = 15 * time.Minute

// Start makes the draw and publishes the first matches.
func (s *Service) Start(ctx context.Context, actor auth.Actor, id string, guards ...Guard) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		if err := cmp.Or(c.require(storage.Pending), c.pass(guards)); err != nil {
			return err
		}
		return c.start()
	})
}

func (s *state) reminderAt() instant.Wall {
	if s.row.StartsAt == 0 {
		return 0
	}
	return cmp.Or(s.checkInOpensAt(), s.row.StartsAt.Add(-remindBefore))
}

// startOnTime reminds the entrants, or starts the event, if it is time to.
func (s *Service) startOnTime(ctx context.Context, id string) error {
	return s.act(ctx, auth.Actor{}, id, func(c *change) error {
		now := c.tx.Now.Wall
		switch {
		case c.row.Status != storage.Pending || c.row.StartsAt == 0 || c.row.Attention != "":
			return errUnchanged
		case now >= c.row.StartsAt && len(c.field()) < c.leastField():
			c.row.Attention = string(TooFew)
			return c.notifyOrganisers("tournament_too_few")
		case now >= c.row.StartsAt:
			return c.start()
		case now < c.reminderAt() || c.row.RemindedAt >= c.reminderAt():
			return errUnchanged
		}
		if c.row.RemindedAt = now; c.plan.CheckIn {
			return c.notifyEntrants("tournament_check_in")
		}
		return c.notifyEntrants("tournament_soon")
	})
}

func (t terms) leastField() int {
	if t.isArena() {
		return 0 // Anyone can join later.
	}
	return 2
}

// field returns those whom the draw would take now. The places of those who
// have not checked in go to the waiting list.
func (s *state) field() []*storage.Entry {
	var field []*storage.Entry
	for _, entry := range append(s.entriesIn(storage.EntryEntered), s.entriesIn(storage.EntryWaiting)...) {
		if (entry.CheckedIn || !s.plan.CheckIn) && len(field) < s.capacity() {
			field = append(field, entry)
		}
	}
	return field
}

func (c *change) start() error {
	field := c.field()
	if len(field) < c.leastField() {
		return fault.Conflict("too_few_entrants", "Count", len(field))
	}
	entrants, err := c.entrantsToSeed(field)
	if err != nil {
		return err
	}
	drawn, err := tournament.Draw(c.settings, c.plan.Seeding, entrants)
	if err != nil {
		return err
	}
	for _, entrant := range drawn {
		entry := c.editEntry(c.entry(entrant.ID))
		entry.State, entry.Rating, entry.Seed, entry.GroupNumber = storage.EntryDrawn, entrant.Rating, entrant.Seed, entrant.Group
	}
	for _, entry := range c.entriesIn(storage.EntryEntered) {
		absent := c.editEntry(entry)
		absent.State, absent.Seed = storage.EntryAbsent, 0
	}
	c.row.Status, c.row.StartedAt, c.row.Attention = storage.Active, c.tx.Now.Wall, ""
	if c.isArena() {
		c.row.EndsAt = c.tx.Now.Play.Add(time.Duration(c.plan.ArenaMinutes) * time.Minute)
	}
	if err := c.scheduleArenaEnd(); err != nil {
		return err
	}
	return cmp.Or(c.notifyEntrants("tournament_started"), c.log(storage.DeskAct{Act: actStarted}))
}

// entrantsToSeed gives entries their names, and their ratings as of now.
func (c *change) entrantsToSeed(entries []*storage.Entry) ([]tournament.Entrant, error) {
	playerIDs := make([]string, len(entries))
	for i, entry := range entries {
		playerIDs[i] = entry.PlayerID
	}
	people, err := c.tx.Players(playerIDs...)
	if err != nil {
		return nil, err
	}
	ratings, err := c.tx.Ratings(c.rules.Variant.String(), playerIDs...)
	entrants := make([]tournament.Entrant, len(entries))
	for i, entry := range entries {
		player := people[entry.PlayerID]
		entrants[i] = entrantOf(entry)
		entrants[i].Name = players.CardOf(player).Name
		if !entry.RatingGiven {
			entrants[i].Rating = c.seedingRating(player, ratings[player.ID])
		}
	}
	return entrants, err
}

// seedingRating is a participant's rating here, or 0 for the unrated. Online, a
// newcomer counts at the rating with which they will play.
func (t terms) seedingRating(player *storage.Player, rating *storage.Rating) int {
	if player.Kind != storage.Account || rating == nil && t.plan.OverTheBoard {
		return 0
	}
	return players.StrengthOf(rating).Rating
}

// SetSeeds orders the top of the draw by hand; anyone left out follows by rating.
func (s *Service) SetSeeds(ctx context.Context, actor auth.Actor, id string, handles []string, guards ...Guard) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		if err := cmp.Or(c.require(storage.Pending), c.pass(guards)); err != nil {
			return err
		}
		entries, err := c.entriesOf("players", handles)
		if err != nil {
			return err
		}
		for _, entry := range c.entries {
			if entry.Seed != 0 {
				c.editEntry(entry).Seed = 0
			}
		}
		for i, entry := range entries {
			c.editEntry(entry).Seed = i + 1
		}
		t := c.terms
		t.plan.Seeding = tournament.ByHand
		return cmp.Or(c.setTerms(t), c.log(storage.DeskAct{Act: actSeeded}))
	})
}
