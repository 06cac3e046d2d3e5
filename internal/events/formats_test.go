package events_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// playOut plays every active match with real moves, until the event is over.
func (c *cup) playOut(random *rand.Rand) {
	c.T.Helper()
	for c.Status() != "finished" {
		active := c.matches("active")
		if len(active) == 0 {
			c.T.Fatal("the event is stuck")
		}
		for _, m := range active {
			c.players.PlayOut(c.Game(*m.CurrentGame), random)
		}
		c.Settle()
	}
}

func TestKnockoutsArePlayedToAChampion(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, knockout, 0)
		for field, wins := range map[int]int{2: 2, 5: 2, 8: 1, 13: 1} {
			c = c.another(JSON{"format": "single_elimination", "rules": JSON{"wins": wins}}, field)
			c.Desk("/start", nil).OK()
			c.playOut(rand.New(rand.NewPCG(uint64(field), 0)))

			played, champion := 0, ""
			for _, m := range apptest.List[events.PlacedMatch](c.Cup, "/matches?limit=3") {
				if champion = *m.Winner; len(m.Players) == 1 {
					apptest.Expect(t, "games of a bye", len(m.Games), 0)
					continue
				}
				played++
				apptest.Expect(t, "games won by the winner", m.Wins[*m.Winner], wins)
			}
			apptest.Expect(t, "matches played", played, field-1)
			standings := apptest.List[events.Standing](c.Cup, "/standings?limit=4")
			apptest.Expect(t, "entrants ranked", len(standings), field)
			apptest.Expect(t, "first in the standings", standings[0].Player, champion)
			apptest.Expect(t, "champion", c.Read("").String("champion.username"), champion)
		}
	})
}

func TestEveryFormatRunsOnItsDefaults(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, knockout, 0)
		for format, matches := range map[string]int{"double_elimination": 10, "round_robin": 15, "groups_knockout": 9, "swiss": 9} {
			plan := JSON{"format": format, "rules": JSON{"variant": "english"}}
			if format == "swiss" {
				plan["rounds"] = 3
			}
			c = c.another(plan, 6)
			c.Desk("/start", nil).OK()
			played := 0
			for active := c.matches("active"); len(active) > 0; active = c.matches("active") {
				for _, m := range active {
					apptest.Expect(t, "clock", m.Rules.Clock.InitialSeconds, 600)
					c.players[slices.Max(m.Players)].Post("/games/"+*m.CurrentGame+"/resign", nil).OK()
					played++
				}
				c.Settle()
			}
			apptest.Expect(t, format+" status", c.Status(), "finished")
			apptest.Expect(t, format+" matches", played, matches)
			apptest.Expect(t, format+" champion", c.Read("").String("podium.0.player"), handle(1))
		}
	})
}

func TestMatchesEndingTogetherAdvanceTheBracketOnce(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c, servers := startCup(site, knockout, 16), []*apptest.Site{site, site.Twin()}
		for size := 8; size >= 1; size /= 2 {
			active := c.matches("active")
			apptest.Expect(t, "matches in the round", len(active), size)
			var together sync.WaitGroup
			for i, m := range active {
				loser := c.players[m.Players[1]].On(servers[i%2])
				together.Go(func() { loser.Post("/games/"+*m.CurrentGame+"/resign", nil) })
			}
			together.Wait()
			for _, server := range servers {
				together.Go(server.Settle)
			}
			together.Wait()
		}
		apptest.Expect(t, "matches", len(c.matches("finished")), 15)
		apptest.Expect(t, "log", c.acts(), "started finished")
		for number := 1; number <= 16; number++ {
			var rounds []int
			for _, m := range apptest.List[events.PlacedMatch](c.Cup, "/matches?player="+handle(number)) {
				rounds = append(rounds, m.Pairing.Round)
			}
			apptest.Expect(t, "stored matches of a player", c.player(number).Get("/players/"+handle(number)+"/matches").OK().Len("items"), len(rounds))
		}
	})
}

