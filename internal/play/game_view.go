package play

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

// GameSummary is a game as lists show it.
type GameSummary struct {
	ID           string         `json:"id"`
	Variant      string         `json:"variant" enum:"$variants"`
	White        string         `json:"white"`
	Black        string         `json:"black"`
	WhitePlayer  Seat           `json:"white_player"`
	BlackPlayer  Seat           `json:"black_player"`
	Status       storage.Status `json:"status" enum:"pending,active,paused,finished,cancelled"`
	FEN          string         `json:"fen"`
	Ply          int            `json:"ply" doc:"Moves played so far."`
	Turn         string         `json:"turn" enum:"white,black"`
	LastMove     *string        `json:"last_move"`
	Result       *string        `json:"result" enum:"white,black,draw"`
	Reason       *string        `json:"reason" enum:"no_pieces,no_moves,repetition,move_rule,agreement,resignation,timeout,abandonment,forfeit,arbiter"`
	Rated        bool           `json:"rated"`
	MatchID      string         `json:"match_id"`
	TournamentID *string        `json:"tournament_id"`
	Number       int            `json:"number" doc:"Its place in the match, from 1."`
	Stage        match.Stage    `json:"stage" enum:"regular,decider,armageddon"`
	Opening      int            `json:"opening,omitempty" doc:"The number of the drawn opening."`
	Clock        *GameClock     `json:"clock,omitempty" doc:"Absent in an untimed game."`
	MoveBy       *time.Time     `json:"move_by,omitempty" doc:"With days per move, when the time for the next move runs out."`
	Version      int64          `json:"version"`
	CreatedAt    time.Time      `json:"created_at"`
	FinishedAt   *time.Time     `json:"finished_at"`
}

// Seat is one player of a game.
type Seat struct {
	players.Card
	Rating      int  `json:"rating,omitempty" doc:"Before the game."`
	Provisional bool `json:"provisional"`
	RatingGain  *int `json:"rating_gain" doc:"Set once a rated game has finished."`
	Ready       bool `json:"ready" doc:"Whether they have turned up."`
}

// GameClock is the clock at the moment of the answer. Times are in milliseconds.
type GameClock struct {
	InitialMS   int64   `json:"initial_ms"`
	IncrementMS int64   `json:"increment_ms"`
	PerMoveMS   int64   `json:"per_move_ms" doc:"Set for days per move."`
	WhiteMS     int64   `json:"white_ms"`
	BlackMS     int64   `json:"black_ms"`
	Running     *string `json:"running" enum:"white,black" doc:"Whose clock runs, or will after starts_in_ms."`
	StartsInMS  int64   `json:"starts_in_ms"`
	TurnUpMS    *int64  `json:"turn_up_ms" doc:"The time left to turn up for game 1."`
}

// Game is a game in full.
type Game struct {
	GameState
	StartFEN    string   `json:"start_fen"`
	Moves       []string `json:"moves" doc:"With every landing square."`
	Readings    []int64  `json:"readings" doc:"The mover's clock after each move, in ms; empty if untimed."`
	MayTakeBack []string `json:"may_take_back,omitempty" enum:"white,black" doc:"Who could ask for a takeback now."`

	board *engine.Game
}

// GameState is a game as it stands, without the moves that led there.
type GameState struct {
	GameSummary
	LegalMoves    []string   `json:"legal_moves" doc:"Empty unless the game is active."`
	DrawOffer     *string    `json:"draw_offer" enum:"white,black" doc:"Whose offer stands."`
	StopOffer     *string    `json:"stop_offer,omitempty" enum:"white,black" doc:"Whose offer to stop the match level stands."`
	TakebackOffer *string    `json:"takeback_offer,omitempty" enum:"white,black" doc:"Who is asking to take back their last move."`
	Takebacks     int        `json:"takebacks" doc:"How many there have been. Send it with a move."`
	Repetitions   int        `json:"repetitions" doc:"How often this position has occurred."`
	MoveRuleCount int        `json:"move_rule_count" doc:"Plies towards a draw by the move rule: $move_rule_limits."`
	EndingLeft    *int       `json:"ending_left,omitempty" doc:"In an ending that has a limit of its own, the plies left until it is drawn."`
	ClaimableAt   *time.Time `json:"claimable_at" doc:"In an untimed game, the soonest that the waiting player may claim it."`
	Match         *Match     `json:"match" nullable:"false"`
}

