package entries

import (
	"cmp"
	"errors"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// admit finds a latecomer a place, and takes back the bye that they fill.
func admit(c *running.Change, entry *storage.Entry) error {
	if err := c.Tx.Expect(c.Weight()); err != nil {
		return err
	}
	event, err := c.EventWithPlay()
	if err != nil {
		return err
	}
	inClub, err := c.ClubSeedings(c.Tx.Reader, entry.PlayerID)
	if err != nil {
		return err
	}
	entry.Rating = cmp.Or(inClub[entry.PlayerID], entry.Rating)
	entrant, err := placeFor(c.State, state.EntrantOf(entry), event)
	if errors.Is(err, tournament.ErrNoPlace) {
		return fault.Conflict("no_place_for_latecomer")
	} else if err != nil {
		return err
	}
	entry.State, entry.Seed, entry.GroupNumber = storage.EntryDrawn, entrant.Seed, entrant.Group
	seedByRating(c, entry)
	return c.Reset(c.Event().Resets())
}

// placeFor is Admit. The server cannot see which boards in a room have begun,
// so there it first looks for a place that disturbs none.
func placeFor(s *state.State, latecomer tournament.Entrant, event tournament.Event) (tournament.Entrant, error) {
	if s.Plan.OverTheBoard {
		underWay := s.BuildEvent()
		for i, p := range underWay.Pairings {
			underWay.Pairings[i].Begun = p.Open()
		}
		if entrant, err := underWay.Admit(latecomer); err == nil {
			return entrant, nil
		}
	}
	return event.Admit(latecomer)
}

// seedByRating moves a latecomer to a Swiss up to the pairing number that their
// rating earns, as FIDE's rules ask (C.04.2, Article 2.4).
func seedByRating(c *running.Change, latecomer *storage.Entry) {
	// A ladder too is in order of rating until its first round.
	if reseeds := c.Traits().ReseedsLatecomers || c.Traits().Attendance && c.LastRound() == 0; !reseeds || c.Plan.Seeding != tournament.ByRating {
		return
	}
	field := c.EntriesIn(storage.EntryDrawn)
	for _, entry := range field {
		if entry.Rating < latecomer.Rating {
			latecomer.Seed = min(latecomer.Seed, entry.Seed)
		}
	}
	for _, entry := range field {
		if entry.PlayerID != latecomer.PlayerID && entry.Seed >= latecomer.Seed {
			c.EditEntry(entry).Seed++
		}
	}
}
