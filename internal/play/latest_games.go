package play

import "context"

// LatestGames returns the last game of each of some matches that has one, by the match's id.
func (s *Service) LatestGames(ctx context.Context, matchIDs []string) (map[string]GameSummary, error) {
	r := s.DB.Read(ctx)
	matches, err := r.Matches(matchIDs)
	if err != nil {
		return nil, err
	}
	var gameIDs []string
	for _, m := range matches {
		if len(m.Games) > 0 {
			gameIDs = append(gameIDs, m.Games[len(m.Games)-1].ID)
		}
	}
	games, err := r.Games(gameIDs)
	if err != nil {
		return nil, err
	}
	summaries, err := s.Summaries(r, games)
	latest := make(map[string]GameSummary, len(summaries))
	for _, game := range summaries {
		latest[game.MatchID] = game
	}
	return latest, err
}
