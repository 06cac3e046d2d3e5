package teams_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestALeagueInARoom(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, JSON{"boards": 3}, 3, 4)
		apptest.Expect(t, "table before the draw", c.Table(), "1:A=0/0 1:B=0/0 1:C=0/0")
		c.start()
		apptest.Expect(t, "seats", c.seats("BC"), "B1-C1 C2-B2 B3-C3")
		e := c.meeting("BC")
		apptest.Expect(t, "first player of board 2", site.Match(e.Matches[1]).Players[0], c.handles["C2"])
		c.play("BC", "B=")
		apptest.Expect(t, "status with a board to go", c.meeting("BC").Status, "active")
		c.result(e, 3, "B").OK()
		c.play("AB", "AB=")
		c.play("AC", "AAA")
		apptest.Expect(t, "status", c.Status(), "finished")
		apptest.Expect(t, "table", c.Table(), "1:A=3/9 2:B=3/8 3:C=0/1")
		apptest.Expect(t, "best of board 2", c.Read("/board-tables").String("items.1.rows.0.participant.name"), "B2")

		c.result(c.meeting("AB"), 3, "B").OK()
		apptest.Expect(t, "corrected table", c.Table(), "1:B=4/9 2:A=2/8 3:C=0/1")
		apptest.Expect(t, "champion", c.Read("").String("champion.name"), "B")
		c.Organiser.Do(http.MethodDelete, c.Path, nil).Want(http.StatusNoContent)
	})
}

func TestBoardsThatEndAtOnceAdvanceTheEventOnce(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		servers := []*apptest.Site{site, site.Twin()}
		c := newCup(site, JSON{"format": "single_elimination", "boards": 3, "over_the_board": false}, 4, 3).start()
		receiver := apptest.NewReceiver(t)
		c.Desk("/webhooks", JSON{"url": receiver.URL}).Want(http.StatusCreated)
		// Each board is ended on either server, by its loser or by the arbiter.
		endAtOnce := func(meetings ...string) {
			var ending sync.WaitGroup
			start := make(chan struct{})
			for _, teams := range meetings {
				for i, board := range c.meeting(teams).Boards {
					by, body := c.account(fmt.Sprint(teams[1:], i+1)), any(nil)
					path := "/games/" + *site.Match(board.Pairing.MatchID).CurrentGame + "/resign"
					if i == 2 {
						by, path, body = c.Organiser, c.Path+"/matches/"+board.Pairing.MatchID+"/result", JSON{"outcome": "first"}
					}
					ending.Go(func() {
						<-start
						if answer := by.On(servers[i%2]).Post(path, body); answer.Status != http.StatusOK {
							t.Errorf("%s: %s", path, answer.Body)
						}
					})
				}
			}
			close(start)
			ending.Wait()
		}
		endAtOnce("AD", "BC")
		site.Eventually("the final is paired", func() bool { return len(site.Event(c.ID).Pairings) > 2 })
		endAtOnce("AB")
		var heard string
		site.Eventually("the end is announced", func() bool {
			site.Advance(time.Second)
			heard += " " + typesOf(receiver)
			return strings.Contains(heard, "tournament.finished") && strings.Count(heard, "result.recorded") >= 9
		})
		snap := site.Event(c.ID)
		apptest.Expect(t, "encounters and boards ever made", fmt.Sprint(len(snap.Pairings), len(snap.TeamBoards)), "3 9")
		for kind, want := range map[string]int{"result.": 9, "encounter.": 3, "round.": 1, "tournament.": 1} {
			apptest.Expect(t, "messages of "+kind, strings.Count(heard, kind), want)
		}
		apptest.Expect(t, "table", c.Table(), "1:A=4/12 2:B=2/6 3:C=0/0 3:D=0/0")
	}, apptest.FakeTime, apptest.CallsLoopback)
}

func TestALevelKnockoutEncounter(t *testing.T) {
	c := newCup(newSite(t), JSON{"format": "single_elimination"}, 4, 2).start()
	c.play("AD", "DA")
	e := c.meeting("AD")
	apptest.Expect(t, "split boards", fmt.Sprint(e.BoardPoints, " ", e.Outcome, " ", e.DecidedBy), "[2 2] second higher_boards")

	c.play("BC", "==")
	apptest.Expect(t, "drawn boards", c.seats("BC"), "B1-C1 C2-B2 B1-C1")
	e = c.meeting("BC")
	c.result(e, 3, "=").Refused(http.StatusUnprocessableEntity, "needs_winner")
	c.result(e, 3, "C").OK()
	e = c.meeting("BC")
	apptest.Expect(t, "after the deciding match", fmt.Sprint(e.BoardPoints, " ", e.Outcome, " ", e.DecidedBy), "[2 2] second deciding_match")
	c.play("CD", "CC")
	apptest.Expect(t, "champion", c.Read("").String("champion.name"), "C")

	// A correction makes the deciding match needless, and the final wrong.
	apptest.Expect(t, "resets", c.result(e, 2, "B").Refused(http.StatusConflict, "confirm_reset").Len("resets"), 2)
	c.result(e, 2, "B", JSON{"confirm": true}).OK()
	apptest.Expect(t, "corrected boards", c.seats("BC"), "B1-C1 C2-B2")
	c.play("BD", "==")
	c.entrant("D", "withdraw").OK()
	apptest.Expect(t, "champion", c.Read("").String("champion.name"), "B")
}