func TestAnotherServerTakesOver(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, knockout, 4)
		c.beat(1, 4)
		c.Site = site.Twin()
		site.Stop()
		c.players[handle(3)] = c.player(3).On(c.Site)
		c.beat(2, 3)
		apptest.Expect(t, "active", c.boards("active"), "1-2")
	})
}

func TestKnockoutWithNoShowsAndALatecomer(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, knockout, 7)
		ready := func(player, opponent int) {
			c.player(player).Post("/games/"+*c.meeting(player, opponent).CurrentGame+"/ready", nil).OK()
		}
		c.enter(8).Refused(http.StatusConflict, "entries_closed")
		c.Desk("/entrants", JSON{"username": handle(8), "reason": "Late train"}).Want(http.StatusCreated)
		c.Desk("/entrants", JSON{"username": c.player(9).Username}).Refused(http.StatusConflict, "no_place_for_latecomer")
		apptest.Expect(t, "active", c.boards("active"), "4-5 2-7 3-6 1-8")

		ready(7, 2) // 2 stays away, and so do both 4 and 5.
		ready(3, 6)
		ready(6, 3)
		c.beat(8, 1)
		site.Advance(3*time.Minute - time.Second)
		apptest.Expect(t, "active just before the limit", c.boards("active"), "4-5 2-7 3-6")
		site.Advance(2 * time.Second)
		apptest.Expect(t, "active after it", c.boards("active"), "3-6")
		apptest.Expect(t, "the no-show", *c.meeting(2, 7).Reason, "forfeit")
		apptest.Expect(t, "winner of the double no-show", c.meeting(4, 5).Winner, nil)

		c.beat(3, 6)
		c.beat(7, 3)
		c.beat(8, 7) // 8 had a walkover.
		apptest.Expect(t, "standings", c.Table(), "1:8=4 2:7=4 3:3=2 4:1=0 4:2=0 4:4=0 4:5=0 4:6=0")
		apptest.Expect(t, "log", c.acts(), "started entrant_added finished")
	}, apptest.FakeTime)
}

func TestLatecomerCannotTakeTheByeOfSomeoneWhoHasBegun(t *testing.T) {
	c := startCup(apptest.New(t), knockout, 3)
	c.beat(2, 3)
	game := c.Game(*c.meeting(1, 2).CurrentGame)
	c.players.Play(game, game.LegalMoves[0])
	c.Desk("/entrants", JSON{"username": c.player(4).Username}).Refused(http.StatusConflict, "no_place_for_latecomer")
	apptest.Expect(t, "entrants", c.Read("").Int("entrants"), 3)
}

func TestLaterRoundsAreLongerAndALevelMatchGoesToDeciders(t *testing.T) {
	c := startCup(apptest.New(t), JSON{
		"format": "single_elimination", "third_place": true, "rules": JSON{"max_games": 1},
		"longer_matches": []JSON{{"last_rounds": 1, "wins": 3}},
	}, 4)
	c.onBoard(1, 4, "adjudicate", JSON{"outcome": "draw"}).OK()
	apptest.Expect(t, "stage of game 2", c.Stranger().Get("/games/"+c.meeting(1, 4).Games[1]).String("stage"), "decider")
	c.beat(1, 4)
	c.beat(1, 4)
	c.beat(2, 3)
	apptest.Expect(t, "wins for the final", c.meeting(1, 2).Rules.Wins, 3)
	apptest.Expect(t, "wins for third place", c.meeting(3, 4).Rules.Wins, 1)

	c.beat(2, 1)
	bracket := c.Read("/bracket")
	apptest.Expect(t, "running score in the bracket", bracket.Int("items.0.rounds.1.nodes.0.sides.1.games"), 1)
	apptest.Expect(t, "second stage", bracket.String("items.1.stage"), "third_place")
}

