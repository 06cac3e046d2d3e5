package web

import (
	"html/template"
	"slices"
	"strconv"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/tournament"
)

const (
	boardsPerPage = 120
	// roundLinks is how many rounds a page links to; an arena may have thousands.
	roundLinks = 40
)

func init() {
	addRoutes(func(r router) {
		r.get("/tournaments/:id/rounds", inEvent("rounds", eventRound))
		r.get("/tournaments/:id/rounds/:stage/:number", inEvent("rounds", eventRound))
		r.get("/tournaments/:id/boards", inEvent("boards", eventBoards))
	})
	addFuncs(func(v *visit) template.FuncMap { return template.FuncMap{"seatClock": v.seatClock} })
}

type roundPage struct {
	eventPage
	Rounds []events.Round
	Round  events.Round
}

// eventRound shows the round that the address names, or else the current one.
func eventRound(v *visit, e eventPage) error {
	rounds, err := v.app.Events.Rounds(v.ctx, e.ID)
	if err != nil {
		return err
	}
	at := currentRound(rounds)
	if stage := tournament.Stage(v.Param("stage")); stage != "" {
		at = slices.IndexFunc(rounds, func(r events.Round) bool {
			return r.Stage == stage && strconv.Itoa(r.Number) == v.Param("number")
		})
		if at < 0 {
			return fault.NotFound("round")
		}
	}
	page := roundPage{eventPage: e}
	if at >= 0 {
		first := max(0, min(at-roundLinks/2, len(rounds)-roundLinks))
		page.Rounds, _ = cutList(rounds[first:], roundLinks)
		if page.Round, err = v.app.Events.Round(v.ctx, e.ID, rounds[at].Stage, rounds[at].Number); err != nil {
			return err
		}
	}
	return v.render("event_round", page)
}

// currentRound is the index of the first round in play, or else of the last one
// played, or else of the first to come. It is -1 without rounds.
func currentRound(rounds []events.Round) int {
	current := min(0, len(rounds)-1)
	for i, round := range rounds {
		switch {
		case inPlay(round):
			return i
		case round.Published && round.Stage != tournament.StageThirdPlace:
			current = i
		}
	}
	return current
}

func inPlay(round events.Round) bool { return round.Published && round.Open > 0 }

// isFinale reports whether a round is a knockout's final or its match for third place, which go together.
func isFinale(round events.Round) bool {
	return round.Stage == tournament.StageThirdPlace || round.Stage == tournament.StageKnockout && round.ToFinal == 0
}

// currentPairings are the matches being played, among the finished ones of
// their rounds so that no line moves when a result comes in.
func (v *visit) currentPairings(e eventPage) ([]events.Pairing, error) {
	if e.League || e.is(tournament.Arena) {
		return v.app.Events.Boards(v.ctx, e.ID)
	}
	rounds, err := v.app.Events.Rounds(v.ctx, e.ID)
	if err != nil {
		return nil, err
	}
	var pairings []events.Pairing
	current := currentRound(rounds)
	for i, round := range rounds {
		if round.Published && (inPlay(round) || i == current || isFinale(round) && isFinale(rounds[current])) {
			if round, err = v.app.Events.Round(v.ctx, e.ID, round.Stage, round.Number); err != nil {
				return nil, err
			}
			pairings = append(pairings, round.Pairings...)
		}
	}
	return pairings, nil
}

// eventBoard is a game in progress, with the score of its match.
type eventBoard struct {
	Game                   play.GameSummary
	Pairing                events.Pairing
	WhiteGames, BlackGames int
}

func eventBoardOf(game play.GameSummary, p events.Pairing) eventBoard {
	if game.WhitePlayer.ID == p.First.ID {
		return eventBoard{game, p, p.FirstGames, p.SecondGames}
	}
	return eventBoard{game, p, p.SecondGames, p.FirstGames}
}

func eventBoards(v *visit, e eventPage) error {
	pairings, err := v.app.Events.Boards(v.ctx, e.ID)
	if err != nil {
		return err
	}
	games, err := v.app.Play.OpenGames(v.ctx, e.ID, paging.Request{Limit: boardsPerPage, Cursor: v.form.text("cursor")})
	if err != nil {
		return err
	}
	gameOf := make(map[string]play.GameSummary, len(games.Items))
	for _, game := range games.Items {
		gameOf[game.MatchID] = game
	}
	// In the order of the pairings, a match keeps its place from one game to the next.
	var boards []eventBoard
	for _, p := range pairings {
		if game, playing := gameOf[p.MatchID]; playing {
			boards = append(boards, eventBoardOf(game, p))
		}
	}
	return v.render("event_boards", struct {
		eventPage
		Boards []eventBoard
		Next   *string
	}{e, boards, games.Next})
}

// seatClock is one side's time, which counts down while it runs.
func (v *visit) seatClock(game play.GameSummary, side string) template.HTML {
	clock := game.Clock
	if clock == nil {
		return ""
	}
	left := time.Duration(clock.WhiteMS) * time.Millisecond
	if side == "black" {
		left = time.Duration(clock.BlackMS) * time.Millisecond
	}
	if clock.Running != nil && *clock.Running == side && clock.StartsInMS == 0 {
		return v.timeElement(v.now().Add(left), "countdown")
	}
	return template.HTML(template.HTMLEscapeString(v.timeLeft(left)))
}