func TestEmptyBoardsAndAbsentTeamsAreForfeited(t *testing.T) {
	c := newCup(newSite(t), JSON{"cycles": 2}, 1, 2)
	c.addTeam("B", 1).Want(http.StatusCreated)
	e := c.start().meeting("AB")
	apptest.Expect(t, "seats", c.seats("AB"), "A1-B1 B-A2")
	c.result(e, 2, "B").Refused(http.StatusConflict, "board_is_empty")
	whole := "/matches/" + e.ID + "/result"
	c.Desk(whole, JSON{"outcome": "first"}).Refused(http.StatusConflict, "encounter_has_boards")
	c.Desk(whole, JSON{"outcome": "second", "forfeit": true}).OK()
	apptest.Expect(t, "table when A is absent", c.Table(), "1:B=2/2 2:A=0/0")
	c.Desk(whole, JSON{"outcome": "not_played"}).OK()
	c.result(e, 1, "=").OK()
	apptest.Expect(t, "table once A has come", c.Table(), "1:A=2/3 2:B=0/1")
	c.Desk(whole, JSON{"outcome": "second", "forfeit": true}).Refused(http.StatusConflict, "encounter_begun")
}

func TestEachGameOfABoardCanScore(t *testing.T) {
	c := newCup(newSite(t), JSON{"count_games": true, "rules": JSON{"max_games": 2}}, 2, 2).start()
	e := c.meeting("AB")
	c.result(e, 1, "A", JSON{"first_games": 1, "drawn_games": 1}).OK()
	c.result(e, 2, "B", JSON{"forfeit": true}).OK()
	apptest.Expect(t, "table", c.Table(), "1:B=2/5 2:A=0/3")
}

func TestTheTableShowsItsWorking(t *testing.T) {
	c := newCup(newSite(t), JSON{"tie_breaks": []string{"sonneborn_berger", "higher_boards"}}, 3, 2).start()
	c.play("BC", "CB")
	c.play("AB", "==")
	c.play("AC", "CA")
	apptest.Expect(t, "table", c.Table(), "1:C=2/4 2:A=2/4 2:B=2/4")
	var working []string
	for _, value := range apptest.List[events.Standing](c.Cup, "/standings")[0].TieBreaks {
		working = append(working, fmt.Sprint(value.Name, "=", value.Value))
		for _, share := range value.Shares {
			working = append(working, fmt.Sprint(share.Opponent.Name, share.Value))
		}
	}
	apptest.Expect(t, "working", strings.Join(working, " "), "board_points=4 B2 A2 sonneborn_berger=2 B1 A1 higher_boards=2")
}

func TestASubstituteTakesOnlyABoardThatHasNotBegun(t *testing.T) {
	site := newSite(t)
	c := newCup(site, JSON{"over_the_board": false}, 2, 4).start()
	e := c.meeting("AB")
	for i, first := range []string{"A1", "B2"} {
		apptest.Expect(t, "who moves first", site.Game(site.Match(e.Matches[i]).Games[0]).White, c.handles[first])
	}
	game := site.Game(site.Match(e.Matches[0]).Games[0])
	c.account("A1").Move(game, game.LegalMoves[0]).OK()
	substitute := func(board int, name string) *apptest.Response {
		return c.Desk("/encounters/"+e.ID+"/substitutions", JSON{"board": board, "player": c.handles[name]})
	}
	substitute(1, "A3").Refused(http.StatusConflict, "board_played")
	says(t, substitute(2, "A1").Refused(http.StatusUnprocessableEntity, "line_up_twice"), "A1")
	substitute(2, "A3").OK()
	substitute(2, "A3").OK()
	apptest.Expect(t, "seats", c.seats("AB"), "A1-B1 B2-A3")
	apptest.Expect(t, "the match that was replaced", site.Match(e.Matches[1]).Status, "cancelled")

	stale := JSON{"team": c.handles["A"], "players": c.named("A1 A2"), "seen": e.Matches}
	c.Desk("/encounters/"+e.ID+"/line-up", stale).Refused(http.StatusConflict, "encounter_changed")
	apptest.Expect(t, "boards ever made", len(site.Event(c.ID).TeamBoards), 3)
}

func TestABoardThatIsSetBackHoldsUpTheNextEncounterOfItsTeams(t *testing.T) {
	c := newCup(newSite(t), JSON{"over_the_board": false, "cycles": 2, "line_up_minutes": 1, "turn_up_seconds": 3600}, 2, 2).start()
	c.Advance(time.Minute)
	first := c.meeting("AB")
	c.play("AB", "AA")
	c.result(first, 1, "", JSON{"outcome": "not_played"}).OK()
	c.Advance(time.Minute)
	apptest.Expect(t, "seats of the return", c.seats("AB"), "")
	c.Desk("/encounters/"+c.meeting("AB").ID+"/seat", nil).Refused(http.StatusConflict, "team_busy")
	c.result(apptest.List[events.TeamEncounter](c.Cup, "/encounters")[0], 1, "B").OK()
	apptest.Expect(t, "seats of the return", c.seats("AB"), "B1-A1 A2-B2")
}
