package api_test

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestGamesEndByEachRule(t *testing.T) {
	table, err := os.ReadFile("../engine/testdata/endings.tsv")
	if err != nil {
		t.Fatal(err)
	}
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		seen := map[string]bool{}
		for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
			fields := strings.Split(row, "\t")
			variant, result, reason, moves := fields[0], fields[1], fields[2], strings.Fields(fields[3])
			if seen[variant+reason] {
				continue
			}
			seen[variant+reason] = true
			game := both.Play(one.Challenge(two, JSON{"variant": variant}), moves...)
			stored := site.Game(game.ID)
			if game.Status != "finished" || *game.Result != result || *game.Reason != reason || len(game.LegalMoves) != 0 ||
				!slices.Equal(stored.Moves, moves) || stored.Version != game.Version {
				t.Errorf("%s, %s by %s: got %+v", variant, result, reason, stored)
			}
		}
		if len(seen) != 8 {
			t.Errorf("played only %v", seen)
		}
	})
}

func TestOnlyTheLastMoveIsAnsweredWithTheMatch(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := one.Challenge(two, JSON{"wins": 2})
		for game.Status != "finished" {
			answer := both.Mover(game).Move(game, game.LegalMoves[0]).OK()
			game = site.Game(game.ID)
			hasMatch := strings.Contains(string(answer.Body), `"match":`)
			if hasMatch != (game.Status == "finished") || (hasMatch && answer.Len("match.games") != 2) {
				t.Fatalf("at ply %d: %s", game.Ply, answer.Body)
			}
		}
	})
}

// A body that is padded with spaces is too long for the shortcut, and goes through the framework.
func TestAShortMoveIsAnsweredAsALongOneIs(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := both.Play(one.Challenge(two, JSON{}), "22-18")
		for body, status := range map[string]int{
			`{"ply":0,"move":"22-18"}`:                      200,
			`{ "takebacks": 0, "MOVE": "22-18", "ply": 0 }`: 200,
			`{"ply":0,"move":"22-18","takebacks":null}`:     200,
			`{"ply":0,"move":"21-17"}`:                      409,
			`{"ply":0,"move":"22-18","colour":"white"}`:     422,
			`{"ply":0,"move":"22-18","Lag":5}`:              422,
			`{"ply":null,"move":"22-18"}`:                   422,
			`{"ply":"0","move":"22-18"}`:                    422,
			`{"ply":0.5,"move":"22-18"}`:                    422,
			`{"move":"22-18","takebacks":0}`:                422,
			`{"ply":0,"takebacks":0}`:                       422,
			`{"ply":0,"move":"22-18"}}`:                     400,
		} {
			path := "/games/" + game.ID + "/moves"
			short := both.Waiter(game).Post(path, body).Want(status)
			long := both.Waiter(game).Post(path, body+strings.Repeat(" ", 300)).Want(status)
			if string(short.Body) != string(long.Body) || short.Header.Get("Content-Type") != long.Header.Get("Content-Type") {
				t.Errorf("%s is answered\n%v %s\nand with spaces\n%v %s", body, short.Header, short.Body, long.Header, long.Body)
			}
		}
	})
}

func TestRefusedMovesChangeNothing(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := both.Play(one.Challenge(two, JSON{}), "22-18", "10-14", "21-17")
		mover, waiter, path := both.Mover(game), both.Waiter(game), "/games/"+game.ID+"/moves"

		site.Stranger().Move(game, "14x21").Refused(401, "unauthenticated")
		site.Register("test-other").Move(game, "14x21").Refused(403, "not_a_player")
		waiter.Move(game, "23-19").Refused(409, "not_your_turn")
		for _, ply := range []int{-1, 1, 2, 4, 1 << 40} {
			mover.Post(path, JSON{"ply": ply, "move": "14x21"}).Refused(409, "stale_ply")
		}
		for _, text := range []string{"", "e4", "99-100", strings.Repeat("1x", 500)} {
			mover.Move(game, text).Refused(422, "illegal_move")
		}
		refusal := mover.Move(game, "9-13").Refused(422, "illegal_move")
		if !strings.Contains(refusal.String("detail"), "you must capture: 14x21") ||
			refusal.String("rule") != "capture_compulsory" || refusal.String("legal_moves.0") != "14x21" {
			t.Errorf("refusal %s", refusal.Body)
		}
		mover.Post(path, JSON{"move": "14x21"}).Refused(422, "invalid_request")
		mover.Post(path, `{"ply": 3,`).Refused(400, "malformed_request")
		mover.Post(path, `{"ply": 3, "move": "14x21\u0000"}`).Refused(400, "malformed_request")
		mover.Post(path, `"`+strings.Repeat("x", 100_000)+`"`).Refused(413, "too_large")
		mover.Post("/games/none/moves", JSON{"ply": 0, "move": "22-18"}).Refused(404, "not_found")
		mover.Get(path).Refused(405, "method_not_allowed")
		mover.Get("/nowhere").Refused(404, "not_found")
		if after := site.Game(game.ID); after.Version != game.Version {
			t.Errorf("the game changed: %+v", after)
		}
	})
}

