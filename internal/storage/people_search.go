package storage

import (
	"unicode/utf8"

	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// NameWord is a word by which a person is found.
type NameWord struct {
	Word     string `gorm:"primaryKey"`
	PlayerID string `gorm:"primaryKey"`
	// Shown says that the word is part of the name that everyone sees.
	Shown bool
}

// ReplaceNameWords makes these the only words of some participants.
func (tx *Tx) ReplaceNameWords(playerIDs []string, words []NameWord) error {
	if err := pieces.ExecIn(tx.orm, "DELETE FROM name_words WHERE player_id IN ?", playerIDs); err != nil || len(words) == 0 {
		return err
	}
	return tx.Insert(words)
}

// PeopleToReview lists the ids of some whose review year has come.
func (r Reader) PeopleToReview(year, limit int) ([]string, error) {
	return find.All[string](r.orm.Table("people").Select("player_id").Where("review_year <> 0 AND review_year <= ?", year).Limit(limit))
}

// PeopleFilter narrows a list of people.
type PeopleFilter struct {
	Viewer auth.Actor
	// Words each begin a word of the name, as far as the viewer may know it.
	Words []string
	// Kept leaves those whose records the viewer keeps. Among them, Card finds as well as Words.
	Kept bool
	Card string
}

// FoundPerson is a record with the participant that it describes.
type FoundPerson struct {
	Person
	Handle, ShownName string
	Kind              PlayerKind
	Bot               bool
	// Kept says that the viewer keeps the record.
	Kept bool
}

// FindPeople lists a page of people, in the order of their shown names.
func (r Reader) FindPeople(filter PeopleFilter, offset, limit int) ([]FoundPerson, error) {
	kept := inCareOf(filter.Viewer)
	query := r.orm.Table("people").Joins("JOIN players ON players.id = people.player_id").
		Select("people.*, handle, players.name AS shown_name, kind, bot, ? AS kept", kept).Where(r.whole("players.created_at"))
	switch {
	case !filter.Kept:
		query = query.Where(knownTo(filter.Viewer)).Where(hasWords(filter.Words, clause.Expr{SQL: "shown"}, kept))
	case filter.Card == "":
		query = query.Where(kept)
	default:
		query = query.Where(kept).Where("(? OR card <> '' AND "+sameCard+")", hasWords(filter.Words, clause.Expr{SQL: "TRUE"}, kept), filter.Card)
	}
	return find.All[FoundPerson](query.Order("lower(players.name), people.player_id").Offset(offset).Limit(limit))
}

// hasWords is the condition that each of some words begins one of a person's. Those
// that fail the condition shown count only if the person's row passes kept.
func hasWords(words []string, shown, kept clause.Expr) clause.Expression {
	if len(words) == 0 {
		return clause.Expr{SQL: "FALSE"}
	}
	const begins = "people.player_id IN (SELECT player_id FROM name_words WHERE word >= ? AND word < ?"
	var each []clause.Expression
	for _, word := range words {
		end := word + string(utf8.MaxRune)
		each = append(each, clause.Expr{SQL: begins + ")", Vars: []any{word, end}},
			clause.Expr{SQL: "(? OR " + begins + " AND ?))", Vars: []any{kept, word, end, shown}})
	}
	return clause.And(each...)
}

// AccountsNamed lists some accounts whose shown names have words that begin so.
func (r Reader) AccountsNamed(words []string, limit int) ([]*Player, error) {
	return find.All[*Player](r.orm.Select("players.*").Joins("JOIN people ON people.player_id = players.id").Where("kind = ?", Account).
		Where(hasWords(words, clause.Expr{SQL: "shown"}, clause.Expr{SQL: "FALSE"})).Order("id").Limit(limit))
}

// Enterable lists, by name, some people without an account whom an organiser could add to
// a tournament: those of KnownAmong who are not in it. Any words narrow the list.
func (r Reader) Enterable(playerID string, t *Tournament, words []string, limit int) ([]FoundPerson, error) {
	query := r.orm.Table("people").Joins("JOIN players ON players.id = people.player_id").
		Select("people.*, handle, players.name AS shown_name, kind, ? AS kept", keptBy(playerID)).
		Where("kind = ?", Guest).Where(r.whole("players.created_at")).Where(enterableBy(playerID, t.ClubID)).
		Where("NOT EXISTS (SELECT 1 FROM entries WHERE tournament_id = ? AND entries.player_id = players.id AND state IN ?)",
			t.ID, []EntryState{EntryEntered, EntryDrawn})
	if len(words) > 0 {
		query = query.Where(hasWords(words, clause.Expr{SQL: "shown"}, keptBy(playerID)))
	}
	return find.All[FoundPerson](query.Order("lower(players.name), people.player_id").Limit(limit))
}