func TestTwoGameEncountersWithOneOpeningForTheRound(t *testing.T) {
	c := startCup(apptest.New(t), JSON{
		"format": "round_robin", "count_games": true, "shared_opening": true,
		"rules": JSON{"variant": "english", "openings": []string{"crossboard"}},
	}, 4)
	opening := func(a, b int) string { return fmt.Sprint(c.Game(*c.meeting(a, b).CurrentGame).Moves) }
	first := opening(1, 4)
	apptest.Expect(t, "opening of the other board", opening(2, 3), first)
	c.beat(1, 4)
	apptest.Expect(t, "opening of the return game", opening(1, 4), first)
	c.beat(1, 4)
	c.beat(2, 3)
	c.onBoard(2, 3, "adjudicate", JSON{"outcome": "draw"}).OK()
	apptest.Expect(t, "standings", c.Table(), "1:1=4 2:2=3 3:3=1 4:4=0")
	apptest.Expect(t, "what wins count", c.Read("/standings").String("items.0.tie_breaks.1.counts"), "games")
	apptest.Expect(t, "share of round 1", c.Read("/standings").Int("items.0.tie_breaks.1.shares.0.value"), 2)
	apptest.Expect(t, "crosstable cell", c.Read("/tables").Int("items.0.rows.1.against.2.0.points"), 3)
	if opening(1, 2) == first {
		t.Fatal("round 2 repeats round 1's opening")
	}
}

func TestArena(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, JSON{"format": "arena", "arena_minutes": 5}, 2)
		c.beat(1, 2)
		apptest.Expect(t, "active without a third player", c.boards("active"), "")
		c.player(2).Post(c.Path+"/availability", JSON{"paused": true}).OK()
		c.enter(3).Want(http.StatusCreated)
		apptest.Expect(t, "active once one has joined", c.boards("active"), "3-1")

		c.player(1).Post("/games/"+*c.meeting(1, 3).CurrentGame+"/ready", nil).OK()
		site.Advance(31 * time.Second)
		apptest.Expect(t, "the no-show", c.Read("/entries/"+handle(3)).String("status"), "paused")

		c.player(3).Post(c.Path+"/leave", nil).OK()
		c.player(2).Post(c.Path+"/availability", JSON{"paused": false}).OK()
		c.enter(3).Want(http.StatusCreated)
		apptest.Expect(t, "active after the return", c.boards("active"), "2-3")
		game := c.Game(*c.meeting(2, 3).CurrentGame)
		c.players.Play(game, "22-18", "11-15")

		c.Desk("/pause", nil).OK()
		site.Advance(time.Hour)
		c.Desk("/resume", nil).OK()
		site.Advance(4 * time.Minute)
		apptest.Expect(t, "closed before its time", c.Read("").Value("closed"), any(false))
		site.Advance(time.Minute)
		c.enter(4).Refused(http.StatusConflict, "entries_closed")
		apptest.Expect(t, "status with a game running", c.Status(), "active")
		c.beat(3, 2)
		apptest.Expect(t, "status", c.Status(), "finished")
		apptest.Expect(t, "standings", c.Table(), "1:1=4 2:3=2 3:2=0")
	}, apptest.FakeTime)
}

func TestComputersPlayTheirMatches(t *testing.T) {
	site := apptest.New(t)
	c := newCup(site, JSON{"format": "round_robin", "days_per_round": 7}, 0)
	for range 3 {
		c.Desk("/entrants", JSON{"level": 1}).Want(http.StatusCreated)
	}
	c.Desk("/entrants", JSON{"level": 9}).Refused(http.StatusUnprocessableEntity, "out_of_range")
	c.Desk("/start", nil).OK()
	site.Eventually("the computers have finished", func() bool { return c.Status() == "finished" })
	points := 0.0
	for _, row := range apptest.List[events.Standing](c.Cup, "/standings") {
		points += row.Points
	}
	apptest.Expect(t, "points of three matches", points, 6)
}

func TestSpectatorsHearOfEachGameAndOfTheEnd(t *testing.T) {
	c := startCup(apptest.New(t), JSON{"format": "single_elimination", "rules": JSON{"wins": 2}}, 2)
	socket := c.Stranger().Dial("tournament:" + c.ID)
	version := socket.Next().Int("version")
	c.beat(1, 2)
	socket.Until(func(message *apptest.Response) bool { return message.Int("version") > version })
	c.beat(1, 2)
	last := socket.Until(func(message *apptest.Response) bool { return message.String("data.status") == "finished" })
	apptest.Expect(t, "champion", last.String("data.champion.username"), handle(1))
}