func TestACaptureWithTwoRoutesNeedsItsPath(t *testing.T) {
	both, one, two := pair(apptest.New(t))
	game := one.Challenge(two, JSON{"variant": "english", "fen": "W:W30:B25,26,17,18,1"})
	refusal := both.Mover(game).Move(game, "30x14").Refused(422, "ambiguous_move")
	if refusal.Len("suggestions") != 2 {
		t.Fatalf("refusal %s", refusal.Body)
	}
	if game = both.Play(game, "30:23:14"); game.Moves[0] != "30x23x14" || game.Rated {
		t.Errorf("stored %v, rated %v", game.Moves, game.Rated)
	}
}

func TestARetryChangesNothing(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		start := one.Challenge(two, JSON{})
		white, black := both[start.White], both[start.Black]
		game := both.Play(start, "22-18", "10-14")
		if again := white.Move(start, "22:018").OK(); again.Int("ply") != 2 || int64(again.Int("version")) != game.Version {
			t.Errorf("retry gave %s", again.Body)
		}
		black.Move(start, "22-18").Refused(409, "stale_ply")
		white.Move(start, "22-19").Refused(409, "stale_ply")
		black.Post("/games/"+game.ID+"/resign", nil).OK()
		white.Move(start, "22-18").OK()
		white.Move(game, "21-17").Refused(409, "game_over")
		white.Post("/games/"+game.ID+"/resign", nil).Refused(409, "game_over")
	})
}

func TestOfRacingMovesExactlyOneIsStored(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		servers := []*apptest.Site{site, site.Twin()}
		game := one.Challenge(two, JSON{})
		for game.Ply < 12 {
			statuses := make([]int, len(game.LegalMoves))
			var racing sync.WaitGroup
			for i, move := range game.LegalMoves {
				racing.Go(func() { statuses[i] = both.Mover(game).On(servers[i%2]).Move(game, move).Status })
			}
			racing.Wait()
			after, winner := servers[game.Ply%2].Game(game.ID), slices.Index(statuses, 200)
			others := slices.DeleteFunc(slices.Clone(statuses), func(status int) bool { return status == 409 })
			if len(others) != 1 || after.Ply != game.Ply+1 || *after.LastMove != game.LegalMoves[winner] {
				t.Fatalf("%v answered %v, and the game has %v", game.LegalMoves, statuses, after.Moves)
			}
			game = after
		}
	})
}

func TestDrawOffers(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := one.Challenge(two, JSON{"wins": 2, "max_games": 1})
		white, black, draw := both[game.White], both[game.Black], "/games/"+game.ID+"/draw/"
		black.Post(draw+"accept", nil).Refused(409, "no_draw_offer")
		white.Post(draw+"offer", nil).OK()
		white.Post(draw+"accept", nil).Refused(409, "no_draw_offer")
		if game = both.Play(game, "22-18"); game.DrawOffer == nil {
			t.Error("the offer lapsed with its maker's move")
		}
		if game = both.Play(game, "9-13"); game.DrawOffer != nil {
			t.Error("the offer outlived the opponent's move")
		}
		white.Post(draw+"offer", nil).Refused(409, "draw_offered_recently")
		black.Post(draw+"offer", nil).OK()
		ended := white.Post(draw+"accept", nil).OK()
		if ended.String("reason") != "agreement" || ended.String("match.outcome") != "draw" || ended.Value("match.winner") != nil {
			t.Errorf("after agreeing: %s", ended.Body)
		}
	})
}

func TestADrawnOpeningIsPlayedTwice(t *testing.T) {
	site := apptest.New(t)
	both, one, two := pair(site)
	first := one.Challenge(two, JSON{"openings": []string{"a", "B"}, "clock": JSON{"initial_seconds": 60}})
	ended := one.Post("/games/"+first.ID+"/resign", nil).OK()
	second := site.Game(ended.String("match.current_game"))
	if first.Ply != 3 || first.Opening == 0 || len(first.Readings) != 3 ||
		!slices.Equal(second.Moves, first.Moves) || second.White != first.Black {
		t.Errorf("games %+v and %+v", first, second)
	}
	both.Play(second, second.LegalMoves[0])
	if one.Post("/games/"+second.ID+"/resign", nil).OK().String("match.winner") != two.Username {
		t.Error("the match was not decided after the pair")
	}
}

func TestRulesOutOfRangeNameTheirField(t *testing.T) {
	one := apptest.New(t).Register("test-one")
	for field, rules := range map[string]JSON{
		"rules.wins": {"wins": 51}, "rules.variant": {"variant": "polish"}, "rules.max_games": {"max_games": -1},
		"rules.clock.initial_seconds": {"clock": JSON{"initial_seconds": 14}}, "rules.repetitions": {"repetitions": 1},
		"rules.openings": {"openings": []string{"Z"}}, "rules.fen": {"fen": "W:W33:B1"}, "rules.colour": {"colour": "red"},
	} {
		if refusal := one.Post("/challenges", JSON{"rules": rules}).Want(422); refusal.String("field") != field {
			t.Errorf("%v: %s", rules, refusal.Body)
		}
	}
	if one.Get("/me/agenda").Len("outgoing") != 0 {
		t.Error("a refused challenge was stored")
	}
}
