package persons

import (
	"context"
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

const maxSearchWords = 6

// Found is a person in a list, with what tells namesakes apart.
type Found struct {
	players.Card
	Club     string   `json:"club,omitempty"`
	Category string   `json:"category,omitempty"`
	Record   *Details `json:"record,omitempty" doc:"For its keeper."`
}

// FoundOf shows a stored person.
func FoundOf(p storage.FoundPerson) Found {
	found := Found{
		Card: players.CardOf(&storage.Player{ID: p.PlayerID, Handle: p.Handle, Name: p.ShownName, Kind: p.Kind, Bot: p.Bot}),
		Club: p.Club, Category: p.Category,
	}
	if p.Kept {
		found.Record = new(DetailsOf(&p.Person))
	}
	return found
}

// Search lists those whose names have words that begin with those typed, whatever their accents.
// A part of a name that is not shown finds it only for its keeper.
func (s *Service) Search(ctx context.Context, actor auth.Actor, name string, page paging.Request) (paging.List[Found], error) {
	return s.find(ctx, storage.PeopleFilter{Viewer: actor}, name, page)
}

// Kept lists those whose records the actor keeps: all, or those found by a name or a card.
func (s *Service) Kept(ctx context.Context, actor auth.Actor, text string, page paging.Request) (paging.List[Found], error) {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return paging.List[Found]{}, err
	}
	return s.find(ctx, storage.PeopleFilter{Viewer: actor, Kept: true, Card: strings.TrimSpace(text)}, text, page)
}

func (s *Service) find(ctx context.Context, filter storage.PeopleFilter, text string, page paging.Request) (paging.List[Found], error) {
	return paging.ByOffset(page, func(offset, limit int) ([]Found, error) {
		if err := fault.CheckLine("name", text, 0, roster.MaxText); err != nil {
			return nil, err
		}
		filter.Words = SearchWords(text)
		stored, err := s.DB.Read(ctx).FindPeople(filter, offset, limit)
		found := make([]Found, len(stored))
		for i, person := range stored {
			found[i] = FoundOf(person)
		}
		return found, err
	})
}

// SearchWords cuts what was typed into the words to look for.
func SearchWords(text string) []string {
	typed := whole(words.Of(text))
	return typed[:min(len(typed), maxSearchWords)]
}

// nameWords are those by which a record is found.
func nameWords(record *storage.Person, shownAs string) (found []storage.NameWord) {
	shown := whole(words.Indexed(shownAs))
	all := slices.Concat(shown, whole(words.Indexed(record.Name)))
	slices.Sort(all)
	for _, word := range slices.Compact(all) {
		found = append(found, storage.NameWord{Word: word, PlayerID: record.PlayerID, Shown: slices.Contains(shown, word)})
	}
	return found
}

// whole drops the half of a letter with which a long word may have been cut.
func whole(cut []string) []string {
	for i, word := range cut {
		cut[i] = strings.ToValidUTF8(word, "")
	}
	return cut
}
