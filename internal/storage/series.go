package storage

import (
	"database/sql"
	"maps"
	"slices"

	"gorm.io/gorm"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
	"github.com/damiera/damiera/tournament/season"
)

// Series ranks people over many tournaments.
type Series struct {
	ID                string
	Name, Description string
	// ClubID is the club whose officers keep the series. Without one, its owner does.
	ClubID, OwnerID string
	Rules           season.Rules `gorm:"serializer:json;not null"`
	Version         int64
	CreatedAt       instant.Wall
}

// SeriesEvent puts a tournament in a series.
type SeriesEvent struct {
	SeriesID     string `gorm:"primaryKey"`
	TournamentID string `gorm:"primaryKey"`
	Weight       float64
}

// SeriesFilter narrows a list of series. Zero fields allow anything.
type SeriesFilter struct{ ClubID, OwnerID, KeeperID, TournamentID string }

// Series finds a series.
func (r Reader) Series(id string) (*Series, error) {
	return find.One[Series](r.orm.Where("id = ?", id), "series")
}

// LockSeries is Series for a change. It comes after the lock of a tournament.
func (tx *Tx) LockSeries(id string) (*Series, error) {
	return find.One[Series](tx.locking().Where("id = ?", id), "series")
}

// SeriesList lists a page of series, newest first.
func (r Reader) SeriesList(filter SeriesFilter, w paging.Window) ([]*Series, error) {
	query := r.orm.Where(&Series{ClubID: filter.ClubID, OwnerID: filter.OwnerID})
	if id := filter.KeeperID; id != "" {
		query = query.Where("(club_id = '' AND owner_id = ? OR club_id IN (SELECT club_id FROM memberships WHERE player_id = ? AND role = ?))",
			id, id, Officer)
	}
	if filter.TournamentID != "" {
		query = query.Where("id IN (SELECT series_id FROM series_events WHERE tournament_id = ?)", filter.TournamentID)
	}
	return find.All[*Series](find.NewestFirst(query, w))
}

// CountSeriesOwnedBy counts the series that a player has made.
func (r Reader) CountSeriesOwnedBy(playerID string) (int, error) {
	return find.Count(r.orm.Model(&Series{}).Where("owner_id = ?", playerID))
}

// SeriesEvents lists the links that have the ids that one gives, whoever may see them.
func (r Reader) SeriesEvents(like SeriesEvent) ([]SeriesEvent, error) {
	return find.All[SeriesEvent](like.narrow(r.orm))
}

// DeleteSeriesEvents removes what SeriesEvents would list.
func (tx *Tx) DeleteSeriesEvents(like SeriesEvent) error {
	return like.narrow(tx.orm).Delete(&SeriesEvent{}).Error
}

// narrow spells its conditions so that a large change finds the links that it has written.
func (like SeriesEvent) narrow(query *gorm.DB) *gorm.DB {
	if like.SeriesID != "" {
		query = query.Where("series_id = ?", like.SeriesID)
	}
	if like.TournamentID != "" {
		query = query.Where("tournament_id = ?", like.TournamentID)
	}
	return query
}

// WeightedEvent is a tournament as a series lists it.
type WeightedEvent struct {
	ID, Name   string
	Status     Status
	Visibility Visibility
	Entrants   int
	// HeldAt is when it started, or else is to start, or else was made.
	HeldAt instant.Wall
	Weight float64
}

const heldAt = "CASE WHEN started_at <> 0 THEN started_at WHEN starts_at <> 0 THEN starts_at ELSE created_at END AS held_at"

// EventsOfSeries lists those that are listed to the actor, oldest first.
func (r Reader) EventsOfSeries(actor auth.Actor, seriesID string) ([]WeightedEvent, error) {
	return find.All[WeightedEvent](r.orm.Table("tournaments").Select("id, name, status, visibility, entrants, weight, "+heldAt).
		Joins("JOIN series_events s ON s.tournament_id = tournaments.id AND s.series_id = ?", seriesID).
		Where(listedTo(actor)).Order("held_at, id"))
}

// EventsToAdd lists the latest tournaments that a series lacks, among those of its club and those that a player organises.
func (r Reader) EventsToAdd(playerID string, series *Series, limit int) ([]WeightedEvent, error) {
	query := r.orm.Table("tournaments").Select("id, name, status, "+heldAt).Where("status <> ?", Cancelled).
		Where("id NOT IN (SELECT tournament_id FROM series_events WHERE series_id = ?)", series.ID).
		Where("id IN (SELECT tournament_id FROM organisers WHERE player_id = ? UNION SELECT id FROM tournaments WHERE club_id <> '' AND club_id = ?)",
			playerID, series.ClubID)
	return find.All[WeightedEvent](query.Order("id DESC").Limit(limit))
}

// Placing is how an entrant who took part finished in a tournament.
type Placing struct {
	TournamentID string `gorm:"primaryKey"`
	PlayerID     string `gorm:"primaryKey"`
	Place        int
	Points       float64
	Category     string
}

// PlacingsIn lists those of some tournaments, which are no more than a series holds.
func (r Reader) PlacingsIn(tournamentIDs []string) ([]Placing, error) {
	query := r.orm.Raw("SELECT tournament_id, player_id, place, points, category FROM placings WHERE tournament_id IN ?", tournamentIDs)
	return find.Scan(query, func(rows *sql.Rows, p *Placing) error {
		return rows.Scan(&p.TournamentID, &p.PlayerID, &p.Place, &p.Points, &p.Category)
	})
}

// TeamsPlacedIn lists the teams among those placings.
func (r Reader) TeamsPlacedIn(tournamentIDs []string) ([]Player, error) {
	return find.All[Player](r.orm.Where("kind = ? AND id IN (SELECT player_id FROM placings WHERE tournament_id IN ?)", Team, tournamentIDs))
}

// PlacingsOf lists a page of a player's, in the newest tournament first.
func (r Reader) PlacingsOf(playerID string, w paging.Window) ([]Placing, error) {
	own := r.orm.Model(&Placing{}).Select("*, tournament_id AS id").Where("player_id = ?", playerID)
	return find.All[Placing](find.NewestFirst(r.orm.Table("(?) AS own", own), w))
}

// SetPlacings replaces those of a tournament. It writes only the ones that differ.
func (tx *Tx) SetPlacings(tournamentID string, placings []Placing) error {
	if err := pieces.ExpectRows(tx.orm, "placings", "tournament_id = @id", sql.Named("id", tournamentID)); err != nil {
		return err
	}
	stored, err := tx.Unaffected().PlacingsIn([]string{tournamentID})
	if err != nil {
		return err
	}
	gone := make(map[string]Placing, len(stored))
	for _, placing := range stored {
		gone[placing.PlayerID] = placing
	}
	var changed []Placing
	for _, placing := range placings {
		if gone[placing.PlayerID] != placing {
			changed = append(changed, placing)
		}
		delete(gone, placing.PlayerID)
	}
	err = pieces.ExecIn(tx.orm, "DELETE FROM placings WHERE tournament_id = ? AND player_id IN ?", slices.Collect(maps.Keys(gone)), tournamentID)
	if err != nil || len(changed) == 0 {
		return err
	}
	return tx.Upsert(changed)
}
