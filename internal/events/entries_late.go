package events

import (
	"errors"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// admit finds a latecomer a place, and takes back the bye that they fill.
func (c *change) admit(entry *storage.Entry) error {
	event, err := c.eventWithPlay()
	if err != nil {
		return err
	}
	entrant, err := c.placeFor(entrantOf(entry), event)
	if errors.Is(err, tournament.ErrNoPlace) {
		return fault.Conflict("no_place_for_latecomer")
	} else if err != nil {
		return err
	}
	entry.State, entry.Seed, entry.GroupNumber = storage.EntryDrawn, entrant.Seed, entrant.Group
	c.seedByRating(entry)
	return c.reset(c.event().Resets())
}

// placeFor is Admit. The server cannot see which boards in a room have begun,
// so there it first looks for a place that disturbs none.
func (s *state) placeFor(latecomer tournament.Entrant, event tournament.Event) (tournament.Entrant, error) {
	if s.plan.OverTheBoard {
		underWay := s.buildEvent()
		for i, p := range underWay.Pairings {
			underWay.Pairings[i].Begun = p.Open()
		}
		if entrant, err := underWay.Admit(latecomer); err == nil {
			return entrant, nil
		}
	}
	return event.Admit(latecomer)
}

// openingPlies are played by the server where openings are drawn.
const openingPlies = 3

// eventWithPlay is event with its matches marked as begun or not.
func (c *change) eventWithPlay() (tournament.Event, error) {
	event := c.event()
	if c.isArena() {
		return event, nil
	}
	matchIDs, err := c.tx.BegunMatches(c.row.ID, openingPlies)
	matches, begun := c.matches(), map[tournament.Slot]bool{}
	for _, matchID := range matchIDs {
		begun[slotOf(matches[matchID])] = true
	}
	for i, p := range event.Pairings {
		event.Pairings[i].Begun = begun[p.Slot]
	}
	return event, err
}
