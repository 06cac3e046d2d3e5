package notifications_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament"
)

func TestWhatIsNoLongerTrueIsNotSent(t *testing.T) {
	s := newStage(t)
	moved, resigned, withdrawn := s.annaToMove(byPost), s.annaToMove(JSON{}), s.challengeAnna()
	if s.Settle(); s.rows("notifications") != 3 {
		t.Fatalf("%d wait", s.rows("notifications"))
	}
	s.players.PlayFirst(moved, 1)
	s.bruno.Post("/games/"+resigned.ID+"/resign", nil).OK()
	s.bruno.Post("/challenges/"+withdrawn+"/cancel", nil).OK()
	s.wantPushes(s.phone)
}

func TestTimeRunsLowADayBeforeTheEndOrAtTheLastQuarter(t *testing.T) {
	eachStage(t, func(_ *testing.T, s *stage) {
		s.annaToMove(JSON{"clock": JSON{"days_per_move": 1}})
		s.annaToMove(JSON{"clock": JSON{"days_per_move": 10}})
		s.wantPushes(s.phone, yourTurn, yourTurn)
		s.wait(17 * time.Hour)
		s.wantPushes(s.phone)
		s.wait(90 * time.Minute)
		s.wantPushes(s.phone, "Your time is running low against bruno: you have 5 hours.")
		s.wait(8 * 24 * time.Hour)
		s.wantPushes(s.phone)
		s.wait(6 * time.Hour)
		s.wantPushes(s.phone, "Your time is running low against bruno: you have 23 hours.")
		s.wait(12 * time.Hour)
		s.wantPushes(s.phone)
	})
}

func TestAFastGameStoresNothingUntilAPlayerLeavesItShortOfTime(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		game, socket := s.players.PlayFirst(s.annaToMove(blitz), 2), s.anna.Dial()
		look(s.Site, socket, "/games/"+game.ID)
		for range 5 {
			s.wait(30 * time.Second)
			game = s.players.PlayFirst(game, 2)
		}
		if stored := s.rows("notifications") + s.rows("noted_occasions") + s.rows("jobs WHERE kind LIKE 'notify%'"); stored != 0 {
			t.Errorf("%d rows were stored", stored)
		}
		look(s.Site, socket, "")
		push := s.wantPushes(s.phone, "Your time is running low against bruno: you have 30 seconds.")[0]
		if push.Header.Get("Ttl") != "31" || push.Header.Get("Urgency") != "high" {
			t.Errorf("pushed with %v", push.Header)
		}
		s.players.PlayFirst(game, 2)
		s.wantPushes(s.phone)
	})
}

func TestAChallengerIsCalledWhenTheOpponentSitsDown(t *testing.T) {
	s := newStage(t)
	game := s.anna.Challenge(s.bruno, blitz)
	s.bruno.Post("/games/"+game.ID+"/ready", nil).OK()
	s.wantPushes(s.phone, "bruno is waiting for you at the board.")
}

func TestNothingIsSentAboutAPageInViewOnAnyServer(t *testing.T) {
	eachStage(t, func(_ *testing.T, s *stage) {
		s.mailAnna("turn", "challenge")
		twin := s.Twin()
		socket := s.anna.On(twin).Dial()
		look(twin, socket, "/challenges")
		s.challengeAnna()
		s.Settle()

		game := s.annaToMove(byPost)
		s.Settle()
		look(twin, socket, "/games/"+game.ID) // She comes by herself, while the push waits.
		s.wantPushes(s.phone)
		game = s.players.PlayFirst(game, 2)
		s.wantPushes(s.phone)
		look(twin, socket, "/games/another")
		s.wait(11 * time.Minute)
		twin.Settle()
		s.wantMails(0)

		twin.Stop()
		s.players.PlayFirst(game, 2)
		s.wantPushes(s.phone, yourTurn)
	})
}