func summaryOf(g *storage.Game, white, black players.Card, now instant.Now) GameSummary {
	summary := GameSummary{
		ID: g.ID, Variant: g.Variant, White: white.Username, Black: black.Username,
		WhitePlayer: Seat{Card: white, Rating: g.WhiteRating, Provisional: g.WhiteProvisional, Ready: g.WhiteReady},
		BlackPlayer: Seat{Card: black, Rating: g.BlackRating, Provisional: g.BlackProvisional, Ready: g.BlackReady},
		Status:      g.Status, FEN: g.FEN, Ply: g.Ply, Turn: g.Turn().String(),
		LastMove: optional(g.Moves[strings.LastIndexByte(g.Moves, ' ')+1:]),
		Result:   optional(g.Result), Reason: optional(g.Reason), Rated: g.Rated,
		MatchID: g.MatchID, TournamentID: optional(g.TournamentID), Number: g.Number, Stage: g.Stage,
		Opening: g.Opening, Clock: clockOf(g, now.Play), Version: g.Version,
		CreatedAt: g.CreatedAt.Time(), FinishedAt: g.FinishedAt.Optional(),
	}
	if g.Rated && g.Status == storage.Finished {
		summary.WhitePlayer.RatingGain, summary.BlackPlayer.RatingGain = &g.WhiteRatingGain, &g.BlackRatingGain
	}
	if g.PerMoveMS > 0 && g.Deadline != 0 {
		summary.MoveBy = now.WallAt(g.Deadline).Optional()
	}
	return summary
}

func clockOf(g *storage.Game, now instant.Play) *GameClock {
	if !g.Timed() {
		return nil
	}
	turn := g.Turn()
	clock := &GameClock{
		InitialMS: g.InitialMS, IncrementMS: g.IncrementMS, PerMoveMS: g.PerMoveMS,
		WhiteMS: g.Left(engine.White, turn, now), BlackMS: g.Left(engine.Black, turn, now),
	}
	if g.RunsFrom != 0 {
		clock.Running, clock.StartsInMS = new(turn.String()), max(int64(g.RunsFrom-now), 0)
	} else if g.Deadline != 0 {
		clock.TurnUpMS = new(max(int64(g.Deadline-now), 0))
	}
	return clock
}

// Readings returns the mover's clock after each move of a stored game, in milliseconds.
func Readings(g *storage.Game) []int64 {
	readings := make([]int64, 0, g.Ply)
	for text := range strings.FieldsSeq(g.Readings) {
		ms, _ := strconv.ParseInt(text, 10, 64)
		readings = append(readings, ms)
	}
	return readings
}

func (st *state) withHistory(present *GameState) *Game {
	return &Game{
		GameState: *present, StartFEN: st.board.Start().FEN(), Moves: strings.Fields(st.game.Moves), Readings: Readings(st.game),
		MayTakeBack: mayTakeBack(st.game), board: st.board,
	}
}

func (st *state) view(now instant.Now) *GameState {
	g := st.game
	view := &GameState{
		GameSummary: summaryOf(g, st.white, st.black, now), LegalMoves: []string{}, DrawOffer: optional(g.DrawOffer),
		StopOffer: optional(stopOffer(g)), Repetitions: st.board.Repetitions(), MoveRuleCount: st.board.MoveRuleCount(), Match: st.match,
		TakebackOffer: optional(takebackOffer(g)), Takebacks: g.Takebacks,
	}
	if g.Status == storage.Active {
		view.LegalMoves = moveTexts(st.board.Position().LegalMoves())
		if plies, counting := st.board.EndingLeft(); counting {
			view.EndingLeft = &plies
		}
		if !g.Timed() {
			view.ClaimableAt = now.WallAt(g.MovedAt.Add(ClaimAfter)).Optional()
		}
	}
	return view
}

// Game finds a game.
func (s *Service) Game(ctx context.Context, id string) (*Game, error) {
	st, err := s.current(ctx, id)
	if err != nil {
		return nil, err
	}
	return st.withHistory(st.view(s.DB.Estimate())), nil
}
