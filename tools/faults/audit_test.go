package faults

import (
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
	"github.com/damiera/damiera/tournament/rating"
)

const everything = 1 << 20

func must[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// auditPlay checks the online events against the acknowledged moves and against themselves. It returns the number of games.
func auditPlay(t *testing.T, r storage.Reader, book *ledger, eventIDs []string, count tally) int {
	all := paging.Window{Size: everything}
	games, matches := map[string]*storage.Game{}, map[string]*storage.Match{}
	people := must[[]*storage.Player](t)(r.AccountsByPrefix("test-", all))
	for _, person := range people {
		for _, game := range must[[]*storage.Game](t)(r.GamesOf(auth.Actor{}, person.ID, all)) {
			games[game.ID] = game
		}
		for _, m := range must[[]*storage.Match](t)(r.MatchesOf(auth.Actor{}, person.ID, all)) {
			matches[m.ID] = m
		}
	}
	for _, move := range book.moves {
		var stored []string
		if game := games[move.gameID]; game != nil {
			stored = strings.Fields(game.Moves)
		}
		if !count.check("moves", move.fate, move.ply < len(stored) && stored[move.ply] == move.move) {
			t.Errorf("the acknowledged move %+v is not in %v", move, stored)
		}
	}
	for _, m := range matches {
		auditMatch(t, m, games)
	}
	for _, id := range eventIDs {
		auditPairings(t, id, matches)
	}
	auditRatings(t, r, people, games)
	if outages := must[[]storage.Outage](t)(r.Outages()); len(outages) == 0 {
		t.Error("the long outage was not recorded")
	}
	return len(games)
}

// auditMatch replays every game: each must have ended on the board, so not on time or by a no-show.
func auditMatch(t *testing.T, m *storage.Match, games map[string]*storage.Game) {
	wins := map[string]int{}
	for _, entry := range m.Games {
		game := games[entry.ID]
		board := must[*engine.Game](t)(play.Replay(game, m.Rules.DrawRules()))
		outcome := board.Outcome()
		if !outcome.Over() || outcome.Result != game.Result || string(outcome.Reason) != game.Reason || board.Position().FEN() != game.FEN {
			t.Errorf("game %s is stored as %s by %s, and replays as %+v", game.ID, game.Result, game.Reason, outcome)
		}
		if winner, won := outcome.Winner(); won {
			wins[game.PlayerID(winner)]++
		}
	}
	played := m.FirstWins + m.SecondWins + m.Draws
	if m.Status != storage.Finished || m.FirstWins != wins[m.FirstID] || m.SecondWins != wins[m.SecondID] || played != len(m.Games) ||
		m.SecondID != "" && m.Outcome != match.Judge(m.Rules, m.Terms.Terms, m.Games) {
		t.Errorf("match %+v does not follow from its games", m)
	}
}

// auditPairings finds a match that was made twice: one player would have had two at once.
func auditPairings(t *testing.T, eventID string, matches map[string]*storage.Match) {
	byPlayer := map[string][]*storage.Match{}
	for _, m := range matches {
		if m.TournamentID == eventID && m.SecondID != "" {
			byPlayer[m.FirstID], byPlayer[m.SecondID] = append(byPlayer[m.FirstID], m), append(byPlayer[m.SecondID], m)
		}
	}
	if len(byPlayer) != fieldSize {
		t.Errorf("%d players played in event %s", len(byPlayer), eventID)
	}
	for _, own := range byPlayer {
		slices.SortFunc(own, func(a, b *storage.Match) int { return int(a.FinishedAt - b.FinishedAt) })
		for i := 1; i < len(own); i++ {
			// Two processes' readings of the database's clock differ by a little.
			if own[i].CreatedAt < own[i-1].FinishedAt-250 {
				t.Errorf("matches %s and %s of one player overlap", own[i-1].ID, own[i].ID)
			}
		}
	}
}

// auditRatings rates all games afresh, in the order in which they ended.
func auditRatings(t *testing.T, r storage.Reader, people []*storage.Player, games map[string]*storage.Game) {
	var ended []*storage.Game
	for _, game := range games {
		ended = append(ended, game)
	}
	slices.SortFunc(ended, func(a, b *storage.Game) int { return int(a.FinishedAt - b.FinishedAt) })
	ratings, counts := map[string]rating.Rating{}, map[string]int{}
	for _, person := range people {
		ratings[person.ID] = rating.Initial()
	}
	for _, game := range ended {
		white, black := ratings[game.WhiteID], ratings[game.BlackID]
		score := map[engine.Result]float64{engine.WhiteWins: 1, engine.Draw: 0.5}[game.Result]
		ratings[game.WhiteID] = white.Update(rating.Result{Opponent: black, Score: score})
		ratings[game.BlackID] = black.Update(rating.Result{Opponent: white, Score: 1 - score})
		counts[game.WhiteID]++
		counts[game.BlackID]++
	}
	for _, person := range people {
		stored := must[[]storage.Rating](t)(r.RatingsOf(person.ID))
		if len(stored) != 1 || stored[0].Rating != ratings[person.ID] || stored[0].Wins+stored[0].Draws+stored[0].Losses != counts[person.ID] {
			t.Errorf("%s has %+v, and %d games give %+v", person.Handle, stored, counts[person.ID], ratings[person.ID])
		}
	}
}
