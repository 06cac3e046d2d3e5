package api

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/tournament/match"
)

const boardPath = "POST /tournaments/{id}/matches/{match}/"

type (
	boardWithBody[B any] struct {
		ID    string `path:"id"`
		Match string `path:"match"`
		Body  B
	}
	adjudicationRequest struct {
		Outcome match.Outcome `json:"outcome" enum:"first,second,draw" doc:"By position in the match's players."`
		GameID  string        `json:"game_id,omitempty" maxLength:"100" doc:"The game that you mean: 409 if it is not the one in play."`
		events.DeskReason
	}
	addedTimeRequest struct {
		Seconds int    `json:"seconds" doc:"Up to a day."`
		Player  string `json:"player,omitempty" maxLength:"100" doc:"By default, both."`
		GameID  string `json:"game_id,omitempty" maxLength:"100" doc:"The game that you mean: 409 if it is not the one in play."`
		events.DeskReason
	}
	extensionRequest struct {
		Seconds int `json:"seconds" doc:"Up to 90 days."`
		events.DeskReason
	}
	capRequest struct {
		MaxGames int `json:"max_games" doc:"0 lifts the cap."`
		events.DeskReason
	}
)

// fixtureAfter answers an act with its match as it now stands.
func (s *server) fixtureAfter(c *call, matchID string, actErr error) (events.Fixture, error) {
	if actErr != nil {
		return events.Fixture{}, actErr
	}
	return s.Events.Reading.FixtureInPlace(c, matchID)
}

func handleBoardAct[B any](s *server, verb, id, summary string, act func(c *call, id, matchID string, body B) error) {
	handle(s, atDesk(boardPath+verb, id, summary), func(c *call, in *boardWithBody[B]) (events.Fixture, error) {
		return s.fixtureAfter(c, in.Match, act(c, in.ID, in.Match, in.Body))
	})
}

func boardRoutes(s *server) {
	e := s.Events
	handle(s, atDesk(boardPath+"result/preview", "previewResult", "List the matches that a result would reset"),
		func(c *call, in *boardWithBody[desk.ResultInput]) (paging.List[events.Pairing], error) {
			preview, err := e.Desk.PreviewResult(c, c.actor, in.ID, in.Match, in.Body)
			return paging.Whole(preview.Resets), err
		})
	handleBoardAct(s, "result", "setResult", "Type in, correct or take back a result, or forfeit one side or both",
		func(c *call, id, matchID string, in desk.ResultInput) error {
			return e.Desk.SetResult(c, c.actor, id, matchID, in)
		})
	handleBoardAct(s, "adjudicate", "adjudicateGame", "Decide the game in play",
		func(c *call, id, matchID string, in adjudicationRequest) error {
			return e.Desk.Adjudicate(c, c.actor, id, matchID, in.GameID, in.Outcome, in.Reason)
		})
	handleBoardAct(s, "add-time", "addClockTime", "Add time to one clock or both",
		func(c *call, id, matchID string, in addedTimeRequest) error {
			return e.Desk.AddTime(c, c.actor, id, matchID, in.GameID, in.Player, in.Seconds, in.Reason)
		})
	handleBoardAct(s, "extend", "extendMatch", "Extend the time to turn up, or the play-by date",
		func(c *call, id, matchID string, in extensionRequest) error {
			return e.Desk.Extend(c, c.actor, id, matchID, in.Seconds, in.Reason)
		})
	handleBoardAct(s, "cap", "capMatch", "Set a cap on the match's games",
		func(c *call, id, matchID string, in capRequest) error {
			return e.Desk.SetCap(c, c.actor, id, matchID, in.MaxGames, in.Reason)
		})
	handleBoardAct(s, "pause", "pauseMatch", "Stop one board",
		func(c *call, id, matchID string, in *events.DeskReason) error {
			return e.Desk.PauseMatch(c, c.actor, id, matchID, orEmpty(in).Reason)
		})
	handleBoardAct(s, "resume", "resumeMatch", "Resume one board",
		func(c *call, id, matchID string, in *events.DeskReason) error {
			return e.Desk.ResumeMatch(c, c.actor, id, matchID, orEmpty(in).Reason)
		})
	handle(s, creating(atDesk(boardPath+"score-sheets", "addScoreSheet", "Store a game played over the board")),
		func(c *call, in *boardWithBody[desk.ScoreSheet]) (*play.Game, error) {
			gameID, err := e.Desk.AddScoreSheet(c, c.actor, in.ID, in.Match, in.Body)
			if err != nil {
				return nil, err
			}
			return s.Play.Game(c, gameID)
		})
}
