package web

import (
	"cmp"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/tournament/match"
)

var showDeskMatch = atDesk("match", func(v *visit, e eventPage) error {
	page, err := v.readDeskMatch(e)
	if err != nil {
		return err
	}
	return v.render("desk_match", page)
})

func init() {
	addRoutes(func(r router) {
		const path = "/tournaments/:id/desk/matches/:match"
		r.get(path, showDeskMatch)
		r.post(path+"/adjudicate", boardAct("desk.done.adjudicated", adjudicateGame))
		r.post(path+"/time", boardAct("desk.done.time_added", addClockTime))
		r.post(path+"/extend", boardAct("desk.done.extended", extendDeadline))
		r.post(path+"/cap", boardAct("desk.done.saved", capMatch))
		r.post(path+"/pause", boardAct("desk.done.saved", func(v *visit, id, matchID string) error {
			return v.app.Events.PauseMatch(v.ctx, v.viewer, id, matchID, v.form.text("reason"))
		}))
		r.post(path+"/resume", boardAct("desk.done.saved", func(v *visit, id, matchID string) error {
			return v.app.Events.ResumeMatch(v.ctx, v.viewer, id, matchID, v.form.text("reason"))
		}))
		r.post(path+"/sheets", boardAct("desk.done.sheet", addScoreSheet))
	})
}

type deskMatchPage struct {
	eventPage
	Pairing events.Pairing
	Match   *play.Match
	Games   []play.GameSummary
	Scoring events.Scoring
	// MayClear is whether the result can be taken back.
	MayClear bool
	// Current is the game being played, if one is.
	Current *eventBoard
}

// Here is the page's own address, under which its forms post.
func (p deskMatchPage) Here() string { return deskMatchPath(p.ID, p.Pairing.MatchID) }

// SheetOutcome is what a score sheet must say, if the result is that of one game.
func (p deskMatchPage) SheetOutcome() string {
	if r := p.Pairing; r.Forfeit || r.FirstGames+r.SecondGames+r.DrawnGames != 1 {
		return ""
	}
	return string(p.Pairing.Outcome)
}

// MayCap is whether the match's cap on games can still change.
func (p deskMatchPage) MayCap() bool {
	counted := p.Plan.CountGames && !p.Pairing.Stage.NeedsWinner()
	inDeciders := p.Match.Rules.MaxGames > 0 && len(p.Match.Games) > p.Match.Rules.MaxGames
	return !counted && !inDeciders
}

func deskMatchPath(id, matchID string) string { return eventPath(id) + "/desk/matches/" + matchID }

// deskPairing finds the match that the address names, which must be the tournament's own.
func (v *visit) deskPairing(e eventPage) (events.Pairing, error) {
	fixture, err := v.app.Events.Fixture(v.ctx, v.Param("match"))
	if err == nil && fixture.Tournament.ID != e.ID {
		err = fault.NotFound("match")
	}
	return fixture.Pairing, err
}

func (v *visit) readDeskMatch(e eventPage) (page deskMatchPage, err error) {
	page.eventPage = e
	if page.Pairing, err = v.deskPairing(e); err != nil {
		return page, err
	}
	if page.Match, err = v.app.Play.Match(v.ctx, page.Pairing.MatchID); err != nil {
		return page, err
	}
	if page.Scoring, err = v.app.Events.Scoring(v.ctx, page.Match.ID); err != nil {
		return page, err
	}
	if page.Pairing.Outcome != "" {
		_, err := v.app.Events.PreviewResult(v.ctx, v.viewer, e.ID, page.Match.ID, events.ResultInput{Outcome: events.NotPlayed})
		page.MayClear = err == nil
	}
	games, err := v.app.Play.MatchGames(v.ctx, page.Match.ID, paging.Request{Limit: paging.MaxLimit})
	page.Games = games.Items
	for _, game := range page.Games {
		if !game.Status.Over() {
			page.Current = new(eventBoardOf(game, page.Pairing))
		}
	}
	return page, err
}

// boardAct runs an organiser's act on one match, and returns to its page at the desk.
func boardAct(notice string, act func(v *visit, id, matchID string) error) handler {
	return signedIn(func(v *visit) error {
		if err := act(v, v.Param("id"), v.Param("match")); err != nil {
			return v.refuse(err, showDeskMatch)
		}
		return v.done(deskMatchPath(v.Param("id"), v.Param("match")), notice)
	})
}

func adjudicateGame(v *visit, id, matchID string) error {
	outcome := match.Outcome(v.form.text("outcome"))
	return v.app.Events.Adjudicate(v.ctx, v.viewer, id, matchID, v.form.text("game_id"), outcome, v.form.text("reason"))
}

func addClockTime(v *visit, id, matchID string) error {
	seconds := v.form.number("seconds", 0)
	if v.form.err != nil {
		return v.form.err
	}
	return v.app.Events.AddTime(v.ctx, v.viewer, id, matchID, v.form.text("game_id"), v.form.text("player"), seconds, v.form.text("reason"))
}

// extendDeadline takes days in a league, and otherwise minutes.
func extendDeadline(v *visit, id, matchID string) error {
	const mostMinutes, mostDays = 24 * 60, 90
	field, unit, most := "minutes", time.Minute, mostMinutes
	if v.form.values.Has("days") {
		field, unit, most = "days", 24*time.Hour, mostDays
	}
	count := v.form.number(field, 0)
	if err := cmp.Or(v.form.err, fault.CheckRange(field, count, 1, most)); err != nil {
		return err
	}
	return v.app.Events.Extend(v.ctx, v.viewer, id, matchID, count*int(unit.Seconds()), v.form.text("reason"))
}

func capMatch(v *visit, id, matchID string) error {
	games := v.form.number("max_games", 0)
	if v.form.err != nil {
		return v.form.err
	}
	return v.app.Events.SetCap(v.ctx, v.viewer, id, matchID, games, v.form.text("reason"))
}

func addScoreSheet(v *visit, id, matchID string) error {
	sheet := events.ScoreSheet{
		Number: v.form.number("number", 0), Starter: match.Outcome(v.form.text("starter")),
		Outcome: match.Outcome(v.form.text("outcome")), Moves: v.form.text("moves"),
	}
	if sheet.Outcome == "" {
		v.form.reject(fault.Invalid("outcome", "game_result_missing"))
	}
	if v.form.err != nil {
		return v.form.err
	}
	_, err := v.app.Events.AddScoreSheet(v.ctx, v.viewer, id, matchID, sheet)
	return err
}