func TestAClosedSocketLooksAtNothing(t *testing.T) {
	s := newStage(t)
	socket := s.anna.Dial()
	look(s.Site, socket, "/challenges")
	socket.Send(JSON{"type": "look", "page": strings.Repeat("x", 201)})
	if answer := socket.Next(); answer.String("type") != "error" {
		t.Errorf("a long page got %s", answer.Body)
	}
	_ = socket.Conn.CloseNow() // Whether or not the server has read all.
	s.Eventually("the look is gone", func() bool { s.Settle(); return s.rows("looks") == 0 })
	s.challengeAnna()
	s.wantPushes(s.phone, challenged)
}

func TestEveryFormatTellsOfItsPairings(t *testing.T) {
	s := newStage(t)
	others := s.RegisterAll("carla", "dario")
	entrants := []*apptest.Client{s.anna, s.bruno, others["carla"], others["dario"]}
	for _, entrant := range entrants {
		entrant.Dial("me").Next() // An arena pairs only those who are online.
	}
	small := JSON{"rounds": 2, "groups": 2, "qualifiers": 1}
	for _, format := range apptest.Formats {
		plan := JSON{"name": format, "format": format, "rules": JSON{"clock": JSON{"initial_seconds": 600}}}
		for _, option := range tournament.Format(format).Options() {
			if value, set := small[option.Name]; set {
				plan[option.Name] = value
			}
		}
		id := s.bruno.Tournament(plan, entrants...)
		s.Eventually(format+" has paired", func() bool { s.Settle(); return len(s.OpenGames(id)) == 2 })
		s.wait(pushDelay)
		pushes := s.phone.Pushes()
		if len(pushes) != 1 || pushes[0].Kind != "round" {
			t.Fatalf("%s: pushed %+v", format, pushes)
		}
		game := s.Game(strings.TrimPrefix(pushes[0].URL, "/games/"))
		if opponent := strings.Replace(game.White+game.Black, "anna", "", 1); pushes[0].Body != format+": your next opponent is "+opponent+"." {
			t.Errorf("%s: pushed %q of %s and %s", format, pushes[0].Body, game.White, game.Black)
		}
		s.bruno.Post("/tournaments/"+id+"/cancel", JSON{}).OK()
	}
}

func TestEachRoundInAHallIsToldWithItsBoardOrItsBye(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		s.Register("carla")
		id := s.bruno.InRoom(JSON{"name": "Hall", "format": "swiss", "rounds": 3}, "anna", "bruno", "carla")
		var told []string
		for range 3 {
			s.wait(pushDelay)
			for _, push := range s.phone.Pushes() {
				told = append(told, push.Body)
			}
			for _, p := range s.Event(id).Boards() {
				s.bruno.SetResult(id, p.MatchID, desk.ResultInput{Outcome: tournament.FirstWins})
			}
		}
		all := strings.Join(told, "\n")
		for _, want := range []string{"Hall: you have a bye this round.", "Hall: you play bruno at board ", "Hall: you play carla at board "} {
			if len(told) != 3 || !strings.Contains(all, want) {
				t.Fatalf("told %q, want %q among three", told, want)
			}
		}
	})
}

func TestWhoeverFollowsTheTournamentOrHasTurnedUpIsNotCalled(t *testing.T) {
	s := newStage(t)
	plan := JSON{"name": "Test", "format": "round_robin", "rules": blitz}
	game := s.OpenGames(s.bruno.Tournament(plan, s.anna, s.bruno))[0]
	s.anna.Post("/games/"+game.ID+"/ready", nil).OK()
	s.wantPushes(s.phone)

	id := s.bruno.Post("/tournaments", plan).Want(201).String("id")
	for _, entrant := range s.players {
		entrant.Post("/tournaments/"+id+"/entries", nil).Want(201)
	}
	look(s.Site, s.anna.Dial(), "/tournaments/"+id+"/standings")
	s.bruno.Post("/tournaments/"+id+"/start", nil).OK()
	s.wantPushes(s.phone)
}

