package state

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// field is what follows from a list of entries alone. A result leaves it as it is, so the next version keeps it.
type field struct {
	entries []*storage.Entry
	drawn   func() []tournament.Entrant
	names   atomic.Pointer[Names]
}

// Names are the entrants' cards, by id, after so many changes of name on the site. They are shared, and never edited.
type Names struct {
	Cards       map[string]*players.Card
	NameChanges int64
}

func newField(entries []*storage.Entry) *field {
	return &field{entries: entries, drawn: sync.OnceValue(func() []tournament.Entrant { return drawnAmong(entries) })}
}

func drawnAmong(entries []*storage.Entry) (entrants []tournament.Entrant) {
	for _, entry := range entriesIn(entries, storage.EntryDrawn) {
		entrants = append(entrants, EntrantOf(entry))
	}
	slices.SortFunc(entrants, func(a, b tournament.Entrant) int { return cmp.Compare(a.Seed, b.Seed) })
	return entrants
}

// entrants lists those in the draw by seed. An editable state has copied any entry that it has changed.
func (s *State) entrants() []tournament.Entrant {
	if s.field != nil && slices.Equal(s.field.entries, s.Entries) {
		return slices.Clone(s.field.drawn())
	}
	return drawnAmong(s.Entries)
}

// ReadNames is EntrantCards for a stored state, by a reader that sees one moment and writes nothing.
// It reads them again only after a name or an entry has changed.
func (s *State) ReadNames(r storage.Reader) (names Names, err error) {
	if names.NameChanges, err = r.NameChanges(); err != nil {
		return names, err
	}
	if known := s.field.names.Load(); known != nil && known.NameChanges == names.NameChanges {
		return *known, nil
	}
	if names.Cards, err = EntrantCards(r, s.Row.ID); err == nil {
		s.field.names.Store(new(names))
	}
	return names, err
}

// EntrantCards names everyone who ever entered a tournament, by id.
func EntrantCards(r storage.Reader, id string) (map[string]*players.Card, error) {
	found, err := r.EntrantPlayers(id)
	cards, byID := make([]players.Card, len(found)), make(map[string]*players.Card, len(found))
	for i := range found {
		cards[i] = players.CardOf(&found[i])
		byID[found[i].ID] = &cards[i]
	}
	return byID, err
}
