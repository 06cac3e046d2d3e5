package play

import (
	"cmp"
	"crypto/rand"
	"math/big"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/openings"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/timer"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

// Create stores new matches and starts game 1 of each, in a number of queries
// that hardly grows with theirs. The caller fills in the players, Rules, Terms
// and any TournamentID. What becomes of a match depends on these:
//
//   - a Status that is over, with its Outcome and Reason: it is stored as it is;
//   - Terms.Held: pending until Begin, and its players need not be known;
//   - no SecondID: a bye, finished at once;
//   - Terms.OverTheBoard: active with no game, until its result is set;
//   - Terms.Scheduled: pending until both players are ready together;
//   - Status Paused: its first game waits for Resume.
func (s *Service) Create(tx *storage.Tx, matches ...*storage.Match) error {
	if len(matches) == 0 {
		return nil
	}
	for _, m := range matches {
		if m.ID == "" {
			m.ID = ids.New()
		}
		m.Version, m.CreatedAt = 1, tx.Now.Wall
	}
	games, err := s.open(tx, matches)
	if err != nil {
		return err
	}
	for _, m := range matches {
		s.announceMatch(tx, m)
	}
	if err := tx.Insert(matches); err != nil {
		return err
	}
	if err := s.tellResults(tx, Recorded, matches...); err != nil {
		return err
	}
	return s.insertGames(tx, games)
}

// Begin releases locked matches that were held, as if they were created now.
func (s *Service) Begin(tx *storage.Tx, matches ...*storage.Match) error {
	for _, m := range matches {
		m.Terms.Held = false
	}
	games, err := s.open(tx, matches)
	if err != nil {
		return err
	}
	for _, m := range matches {
		if err := s.SaveMatch(tx, m); err != nil {
			return err
		}
	}
	return s.insertGames(tx, games)
}

// open gives each match its first status, and returns the games that begin.
func (s *Service) open(tx *storage.Tx, matches []*storage.Match) ([]*storage.Game, error) {
	var playing []*storage.Match
	for _, m := range matches {
		if m.Games == nil {
			m.Games = []match.Game{}
		}
		switch {
		case m.Status.Over():
			m.FinishedAt = tx.Now.Wall
		case m.Terms.Held:
			m.Status = storage.Pending
		case m.SecondID == "":
			m.Status, m.Outcome, m.Reason, m.FinishedAt = storage.Finished, match.First, ByBye, tx.Now.Wall
		case m.Terms.OverTheBoard:
			m.Status = storage.Active
		case m.Terms.Scheduled:
			m.Status = storage.Pending
		default:
			if m.Status != storage.Paused {
				m.Status = storage.Active
			}
			playing = append(playing, m)
		}
	}
	return s.nextGames(tx, playing)
}

// startGames adds the next game to each match. The caller saves the matches.
func (s *Service) startGames(tx *storage.Tx, matches ...*storage.Match) error {
	games, err := s.nextGames(tx, matches)
	if err != nil {
		return err
	}
	return s.insertGames(tx, games)
}

func (s *Service) insertGames(tx *storage.Tx, games []*storage.Game) error {
	if len(games) == 0 {
		return nil
	}
	tx.AfterCommit(func() {
		for _, game := range games {
			s.announce(game, true)
		}
	})
	return tx.Insert(games)
}

func (s *Service) nextGames(tx *storage.Tx, matches []*storage.Match) ([]*storage.Game, error) {
	var playerIDs []string
	for _, m := range matches {
		playerIDs = append(playerIDs, m.FirstID, m.SecondID)
	}
	people, err := tx.Players(playerIDs...)
	if err != nil {
		return nil, err
	}
	ratings := map[engine.Variant]map[string]*storage.Rating{}
	games := make([]*storage.Game, len(matches))
	for i, m := range matches {
		variant := m.Rules.Variant
		if ratings[variant] == nil {
			if ratings[variant], err = tx.Ratings(variant.String(), playerIDs...); err != nil {
				return nil, err
			}
		}
		if games[i], err = newGame(tx, m, match.Next(m.Rules, m.Terms.Terms, m.Games, lot)); err != nil {
			return nil, err
		}
		seat(games[i], m, people, ratings[variant])
		awaitPlayers(games[i], m, tx.Now.Play)
	}
	// The players are about to ask for these games.
	tx.AfterCommit(func() {
		cards := players.CardsOf(people)
		for i, m := range matches {
			if st, err := newState(m, new(*games[i]), cards); err == nil {
				st.era = tx.Era()
				s.cache.put(st)
			}
		}
	})
	return games, nil
}

func lot(n int) int {
	drawn, _ := rand.Int(rand.Reader, big.NewInt(int64(n))) // The system's source does not fail.
	return int(drawn.Int64())
}

// newGame makes the row of a match's next game, and adds it to the match's list.
func newGame(tx *storage.Tx, m *storage.Match, next match.Game) (*storage.Game, error) {
	next.ID = ids.New()
	m.Games = append(m.Games, next)
	g := &storage.Game{
		ID: next.ID, MatchID: m.ID, TournamentID: m.TournamentID, Number: len(m.Games), Stage: next.Stage,
		Variant: m.Rules.Variant.String(), StartFEN: m.Rules.FEN, Opening: next.Opening, Rated: m.Rules.Rated,
		Status: m.Status, MovedAt: tx.Now.Play, Version: 1, CreatedAt: tx.Now.Wall,
		WhiteID: m.PlayerID(next.Starter), BlackID: m.PlayerID(next.Starter.Other()),
	}
	position, err := StartOf(g)
	if err != nil {
		return nil, err
	}
	g.FEN = position.FEN()
	starter := position.Turn()
	if starter == engine.Black {
		g.WhiteID, g.BlackID = g.BlackID, g.WhiteID
	}
	if clock := m.Rules.Clock; clock != nil && !m.Terms.OverTheBoard {
		g.Timer = newTimer(*clock, next.Stage, starter)
	}
	if opening, drawn := openings.ByNumber(m.Rules.Variant, next.Opening); drawn {
		for _, move := range opening.Moves {
			reading := g.Left(position.Turn(), position.Turn(), 0)
			position = position.Play(move)
			record(g, move, position, reading)
		}
	}
	return g, nil
}

func newTimer(clock match.Clock, stage match.Stage, starter engine.Color) timer.Timer {
	if clock.DaysPerMove > 0 {
		return timer.PerMove(time.Duration(clock.DaysPerMove) * 24 * time.Hour)
	}
	first, second := clock.InitialTimes(stage)
	t := timer.Fischer(first, time.Duration(clock.IncrementSeconds)*time.Second)
	t.Add(starter.Opponent(), second-first)
	return t
}

// seat notes the players' ratings, and who need not turn up.
func seat(g *storage.Game, m *storage.Match, people map[string]*storage.Player, ratings map[string]*storage.Rating) {
	for _, c := range []engine.Color{engine.White, engine.Black} {
		playerID := g.PlayerID(c)
		kind := cmp.Or(people[playerID], &storage.Player{}).Kind
		*ready(g, c) = kind == storage.Computer || g.Number == 1 && m.Terms.Scheduled
		if kind == storage.Account {
			showRating(g, c, players.StrengthOf(ratings[playerID]))
		} else {
			g.Rated, m.Rules.Rated = false, false
		}
	}
}
