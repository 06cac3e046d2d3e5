package archivedb

import "github.com/damiera/damiera/internal/storage/internal/find"

// Seat names a player in a match.
type Seat struct{ MatchID, PlayerID string }

// TeamSeat is where a team's player sat.
type TeamSeat struct {
	Team      string
	TeamBoard int
}

// TeamSeats returns those of the matches that are boards of an encounter.
func TeamSeats(r find.Source, matchIDs []string) (map[Seat]TeamSeat, error) {
	type row struct {
		MatchID, PlayerID, Team string
		TeamBoard               int
	}
	found, err := find.AllIn[row](find.In(r).Table("pairings p").Select("p.match_id, p.team_board, e.player_id, t.name AS team").
		Joins("JOIN entries e ON e.tournament_id = p.tournament_id AND e.player_id IN (p.first_id, p.second_id)").
		Joins("JOIN players t ON t.id = e.team_id").Where("p.team_board > 0"), "p.match_id", matchIDs)
	seats := make(map[Seat]TeamSeat, len(found))
	for _, one := range found {
		seats[Seat{one.MatchID, one.PlayerID}] = TeamSeat{one.Team, one.TeamBoard}
	}
	return seats, err
}
