package deskpages

import (
	"cmp"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/match"
)

var showDeskMatch = atDesk("match", func(v *ui.Visit, e eventpages.EventPage) error {
	if p := e.Snapshot.ByMatch()[v.Param("match")]; p != nil && e.Snapshot.HasEmptySeat(p) {
		return deskEncounter(v, e, p.EncounterID)
	} else if p != nil && e.Snapshot.IsEncounter(p) {
		return deskEncounter(v, e, p.MatchID)
	}
	page, err := readDeskMatch(v, e)
	if err != nil {
		return err
	}
	return v.Render("desk_match", page)
})

type deskMatchPage struct {
	eventpages.EventPage
	Pairing events.Pairing
	Match   *play.Match
	Games   []play.GameSummary
	Scoring desk.Scoring
	// MayClear is whether the result can be taken back.
	MayClear bool
	// Current is the game being played, if one is.
	Current *eventpages.EventBoard
}

// Here is the page's own address, under which its forms post.
func (p deskMatchPage) Here() string { return deskMatchPath(p.ID, p.Pairing.MatchID) }

// Alone is the match as a list of pairings.
func (p deskMatchPage) Alone() []events.Pairing { return []events.Pairing{p.Pairing} }

// SheetOutcome is what a score sheet must say, if the result is that of one game.
func (p deskMatchPage) SheetOutcome() string {
	if r := p.Pairing; r.Forfeit || r.FirstGames+r.SecondGames+r.DrawnGames != 1 {
		return ""
	}
	return string(p.Pairing.Outcome)
}

// MayCap is whether the match's cap on games can still change.
func (p deskMatchPage) MayCap() bool {
	counted := p.Plan.CountGames && !needsWinner(p.Pairing)
	inDeciders := p.Match.Rules.MaxGames > 0 && len(p.Match.Games) > p.Match.Rules.MaxGames
	return !counted && !inDeciders
}

func deskMatchPath(id, matchID string) string {
	return eventpages.EventPath(id) + "/desk/matches/" + matchID
}

// deskPairing finds the match that the address names, which must be the tournament's own.
func deskPairing(v *ui.Visit) (events.Pairing, error) {
	fixture, err := v.App.Events.Reading.Fixture(v.Ctx, v.Param("match"))
	if err == nil && fixture.Tournament.ID != v.Param("id") {
		err = fault.NotFound("match")
	}
	return fixture.Pairing, err
}

func readDeskMatch(v *ui.Visit, e eventpages.EventPage) (page deskMatchPage, err error) {
	page.EventPage = e
	if page.Pairing, err = deskPairing(v); err != nil {
		return page, err
	}
	if page.Match, err = v.App.Play.Match(v.Ctx, page.Pairing.MatchID); err != nil {
		return page, err
	}
	if page.Scoring, err = v.App.Events.Desk.Scoring(v.Ctx, page.Match.ID); err != nil {
		return page, err
	}
	if page.Pairing.Outcome != "" {
		_, err := v.App.Events.Desk.PreviewResult(v.Ctx, v.Viewer, e.ID, page.Match.ID, desk.ResultInput{Outcome: events.NotPlayed})
		page.MayClear = err == nil
	}
	games, err := v.App.Play.MatchGames(v.Ctx, page.Match.ID, paging.Request{Limit: paging.MaxLimit})
	page.Games = games.Items
	for _, game := range page.Games {
		if !game.Status.Over() {
			page.Current = new(eventpages.EventBoardOf(game, page.Pairing))
		}
	}
	return page, err
}

// boardAct runs an organiser's act on one match, and returns to its page at the desk.
func boardAct(notice string, act func(v *ui.Visit, id, matchID string) error) ui.Handler {
	return ui.SignedIn(func(v *ui.Visit) error {
		if err := act(v, v.Param("id"), v.Param("match")); err != nil {
			return v.Refuse(err, showDeskMatch)
		}
		return v.Done(deskMatchPath(v.Param("id"), v.Param("match")), notice)
	})
}

func adjudicateGame(v *ui.Visit, id, matchID string) error {
	outcome := match.Outcome(v.Form.Text("outcome"))
	return v.App.Events.Desk.Adjudicate(v.Ctx, v.Viewer, id, matchID, v.Form.Text("game_id"), outcome, v.Form.Text("reason"))
}

func addClockTime(v *ui.Visit, id, matchID string) error {
	seconds := v.Form.Number("seconds", 0)
	if v.Form.Err != nil {
		return v.Form.Err
	}
	return v.App.Events.Desk.AddTime(v.Ctx, v.Viewer, id, matchID, v.Form.Text("game_id"), v.Form.Text("player"), seconds, v.Form.Text("reason"))
}

// extendDeadline takes days in a league, and otherwise minutes.
func extendDeadline(v *ui.Visit, id, matchID string) error {
	const mostMinutes, mostDays = 24 * 60, 90
	field, unit, most := "minutes", time.Minute, mostMinutes
	if v.Form.Values.Has("days") {
		field, unit, most = "days", 24*time.Hour, mostDays
	}
	count := v.Form.Number(field, 0)
	if err := cmp.Or(v.Form.Err, fault.CheckRange(field, count, 1, most)); err != nil {
		return err
	}
	return v.App.Events.Desk.Extend(v.Ctx, v.Viewer, id, matchID, count*int(unit.Seconds()), v.Form.Text("reason"))
}

func capMatch(v *ui.Visit, id, matchID string) error {
	games := v.Form.Number("max_games", 0)
	if v.Form.Err != nil {
		return v.Form.Err
	}
	return v.App.Events.Desk.SetCap(v.Ctx, v.Viewer, id, matchID, games, v.Form.Text("reason"))
}

func pauseMatch(v *ui.Visit, id, matchID string) error {
	return v.App.Events.Desk.PauseMatch(v.Ctx, v.Viewer, id, matchID, v.Form.Text("reason"))
}

func resumeMatch(v *ui.Visit, id, matchID string) error {
	return v.App.Events.Desk.ResumeMatch(v.Ctx, v.Viewer, id, matchID, v.Form.Text("reason"))
}

func addScoreSheet(v *ui.Visit, id, matchID string) error {
	sheet := desk.ScoreSheet{
		Number: v.Form.Number("number", 0), Starter: match.Outcome(v.Form.Text("starter")),
		Outcome: match.Outcome(v.Form.Text("outcome")), Moves: v.Form.Text("moves"),
	}
	if sheet.Outcome == "" {
		v.Form.Reject(fault.Invalid("outcome", "game_result_missing"))
	}
	if v.Form.Err != nil {
		return v.Form.Err
	}
	_, err := v.App.Events.Desk.AddScoreSheet(v.Ctx, v.Viewer, id, matchID, sheet)
	return err
}
