package storage

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// A GameList reads up to limit games with ids after the given one, oldest first.
type GameList func(after string, limit int) ([]*Game, error)

// MatchGameList lists a match's games.
func (r Reader) MatchGameList(matchID string) GameList { return r.gameList("match_id = ?", matchID) }

// TournamentGameList lists a tournament's games.
func (r Reader) TournamentGameList(tournamentID string) GameList {
	return r.gameList("tournament_id = ? AND tournament_id <> ''", tournamentID)
}

// PlayerGameList lists a player's games that are listed to the viewer.
func (r Reader) PlayerGameList(viewer auth.Actor, playerID string) GameList {
	return func(after string, limit int) ([]*Game, error) {
		var both []*Game
		for _, condition := range []string{"white_id = ?", "black_id = ?"} {
			found, err := r.gameList(condition+" AND ?", playerID, heldBy("games", listedTo(viewer)))(after, limit)
			if err != nil {
				return nil, err
			}
			both = append(both, found...)
		}
		slices.SortFunc(both, func(a, b *Game) int { return strings.Compare(a.ID, b.ID) })
		return both[:min(len(both), limit)], nil
	}
}

func (r Reader) gameList(condition string, values ...any) GameList {
	return func(after string, limit int) ([]*Game, error) {
		return find.All[*Game](r.orm.Where(condition, values...).Where("id > ?", after).Order("id").Limit(limit))
	}
}

// TournamentNames returns the names of the tournaments that exist, by id.
func (r Reader) TournamentNames(ids []string) (map[string]string, error) {
	type named struct{ ID, Name string }
	found, err := find.AllIn[named](r.orm.Table("tournaments").Select("id, name"), "id", ids)
	names := map[string]string{}
	for _, tournament := range found {
		names[tournament.ID] = tournament.Name
	}
	return names, err
}

// MatchRounds returns the rounds of tournament matches, by match id.
func (r Reader) MatchRounds(matchIDs []string) (map[string]int, error) {
	type paired struct {
		MatchID string
		Round   int
	}
	found, err := find.AllIn[paired](r.orm.Table("pairings").Select("match_id, round"), "match_id", matchIDs)
	rounds := map[string]int{}
	for _, pairing := range found {
		rounds[pairing.MatchID] = pairing.Round
	}
	return rounds, err
}
