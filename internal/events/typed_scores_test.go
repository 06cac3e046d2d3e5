package events_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament/match"
)

func TestOnlyPossibleScoresAreTaken(t *testing.T) {
	people := newCup(apptest.New(t), knockout, 0)
	for _, test := range []struct {
		name string
		plan JSON
		// Scores are games won by each, then those drawn.
		plainest            string
		possible, refused   [][3]int
		forfeited, tooLarge [3]int
	}{
		{
			"first to 2", JSON{"format": "single_elimination", "rules": JSON{"wins": 2}}, "2–0",
			[][3]int{{2, 1, 0}, {0, 2, 9}}, [][3]int{{21, 1, 0}, {7, 5, 0}, {2, 2, 0}, {1, 0, 0}, {3, 2, 0}}, [3]int{1, 1, 4}, [3]int{21, 1, 0},
		},
		{
			"first to 2 in a table", JSON{"format": "round_robin", "rules": JSON{"wins": 2}}, "2–0",
			[][3]int{{1, 0, 2}, {1, 1, 1}, {0, 0, 3}}, [][3]int{{2, 2, 0}, {1, 1, 0}, {2, 1, 1}, {3, 0, 0}}, [3]int{0, 1, 0}, [3]int{2, 2, 0},
		},
		{
			"two games", JSON{"format": "round_robin", "count_games": true}, "2–0",
			[][3]int{{1, 0, 1}, {1, 1, 0}, {0, 0, 2}}, [][3]int{{1, 0, 0}, {0, 0, 1}, {2, 1, 0}}, [3]int{0, 1, 0}, [3]int{0, 2, 0},
		},
		{
			"out of reach before the cap", JSON{"format": "round_robin", "rules": JSON{"wins": 3, "max_games": 3}}, "2–0",
			[][3]int{{2, 1, 0}}, [][3]int{{3, 0, 0}}, [3]int{1, 1, 0}, [3]int{3, 0, 0},
		},
		{
			"deciders", JSON{"format": "single_elimination", "rules": JSON{"max_games": 1}}, "1–0",
			[][3]int{{2, 0, 1}, {2, 1, 1}}, [][3]int{{2, 0, 0}, {1, 0, 1}, {1, 0, 4}}, [3]int{1, 0, 1}, [3]int{0, 0, 5},
		},
	} {
		plan := JSON{"over_the_board": true}
		maps.Copy(plan, test.plan)
		c := people.another(plan, 2)
		c.Desk("/start", nil).OK()
		games := func(s [3]int) JSON { return JSON{"first_games": s[0], "second_games": s[1], "drawn_games": s[2]} }
		for _, score := range test.refused {
			refusal := c.onBoard(1, 2, "result", games(score)).Want(http.StatusUnprocessableEntity)
			apptest.Expect(t, fmt.Sprint(test.name, score, " says what is possible"), strings.Contains(refusal.String("detail"), test.plainest), true)
			apptest.Expect(t, "the first possible", fmt.Sprint(refusal.Int("possible.0.first_games"), "–0"), test.plainest)
		}
		plain := c.onBoard(1, 2, "result", JSON{"outcome": "first"}).OK()
		apptest.Expect(t, test.name+": the plainest", fmt.Sprint(plain.Int("pairing.first_games"), "–0"), test.plainest)
		for _, score := range test.possible {
			c.onBoard(1, 2, "result", games(score)).OK()
		}
		for score, status := range map[[3]int]int{test.forfeited: http.StatusOK, test.tooLarge: http.StatusUnprocessableEntity} {
			forfeit := games(score)
			forfeit["outcome"], forfeit["forfeit"] = "first", true
			c.onBoard(1, 2, "result", forfeit).Want(status)
		}
	}
}

func TestAnOrganisersCapDecidesWhatIsPossible(t *testing.T) {
	c := startCup(apptest.New(t), JSON{"format": "single_elimination", "rules": JSON{"wins": 3}}, 2)
	c.onBoard(1, 2, "cap", JSON{"max_games": 1}).OK()
	c.onBoard(1, 2, "result", JSON{"first_games": 3}).Refused(http.StatusUnprocessableEntity, "bad_result")
	c.onBoard(1, 2, "result", JSON{"first_games": 1}).OK()
}

func TestScoreSheetsTakeTurnsFromThePairingsStarter(t *testing.T) {
	c := startCup(apptest.New(t), inARoom, 16)
	for _, m := range c.matches("active") {
		starters := m.Players
		if m.Pairing.Starter == match.Second {
			slices.Reverse(starters)
		}
		for _, starter := range starters {
			game := c.Desk("/matches/"+m.ID+"/score-sheets", JSON{"outcome": "draw", "moves": "22-18"}).Want(http.StatusCreated)
			apptest.Expect(t, "moved first", game.String("white"), starter)
		}
	}
}
