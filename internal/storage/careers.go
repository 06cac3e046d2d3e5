package storage

import (
	"database/sql"

	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// TournamentsEnteredBy lists, in order, the ids of the tournaments in which a participant has any entry.
func (r Reader) TournamentsEnteredBy(playerID string) ([]string, error) {
	return find.All[string](r.orm.Table("entries").Select("tournament_id").Where("player_id = ?", playerID).Order("tournament_id"))
}

// UnfinishedTournamentsOfAny is UnfinishedTournamentsOf for several participants. An id may come twice.
func (r Reader) UnfinishedTournamentsOfAny(playerIDs []string) ([]string, error) {
	return find.AllIn[string](r.orm.Table("entries").Distinct("tournament_id").Joins("JOIN tournaments ON id = tournament_id").
		Where("status IN ?", []Status{Pending, Active, Paused}), "player_id", playerIDs)
}

// TournamentsOfKeeper lists the tournaments of a record's club or keeper, with only their ids and plans.
func (r Reader) TournamentsOfKeeper(record *Person) ([]Tournament, error) {
	return find.All[Tournament](r.orm.Select("id, plan").
		Where("club_id <> '' AND club_id = ? OR id IN (SELECT tournament_id FROM organisers WHERE player_id = ?)", record.ClubID, record.KeeperID))
}

// WrittenDeskActs lists the lines of some tournaments' logs that have free text.
func (r Reader) WrittenDeskActs(tournamentIDs []string) ([]DeskAct, error) {
	return find.AllIn[DeskAct](r.orm.Where("text <> ''"), "tournament_id", tournamentIDs)
}

// NoticesLinking lists everyone's notices that have one of some links.
func (r Reader) NoticesLinking(links []string) ([]Notice, error) {
	return find.AllIn[Notice](r.orm, "link", links)
}

// ReassignDeskActs makes the lines of logs about one participant be about another.
func (tx *Tx) ReassignDeskActs(fromID, intoID string) error {
	return pieces.ExecMany(tx.orm, "UPDATE desk_acts SET player_id = @into WHERE player_id = @from", sql.Named("into", intoID), sql.Named("from", fromID))
}

// ReassignPlay gives one participant's matches and games to another, or to the same, and raises their versions.
func (tx *Tx) ReassignPlay(fromID, intoID string) error {
	for _, seat := range [][2]string{{"matches", "first_id"}, {"matches", "second_id"}, {"games", "white_id"}, {"games", "black_id"}} {
		ids, err := find.All[string](tx.Unaffected().orm.Table(seat[0]).Select("id").Where(seat[1]+" = ?", fromID))
		if err != nil {
			return err
		}
		if err := pieces.ExecIn(tx.orm, "UPDATE "+seat[0]+" SET "+seat[1]+" = ?, version = version + 1 WHERE id IN ?", ids, intoID); err != nil {
			return err
		}
	}
	return nil
}

// GamesOfPeople lists the ids of the finished games, with moves, of those among some participants who are not accounts.
func (r Reader) GamesOfPeople(playerIDs []string) (gameIDs []string, err error) {
	for _, seat := range []string{"white_id", "black_id"} {
		found, err := find.AllIn[string](r.orm.Table("games").Select("games.id").Joins("JOIN players ON players.id = "+seat).
			Where("kind <> ? AND status = ? AND ply > 0", Account, Finished), seat, playerIDs)
		if err != nil {
			return nil, err
		}
		gameIDs = append(gameIDs, found...)
	}
	return gameIDs, nil
}

// CountCareer counts a participant's tournaments and matches.
func (r Reader) CountCareer(playerID string) (tournaments, matches int, err error) {
	if tournaments, err = find.Count(r.orm.Table("entries").Where("player_id = ? AND state <> ?", playerID, EntryLeft)); err != nil {
		return 0, 0, err
	}
	matches, err = find.Count(r.orm.Table("matches").Where("(first_id = ? OR second_id = ?) AND status <> ?", playerID, playerID, Cancelled))
	return tournaments, matches, err
}

// SharedTournament finds the id and name of one in which two participants both have entries in other states than those given, or nil.
func (r Reader) SharedTournament(firstID, secondID string, except []EntryState) (*Tournament, error) {
	const entered = "id IN (SELECT tournament_id FROM entries WHERE player_id = ? AND state NOT IN ?)"
	return find.Maybe[Tournament](r.orm.Select("id, name").Where(entered, firstID, except).Where(entered, secondID, except).Order("id"))
}
