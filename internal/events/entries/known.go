package entries

import (
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

const maxOffered = 2000

// Known lists people without an account whom the actor could enter without typing them again.
func (s *Service) Known(ctx context.Context, actor auth.Actor, id string) ([]persons.Found, error) {
	r := s.DB.Read(ctx)
	if err := state.RequireOrganiser(r, actor, id); err != nil {
		return nil, err
	}
	row, err := r.Tournament(id)
	if err != nil {
		return nil, err
	}
	stored, err := r.Enterable(actor.PlayerID, row, nil, maxOffered)
	found := make([]persons.Found, len(stored))
	for i, person := range stored {
		found[i] = persons.FoundOf(person)
	}
	return found, err
}

// knownNamesake reports whether a typed entrant, who is now the given participant, may be someone else on record.
func knownNamesake(c *running.Change, entrant NewEntrant, playerID string) (bool, error) {
	stored, err := c.Tx.Unaffected().Enterable(c.Actor.PlayerID, c.Row, persons.SearchWords(entrant.Name), maxOffered)
	return slices.ContainsFunc(stored, func(other storage.FoundPerson) bool {
		return other.PlayerID != playerID && (other.Card == "" || entrant.Card == "") &&
			roster.NameKey(other.Name) == roster.NameKey(entrant.Name)
	}), err
}
