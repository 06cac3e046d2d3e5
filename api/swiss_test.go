package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament/trf"
)

func TestSwissOf33RunsToItsEndWithAWithdrawalAndALateEntry(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := newSwissEvent(site, 33, 6, nil)
		e.act("start", nil).OK()
		met, seats := map[[2]string]bool{}, map[string]int{}
		for round := 1; round <= 6; round++ {
			switch round {
			case 2:
				e.enter("p34")
			case 4:
				e.players["p07"].Post(e.path+"/leave", nil).OK()
			}
			for _, p := range e.round(round) {
				pair := [2]string{p.First.Username}
				if p.Second != nil {
					pair = [2]string{max(pair[0], p.Second.Username), min(pair[0], p.Second.Username)}
				}
				if met[pair] {
					t.Fatalf("round %d repeats %v", round, pair)
				}
				met[pair] = true
				seats[pair[0]]++
				seats[pair[1]]++
			}
			e.want("status", e.read("status"), "active")
			e.play(round)
		}
		e.want("status", e.read("status"), "finished")
		e.want("rounds of p01, p07 and p34", []int{seats["p01"], seats["p07"], seats["p34"]}, []int{6, 4, 4})
		rows := e.standings()
		e.want("standings", []any{len(rows), rows[0].Player, rows[0].Points}, []any{34, "p01", 12})

		file, err := trf.Read(strings.NewReader(string(site.Stranger().Get(e.path + "/export.trf").OK().Body)))
		e.want("error", err, nil)
		for _, p := range file.Event.Players {
			e.want("points of "+p.Name+" in the TRF file", file.Event.Score(p, 6), e.pointsOf(p.Name))
		}
	})
}

func TestSwissScoresMatchesNotGames(t *testing.T) {
	e := newSwissEvent(apptest.New(t), 3, 2, JSON{"rules": JSON{"wins": 2}})
	e.act("start", nil).OK()
	e.want("games of a bye", len(e.site.Match(e.round(1)[1].MatchID).Games), 0)
	e.play(1)
	board := e.round(1)[0]
	e.want("games won, points, points of the bye", []any{board.FirstGames, e.pointsOf("p01"), e.pointsOf("p03")}, []int{2, 2, 2})
	e.want("round 2", seating(e.round(2)), "p03-p01 p02-")
	e.want("explanation", e.round(2)[0].Notes, "map[color_rule:both_preferences first_score:2 second_due:second second_score:2]")

	m := e.site.Match(e.round(2)[0].MatchID)
	game := e.site.Game(m.Games[0])
	e.want("who moves first in game 1", e.players.Mover(game).Username, "p03")
}

func TestSwissRequestedByes(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := newSwissEvent(site, 8, 3, nil)
		ask := func(who *apptest.Client, username string, rounds ...int) *apptest.Response {
			return who.Do(http.MethodPut, e.path+"/entries/"+username+"/byes", JSON{"rounds": append([]int{}, rounds...)})
		}
		e.want("byes", apptest.As[swissdesk.Byes](ask(e.players["p01"], "p01", 2, 1).OK()).Rounds, "[{1 1} {2 0}]")
		e.want("byes", apptest.As[swissdesk.Byes](ask(e.organiser, "p02", 3).OK()).Rounds, "[{3 0}]")
		ask(e.players["p01"], "p02", 1).Refused(http.StatusForbidden, "not_organiser")
		ask(site.Stranger(), "p02", 1).Want(http.StatusUnauthorized)
		ask(e.players["p01"], "p01", 4).Refused(http.StatusUnprocessableEntity, "out_of_range")

		e.act("start", nil).OK()
		e.want("round 1", seating(e.round(1)), "p02-p05 p06-p03 p04-p07 p08- p01?")
		e.want("points while the round is played", e.pointsOf("p01"), 0)
		ask(e.players["p03"], "p03", 1).Refused(http.StatusUnprocessableEntity, "round_already_paired")
		e.want("the second bye", apptest.As[swissdesk.Byes](site.Stranger().Get(e.path+"/entries/p01/byes").OK()), "{2 [{2 0}]}")
		ask(e.players["p01"], "p01").OK()
		e.play(1)
		e.want("points once it has ended", e.pointsOf("p01"), 1)
		e.want("anyone sits out round 2", strings.Contains(seating(e.round(2)), "?"), false)
	})
}

