// Package festivaldb stores festivals, their organisers and their sections.
package festivaldb

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Festival holds several tournaments under one page.
type Festival struct {
	ID                string
	Name, Description string
	OwnerID           string
	Version           int64
	CreatedAt         instant.Wall
}

// FestivalOrganiser lets a player run a festival and all its sections.
type FestivalOrganiser struct {
	FestivalID string `gorm:"primaryKey"`
	PlayerID   string `gorm:"primaryKey"`
}

// FestivalSection puts a tournament in a festival, and says which rows of a roster it takes.
type FestivalSection struct {
	TournamentID         string `gorm:"primaryKey"`
	FestivalID           string
	Position             int
	Categories           []string `gorm:"serializer:json;not null"`
	MinRating, MaxRating int
	TakesRest            bool
}

const organisedBy = "id IN (SELECT festival_id FROM festival_organisers WHERE player_id = ?)"

// Find finds a festival.
func Find(r find.Source, id string) (*Festival, error) {
	return find.One[Festival](find.In(r).Where("id = ?", id), "festival")
}

// Lock is Find for a change. It comes before the lock of any section.
func Lock(tx *storage.Tx, id string) (*Festival, error) {
	return find.One[Festival](find.Locking(tx).Where("id = ?", id), "festival")
}

// LockAround locks the festivals that a keeper organises, or of which a person entered a section.
func LockAround(tx *storage.Tx, playerID, keeperID string) ([]*Festival, error) {
	const entered = "id IN (SELECT festival_id FROM festival_sections JOIN entries USING (tournament_id) WHERE player_id = ?)"
	return find.All[*Festival](find.Locking(tx).Where(organisedBy+" OR "+entered, keeperID, playerID).Order("id"))
}

// List lists a page of those that the actor organises, or that have a section listed to them, newest first.
func List(r storage.Reader, actor auth.Actor, w paging.Window) ([]*Festival, error) {
	const shown = "id IN (SELECT festival_id FROM festival_sections JOIN tournaments ON tournaments.id = tournament_id WHERE ?)"
	query := find.In(r).Where("("+organisedBy+" OR "+shown+")", actor.PlayerID, storage.ListedTo(find.Pass{}, actor))
	return find.All[*Festival](find.NewestFirst(query, w))
}

// OwnedBy lists a page of a player's festivals, newest first.
func OwnedBy(r find.Source, playerID string, w paging.Window) ([]*Festival, error) {
	return find.All[*Festival](find.NewestFirst(find.In(r).Where("owner_id = ?", playerID), w))
}

// CountOwnedBy counts a player's festivals.
func CountOwnedBy(r find.Source, playerID string) (int, error) {
	return find.Count(find.In(r).Model(&Festival{}).Where("owner_id = ?", playerID))
}

// Holding returns the festival of which a tournament is a section, or nil.
func Holding(r find.Source, tournamentID string) (*Festival, error) {
	return find.Maybe[Festival](find.In(r).Where("id IN (SELECT festival_id FROM festival_sections WHERE tournament_id = ?)", tournamentID))
}

// Organisers lists a festival's.
func Organisers(r find.Source, id string) ([]*storage.Player, error) {
	return find.All[*storage.Player](find.In(r).Where("id IN (SELECT player_id FROM festival_organisers WHERE festival_id = ?)", id).Order("id"))
}

// OrganisesSection reports whether a player organises the festival that holds a tournament.
func OrganisesSection(r find.Source, playerID, tournamentID string) (bool, error) {
	count, err := find.Count(find.In(r).Table("festival_sections JOIN festival_organisers USING (festival_id)").
		Where("tournament_id = ? AND player_id = ?", tournamentID, playerID))
	return count > 0, err
}

// Sections lists those that are listed to the actor, in order. A festival's organisers see all.
func Sections(r find.Source, actor auth.Actor, id string) ([]*FestivalSection, error) {
	return find.All[*FestivalSection](find.In(r).Where("festival_id = ?", id).
		Where("EXISTS (SELECT 1 FROM tournaments WHERE tournaments.id = tournament_id AND ?)", storage.ListedTo(find.Pass{}, actor)).Order("position"))
}

// EventsToAdd lists the latest of a player's own tournaments that are in no festival.
func EventsToAdd(r find.Source, playerID string, limit int) ([]*storage.Tournament, error) {
	return find.All[*storage.Tournament](find.In(r).Select("id, name").Where("owner_id = ? AND status <> ?", playerID, storage.Cancelled).
		Where("id NOT IN (SELECT tournament_id FROM festival_sections)").Order("id DESC").Limit(limit))
}

// Delete removes a festival, and leaves its tournaments.
func Delete(tx *storage.Tx, row *Festival) error {
	for _, table := range []any{&FestivalSection{}, &FestivalOrganiser{}} {
		if err := find.In(tx).Where("festival_id = ?", row.ID).Delete(table).Error; err != nil {
			return err
		}
	}
	return tx.Delete(row)
}
