package api_test

import (
	"net/http"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestSwissDraftCanBeEditedBeforeRelease(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := newSwissEvent(site, 7, 3, JSON{"manual_rounds": true})
		e.act("start", nil).OK()
		const byRules = "p01-p04 p05-p02 p03-p06 p07-"
		e.want("draft", seating(e.draft()), byRules)
		e.players["p01"].Post(e.path+"/draft/edits", seat("p04-p01")).Refused(http.StatusForbidden, "not_organiser")
		refusal := e.act("draft/edits", seat("p01-p07")).Refused(http.StatusUnprocessableEntity, "not_seated")
		e.want("who is left over", refusal.Value("players"), "[p04]")

		e.act("draft/edits", seat("p04-p01")).OK()
		e.organiser.Do(http.MethodDelete, e.path+"/draft/edits", nil).OK()
		e.want("draft", seating(e.draft()), byRules)

		e.act("draft/edits", seat("p01-p07 p04-")).OK()
		e.players["p02"].Do(http.MethodPut, e.path+"/entries/p02/byes", JSON{"rounds": []int{1}}).
			Refused(http.StatusUnprocessableEntity, "round_already_paired")
		e.want("matches before the release", e.organiser.Get(e.path+"/matches").OK().Len("items"), 0)
		e.act("release", nil).OK()
		round := e.round(1)
		e.want("round 1", seating(round), "p01-p07 p05-p02 p03-p06 p04-")
		e.want("notes", []string{round[0].Notes["by_hand"], round[1].Notes["color_rule"]}, "[true initial_color]")
		e.act("draft/edits", seat("p04-p01")).Refused(http.StatusConflict, "no_round_due")

		e.play(1)
		e.act("draft/edits", seat("p07-p01 p02-p03 p04-p05 p06-")).Refused(http.StatusUnprocessableEntity, "rematch")
		e.act("draft/edits", seat("p01-p02 p03-p05 p06-p07 p04-")).Refused(http.StatusUnprocessableEntity, "second_bye")
	})
}

func TestSwissRoundIsPublishedOnce(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := newSwissEvent(site, 6, 3, JSON{"manual_rounds": true})
		e.act("start", nil).OK()
		e.act("draft/edits", seat("p04-p01")).OK()
		var releases sync.WaitGroup
		for range 4 {
			releases.Go(func() { e.act("release", nil) })
		}
		releases.Wait()
		site.Settle()
		e.want("matches", e.organiser.Get(e.path+"/matches").OK().Len("items"), 3)
	})
}

func TestSwissAmendsOnlyBoardsNotBegun(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := newSwissEvent(site, 7, 3, nil)
		e.act("start", nil).OK()
		before := e.round(1) // p01-p04 p05-p02 p03-p06 p07-
		e.players.Play(site.Game(site.Match(before[0].MatchID).Games[0]), "22-18")
		e.act("amend", seat("p04-p01")).Refused(http.StatusConflict, "board_begun")

		e.enter("p08")
		free := apptest.As[events.Round](e.organiser.Get(e.path + "/amendable").OK())
		e.want("amendable", []string{seating(free.Pairings), free.Resting[0].Name}, "[p05-p02 p03-p06 p07- p08]")
		e.act("pause", nil).OK()
		e.act("amend", seat("p03-p06 p05-p08 p07-p02")).OK()
		after := e.round(1)
		e.want("round 1", seating(after), "p01-p04 p05-p08 p03-p06 p07-p02")
		e.want("the match that was only repeated", after[2].MatchID, before[2].MatchID)
		e.want("old and new match", []any{site.Match(before[1].MatchID).Status, after[1].Status}, "[cancelled paused]")
		e.want("points of the former bye", e.pointsOf("p07"), 0)
		e.act("resume", nil).OK()
		e.play(1)
		e.want("boards of round 2", len(e.round(2)), 4)
	})
}

func TestSwissDeadEndWaitsForTheOrganiser(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := newSwissEvent(site, 2, 3, JSON{"max_entrants": 2})
		e.want("warnings at creation", e.read("estimate.warnings"), "[too_many_rounds]")
		e.act("start", nil).OK()
		e.play(1)
		e.want("state", []any{e.read("status"), e.read("attention")}, "[active dead_end]")
		e.want("notice", e.organiser.Get("/me/agenda").OK().Value("notices.0.code"), "tournament_dead_end")

		e.act("draft/edits", seat("p02-p01")).OK()
		e.act("release", nil).OK()
		e.want("breach", e.round(2)[0].Notes["breach"], "rematch")
		e.play(2)
		e.want("attention", e.read("attention"), "dead_end")
		e.want("status", e.act("finish", nil).OK().String("status"), "finished")
	})
}