func TestSwissLeavingAndRejoiningEarnsNothing(t *testing.T) {
	e := newSwissEvent(apptest.New(t), 8, 3, nil)
	e.act("start", nil).OK()
	e.players["p01"].Post(e.path+"/leave", nil).OK()
	e.play(1)
	e.players["p01"].Post(e.path+"/entries", nil).Want(http.StatusCreated)
	e.play(2)
	e.want("points", e.pointsOf("p01"), 0)
	e.want("paired in round 3", strings.Contains(seating(e.round(3)), "p01"), true)
}

func TestSwissLatecomerIsNumberedByRating(t *testing.T) {
	e := newSwissEvent(apptest.New(t), 0, 3, JSON{"over_the_board": true})
	add := func(name string, rating int) {
		e.act("entrants", JSON{"name": name, "rating": rating}).Want(http.StatusCreated)
	}
	add("A", 2000)
	add("C", 1800)
	e.act("start", nil).OK()
	add("B", 1900)
	add("D", 0)
	seeds := map[string]int{}
	for _, entry := range apptest.As[struct{ Items []events.Entry }](e.organiser.Get(e.path + "/entries").OK()).Items {
		seeds[entry.Participant.Name] = entry.Seed
	}
	e.want("seeds", seeds, "map[A:1 B:2 C:3 D:4]")
}

func TestSwissForbiddenPairs(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := newSwissEvent(site, 4, 2, JSON{"manual_rounds": true})
		pairs := e.path + "/forbidden-pairs"
		for range 2 {
			e.organiser.Do(http.MethodPut, pairs+"/p03/p01", JSON{"reason": "Same club"}).Want(http.StatusNoContent)
		}
		e.players["p01"].Do(http.MethodDelete, pairs+"/p01/p03", nil).Refused(http.StatusForbidden, "not_organiser")
		e.organiser.Do(http.MethodPut, pairs+"/p01/p01", nil).Refused(http.StatusUnprocessableEntity, "entrant_named_twice")
		e.organiser.Do(http.MethodPut, pairs+"/p01/nobody", nil).Refused(http.StatusUnprocessableEntity, "unknown_entrant")
		e.organiser.Do(http.MethodPut, e.path, e.read("plan")).OK()
		e.want("pairs after the plan was saved", site.Stranger().Get(pairs).OK().Len("items"), 1)

		e.act("start", nil).OK()
		e.want("draft", seating(e.draft()), "p01-p04 p03-p02")
		e.organiser.Do(http.MethodDelete, pairs+"/p01/p03", nil).Want(http.StatusNoContent)
		e.want("draft", seating(e.draft()), "p01-p03 p04-p02")
	})
}

func TestSwissCorrectionChangesOnlyScoresAndLaterPairings(t *testing.T) {
	e := newSwissEvent(apptest.New(t), 8, 3, nil)
	e.act("start", nil).OK()
	e.play(1)
	published := e.round(2)
	e.act("matches/"+e.round(1)[0].MatchID+"/result", JSON{"outcome": "second", "second_games": 1}).OK()
	e.want("round 2", []any{seating(e.round(2)), e.round(2)[0].MatchID}, []any{seating(published), published[0].MatchID})
	e.want("points", []any{e.pointsOf("p01"), e.pointsOf("p05")}, []int{0, 2})
}

func TestSwissRoutesRefuseOtherFormats(t *testing.T) {
	e := newSwissEvent(apptest.New(t), 2, 0, JSON{"format": "round_robin"})
	e.act("start", nil).OK()
	for _, answer := range []*apptest.Response{
		e.organiser.Get(e.path + "/export.trf"),
		e.organiser.Get(e.path + "/forbidden-pairs"),
		e.organiser.Do(http.MethodPut, e.path+"/entries/p01/byes", JSON{"rounds": []int{1}}),
		e.act("amend", seat("p02-p01")),
	} {
		answer.Refused(http.StatusConflict, "swiss_only")
	}
	e.organiser.Post("/tournaments", JSON{"name": "Test", "format": "swiss"}).Refused(http.StatusUnprocessableEntity, "bad_setting")
}
