package storage

import (
	"database/sql"
	"fmt"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// nobody holds the former names of all deleted accounts. They stay reserved,
// and nothing ties one to its games.
const nobody = "deleted"

// personalData removes, by table, what a player wrote or what describes them. Their games and results stay.
var personalData = map[string]string{
	"sessions":      "DELETE FROM sessions WHERE player_id = @id",
	"emails":        "DELETE FROM emails WHERE player_id = @id",
	"links":         "DELETE FROM links WHERE player_id = @id",
	"sightings":     "DELETE FROM sightings WHERE player_id = @id",
	"notices":       "DELETE FROM notices WHERE player_id = @id",
	"blocks":        "DELETE FROM blocks WHERE player_id = @id OR blocked_id = @id",
	"chat_messages": "DELETE FROM chat_messages WHERE author_id = @id",
	"chat_mutes":    "DELETE FROM chat_mutes WHERE player_id = @id",
	"reports":       "DELETE FROM reports WHERE reporter_id = @id OR subject_id = @id",
	"admin_acts":    "UPDATE admin_acts SET text = '' WHERE player_id = @id AND text <> ''",
	"desk_acts":     "UPDATE desk_acts SET text = '' WHERE player_id = @id AND text <> ''",
}

// ErasePersonalData removes what some tables keep about a player under their id.
func (tx *Tx) ErasePersonalData(playerID string, tables ...string) error {
	for _, table := range tables {
		statement, known := personalData[table]
		if !known {
			return fmt.Errorf("no personal data is listed for the table %s", table)
		}
		if err := pieces.ExecMany(tx.orm, statement, sql.Named("id", playerID)); err != nil {
			return err
		}
	}
	return nil
}

// DisownHandles cuts the tie between a player and every name they have had.
func (tx *Tx) DisownHandles(playerID string) error {
	if err := tx.insertMissing(&Player{ID: nobody, Handle: nobody, Kind: Deleted, CreatedAt: tx.Now.Wall}); err != nil {
		return err
	}
	return tx.orm.Exec("UPDATE handles SET player_id = ? WHERE player_id = ?", nobody, playerID).Error
}

// OpenChallengeMatchesOf lists the ids of a player's unfinished matches outside tournaments.
func (r Reader) OpenChallengeMatchesOf(playerID string) ([]string, error) {
	return find.All[string](r.orm.Table("matches").Select("id").Order("id").
		Where("(first_id = ? OR second_id = ?) AND tournament_id = '' AND status NOT IN ?",
			playerID, playerID, []Status{Finished, Cancelled}))
}

// ChatMessagesBy lists a page of what a player has written, newest first.
func (r Reader) ChatMessagesBy(playerID string, w paging.Window) ([]ChatMessage, error) {
	return find.All[ChatMessage](find.NewestFirst(r.orm.Where("author_id = ?", playerID), w))
}

// ReportsBy lists a page of the reports that a player has filed, newest first.
func (r Reader) ReportsBy(playerID string, w paging.Window) ([]Report, error) {
	return find.All[Report](find.NewestFirst(r.orm.Where("reporter_id = ?", playerID), w))
}

// Participation is a player's part in a tournament, as an entrant, a captain or an organiser.
type Participation struct {
	ID, Name  string
	Organiser bool
	// State is "captain" for that of a team, and empty for an organiser who did not enter.
	State EntryState
	Club  string
	// Plan is the tournament's, as JSON.
	Plan      string
	CreatedAt instant.Wall
}

// Participations lists a page of a player's tournaments, newest first.
func (r Reader) Participations(playerID string, w paging.Window) ([]Participation, error) {
	const captain = "id IN (SELECT tournament_id FROM entries WHERE captain_id <> '' AND captain_id = ?)"
	return find.All[Participation](find.NewestFirst(r.orm.Table("tournaments").
		Select(`id, name, plan, created_at, organisers.player_id IS NOT NULL AS organiser,
			CASE WHEN `+captain+` THEN 'captain' ELSE coalesce(state, '') END AS state, coalesce(club, '') AS club`, playerID).
		Joins("LEFT JOIN entries ON entries.tournament_id = id AND entries.player_id = ?", playerID).
		Joins("LEFT JOIN organisers ON organisers.tournament_id = id AND organisers.player_id = ?", playerID).
		Where("entries.player_id IS NOT NULL OR organisers.player_id IS NOT NULL OR "+captain, playerID), w))
}

// AnnouncementsBy lists a page of what an organiser has announced, newest first.
func (r Reader) AnnouncementsBy(playerID string, w paging.Window) ([]DeskAct, error) {
	return find.All[DeskAct](find.NewestFirst(r.orm.Where("author_id = ? AND act = 'announced'", playerID), w))
}

// DeskActsBy lists a page of an organiser's other acts, newest first.
func (r Reader) DeskActsBy(playerID string, w paging.Window) ([]DeskAct, error) {
	return find.All[DeskAct](find.NewestFirst(r.orm.Where("author_id = ? AND act <> 'announced'", playerID), w))
}

// NoticesOf lists a page of a player's notices, newest first.
func (r Reader) NoticesOf(playerID string, w paging.Window) ([]Notice, error) {
	return find.All[Notice](find.NewestFirst(r.orm.Where("player_id = ?", playerID), w))
}
