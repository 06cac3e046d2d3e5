package storage

import (
	"strings"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// eventDate is when a tournament began or is to begin, or 0. An index has the same expression.
const eventDate = "(CASE WHEN started_at = 0 THEN starts_at ELSE started_at END)"

// EventSearch narrows a list of tournaments or of schedules. Zero fields allow anything.
type EventSearch struct {
	// Text has the beginnings of words of the name, the place or the club.
	Text    string
	Variant string
}

// EventWords is what an EventSearch finds in some texts. It is never empty.
func EventWords(texts ...string) string {
	var found []string
	for _, text := range texts {
		found = append(found, words.Indexed(text)...)
	}
	return wholeLetters(" " + strings.Join(found, " "))
}

// wholeLetters drops what is left of a letter in which a long word was cut.
func wholeLetters(text string) string { return strings.ToValidUTF8(text, "") }

func (s EventSearch) narrow(query *gorm.DB) *gorm.DB {
	if s.Variant != "" {
		query = query.Where("variant = ?", s.Variant)
	}
	sought := words.Of(s.Text)
	if len(sought) == 0 && s.Text != "" {
		return query.Where("FALSE")
	}
	for _, word := range sought {
		pattern := "% " + wholeLetters(word) + "%" // A word has no character that LIKE treats specially.
		query = query.Where("(words LIKE ? OR club_id IN (SELECT c.id FROM clubs c WHERE c.search LIKE ?))", pattern, pattern)
	}
	return query
}

// Period is a span of time, without its end. A zero bound is open.
type Period struct{ From, Until instant.Wall }

// narrow leaves out the tournaments that have no date, unless both bounds are open.
func (p Period) narrow(query *gorm.DB) *gorm.DB {
	if p == (Period{}) {
		return query
	}
	if query = query.Where(eventDate+" >= ?", max(p.From, 1)); p.Until != 0 {
		query = query.Where(eventDate+" < ?", p.Until)
	}
	return query
}

// TournamentsByDate lists the first tournaments of a filter's period.
func (r Reader) TournamentsByDate(filter TournamentFilter, limit int) ([]*Tournament, error) {
	return find.All[*Tournament](r.tournaments(filter).Order(eventDate + ", id").Limit(limit))
}

// Index works out the columns by which the tournament is found.
func (t *Tournament) Index() {
	t.Variant, t.Words = t.Rules.Variant.String(), EventWords(t.Name, t.Place)
}

// UnindexedTournaments lists some of those that were stored without Index.
func (r Reader) UnindexedTournaments(limit int) ([]*Tournament, error) {
	return find.All[*Tournament](r.orm.Select("id, name, place, rules").Where("words = ''").Limit(limit))
}

// IndexTournament stores what Index works out, unless a change has done so meanwhile.
func (tx *Tx) IndexTournament(t *Tournament) error {
	t.Index()
	return tx.orm.Exec("UPDATE tournaments SET variant = ?, words = ? WHERE id = ? AND words = ''", t.Variant, t.Words, t.ID).Error
}
