package applications

import (
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/applicationsdb"
	"github.com/damiera/damiera/tournament/roster"
)

// maxLikenesses bounds the duplicates of each kind that are listed for one application.
const maxLikenesses = 5

// Application is an undecided application, as organisers see it.
type Application struct {
	ID string `json:"id"`
	persons.Details
	CreatedAt time.Time       `json:"created_at"`
	Known     []KnownLikeness `json:"known,omitempty" doc:"Up to 5 entrants, or people whom you know, with its card or its name."`
	Twins     []string        `json:"twins,omitempty" doc:"The ids of up to 5 other undecided applications with its card or its name."`
}

// KnownLikeness is someone on record who may be the applicant.
type KnownLikeness struct {
	persons.Found
	SameCard bool `json:"same_card"`
	SameName bool `json:"same_name" doc:"Whatever the case, the accents and the order of the words."`
	Entered  bool `json:"entered" doc:"They have a place in this event already."`
}

// likenesses finds things by the card or the name of a person.
type likenesses[T comparable] struct{ byCard, byName map[string][]T }

func newLikenesses[T comparable]() likenesses[T] {
	return likenesses[T]{byCard: map[string][]T{}, byName: map[string][]T{}}
}

func (l likenesses[T]) add(thing T, card, name string) {
	if key := roster.CardKey(card); key != "" {
		l.byCard[key] = append(l.byCard[key], thing)
	}
	if key := roster.NameKey(name); key != "" {
		l.byName[key] = append(l.byName[key], thing)
	}
}

// of returns a few, those with the card first, and never self.
func (l likenesses[T]) of(d persons.Details, self T) (found []T) {
	for _, alike := range [][]T{l.byCard[roster.CardKey(d.Card)], l.byName[roster.NameKey(d.Name)]} {
		for i := 0; i < len(alike) && len(found) < maxLikenesses; i++ {
			if alike[i] != self && !slices.Contains(found, alike[i]) {
				found = append(found, alike[i])
			}
		}
	}
	return found
}

// Count is the number of undecided applications, for an organiser.
func (s *Service) Count(ctx context.Context, actor auth.Actor, id string) (int, error) {
	r := s.DB.Read(ctx)
	if err := state.RequireOrganiser(r, actor, id); err != nil {
		return 0, err
	}
	return applicationsdb.CountUndecided(r, id)
}

// List returns the undecided applications, oldest first, with their likely duplicates.
func (s *Service) List(ctx context.Context, actor auth.Actor, id string) ([]Application, error) {
	if err := state.RequireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return nil, err
	}
	var rows []*applicationsdb.Application
	var known likenesses[*storage.FoundPerson]
	snap, err := s.reading.ReadWith(ctx, id, func(r storage.Reader, snap *reading.Snapshot) (err error) {
		if rows, err = applicationsdb.Undecided(r, id); err == nil && len(rows) > 0 {
			known, err = knownTo(r, actor, snap)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	list, others := make([]Application, len(rows)), newLikenesses[string]()
	for i, row := range rows {
		list[i] = Application{ID: row.ID, CreatedAt: row.CreatedAt.Time()}
		if list[i].Details, err = detailsOf(row); err != nil {
			return nil, err
		}
		others.add(row.ID, list[i].Card, list[i].Name)
	}
	for i := range list {
		a := &list[i]
		a.Twins = others.of(a.Details, a.ID)
		for _, person := range known.of(a.Details, nil) {
			a.Known = append(a.Known, likenessOf(a.Details, person, snap.Entry(person.PlayerID)))
		}
	}
	return list, nil
}

func likenessOf(d persons.Details, person *storage.FoundPerson, entry *storage.Entry) KnownLikeness {
	name, card := roster.NameKey(d.Name), roster.CardKey(d.Card)
	return KnownLikeness{
		Found:    persons.FoundOf(*person),
		SameCard: card != "" && card == roster.CardKey(person.Card),
		SameName: name == roster.NameKey(person.Name) || name == roster.NameKey(person.ShownName),
		Entered:  entry != nil && (entry.State == storage.EntryEntered || entry.State == storage.EntryDrawn),
	}
}

// knownTo gathers those whom the actor keeps, the people of the event's club, and its entrants.
func knownTo(r storage.Reader, actor auth.Actor, snap *reading.Snapshot) (likenesses[*storage.FoundPerson], error) {
	known, seen := newLikenesses[*storage.FoundPerson](), map[string]bool{}
	add := func(person storage.FoundPerson) {
		if seen[person.PlayerID] {
			return
		}
		seen[person.PlayerID] = true
		if known.add(&person, person.Card, person.Name); person.ShownName != person.Name {
			known.add(&person, "", person.ShownName)
		}
	}
	people, err := r.KnownToKeeper(actor.PlayerID)
	kept := len(people)
	if err == nil && snap.Row.ClubID != "" {
		var ofClub []storage.KnownPerson
		ofClub, err = r.KnownToClub(snap.Row.ClubID)
		people = append(people, ofClub...)
	}
	for i, p := range people {
		add(storage.FoundPerson{Person: p.Person, Handle: p.Handle, ShownName: p.ShownName, Kind: p.Kind, Bot: p.Bot, Kept: i < kept})
	}
	for _, entry := range snap.Entries {
		if card := snap.Cards[entry.PlayerID]; state.Admitted(entry) && card.Kind != storage.Deleted {
			record := storage.Person{PlayerID: entry.PlayerID, Club: entry.Club, Category: entry.Category}
			add(storage.FoundPerson{Person: record, Handle: card.Username, ShownName: card.Name, Kind: card.Kind, Bot: card.Bot})
		}
	}
	return known, err
}