func TestALeagueTellsOfFixturesProposalsAndDeadlines(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		brunos := s.bruno.Subscribe()
		id := s.Register("organiser").Tournament(JSON{"name": "League", "format": "round_robin", "days_per_round": 7}, s.anna, s.bruno)
		s.wantPushes(s.phone, "League: you have matches to arrange.")
		s.wantPushes(brunos, "League: you have matches to arrange.")

		match := "/matches/" + s.anna.Get("/tournaments/"+id+"/matches").String("items.0.id")
		at := JSON{"time": s.DB.Estimate().Wall.Add(48 * time.Hour).Time().Truncate(time.Minute)}
		s.bruno.Post(match+"/proposal", at).OK()
		if push := s.wantPushes(s.phone, "League: your opponent has proposed a time.")[0]; push.URL != match || push.Kind != "league" {
			t.Errorf("pushed %+v", push)
		}
		s.anna.Post(match+"/proposal/accept", at).OK()
		s.wantPushes(brunos, "League: your opponent has accepted your time.")
		s.wantPushes(s.phone)

		s.wait(47 * time.Hour)
		s.wantPushes(s.phone, "League: your match is within the hour.")
		s.wait(4*24*time.Hour + time.Hour)
		s.wantPushes(s.phone, "League: one day is left to play your match.")
		s.wait(24 * time.Hour)
		s.wantPushes(s.phone, "League: your match is past its date, and will be forfeited in a day.")
	})
}

// teamEvent starts a Swiss on two boards, in which all meet. Each list is a team, whose first player is its captain.
func (s *stage) teamEvent(plan JSON, lists ...[2]string) string {
	s.T.Helper()
	maps.Copy(plan, JSON{"name": "Teams", "format": "swiss", "rounds": len(lists) - 1 + len(lists)%2, "boards": 2})
	id := s.bruno.Post("/tournaments", plan).Want(201).String("id")
	for i, list := range lists {
		players := []JSON{{"username": list[0]}, {"username": list[1]}}
		s.bruno.Post("/tournaments/"+id+"/teams", JSON{"name": fmt.Sprint("Team ", i), "captain": list[0], "players": players}).Want(201)
	}
	s.bruno.Post("/tournaments/"+id+"/start", nil).OK()
	return id
}

func TestACaptainIsAskedForTheLineUpAndThenEachBoardIsTold(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		carlas := s.RegisterAll("carla", "dario")["carla"].Subscribe()
		teams := [][2]string{{"anna", "carla"}, {"bruno", "dario"}}
		id := s.teamEvent(JSON{"over_the_board": true, "line_up_minutes": 5}, teams...)
		asked := s.wantPushes(s.phone, "Teams: it is time to give your team’s line-up.")[0]
		if !strings.HasPrefix(asked.URL, "/tournaments/"+id+"/teams/") || asked.Header.Get("Ttl") != "294" {
			t.Errorf("pushed %+v", asked)
		}
		s.wantPushes(carlas)
		s.wait(5 * time.Minute)
		s.wantPushes(s.phone, "Teams: you play bruno at table 1, board 1.")
		s.wantPushes(carlas, "Teams: you play dario at table 1, board 2.")

		s.teamEvent(JSON{"rules": blitz}, teams...)
		s.wantPushes(carlas, "Teams: your next opponent is dario.")
	})
}

func TestATeamsByeIsToldToItsPlayers(t *testing.T) {
	s := newStage(t)
	s.RegisterAll("carla", "dario", "elena", "fabio")
	id := s.teamEvent(JSON{"over_the_board": true}, [2]string{"carla", "anna"}, [2]string{"bruno", "dario"}, [2]string{"elena", "fabio"})
	byes := 0
	for round := 1; round <= 3; round++ {
		s.wait(pushDelay)
		pushes := s.phone.Pushes()
		if len(pushes) != 1 {
			t.Fatalf("round %d: pushed %+v", round, pushes)
		}
		byes += strings.Count(pushes[0].Body, "a bye")
		encounters := apptest.As[struct {
			Items []struct {
				Round   int
				Matches []string
			}
		}](s.bruno.Get("/tournaments/" + id + "/encounters").OK())
		for _, encounter := range encounters.Items {
			for _, matchID := range encounter.Matches {
				if encounter.Round == round {
					s.bruno.SetResult(id, matchID, desk.ResultInput{Outcome: tournament.FirstWins})
				}
			}
		}
	}
	if byes != 1 {
		t.Errorf("%d byes were told", byes)
	}
}
