package lobby_test

import (
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestATimedInvitationWaitsUntilBothAreThere(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		host, friend := site.Register("test-host"), site.Register("test-friend")
		invitation := offer(host, JSON{"unlisted": true, "rules": blitz})
		friend.Post(invitation+"/accept", nil).OK()
		id := firstGame(site, invitation).ID
		ready := func(c *apptest.Client) (clockRuns bool) {
			return c.Post("/games/"+id+"/ready", nil).OK().Value("clock.running") != nil
		}
		if notice := host.Get("/me/agenda").String("notices.0.code"); notice != "invitation_accepted" {
			t.Errorf("the host's notice is %q", notice)
		}
		leave := arrive(friend)
		ready(friend)
		site.Advance(time.Hour)
		leave()
		site.Advance(time.Hour)
		defer arrive(host)()
		if ready(host) {
			t.Fatal("the clock runs against a friend who has left")
		}
		site.Advance(time.Hour)
		if !ready(friend) {
			t.Error("both are there, and no clock runs")
		}
	}, apptest.FakeTime)
}

func TestHowLongTheFirstGameWaits(t *testing.T) {
	for name, c := range map[string]struct {
		request JSON
		waits   time.Duration
	}{
		"an open challenge": {JSON{"rules": blitz}, 30 * time.Second},
		"an invitation":     {JSON{"rules": blitz, "unlisted": true}, 24 * time.Hour},
		"the computer":      {JSON{"rules": blitz, "opponent": "computer-1"}, 24 * time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			site := apptest.New(t, apptest.FakeTime)
			author := site.Register("test-author")
			challenge := offer(author, c.request)
			if c.request["opponent"] == nil {
				site.Register("test-other").Post(challenge+"/accept", nil).OK()
			}
			site.Advance(c.waits - time.Second)
			game := firstGame(site, challenge)
			if game.Status != "active" || game.Clock.Running != nil {
				t.Fatalf("a second before the limit: %s %+v", game.Status, game.Clock)
			}
			if c.request["opponent"] != nil && !game.WhitePlayer.Ready && !game.BlackPlayer.Ready {
				t.Error("the computer is not ready")
			}
			site.Advance(time.Second)
			if game = site.Game(game.ID); game.Match.Status != "cancelled" {
				t.Errorf("at the limit the match is %s", game.Match.Status)
			}
			if notice := author.Get("/me/agenda").String("notices.0.code"); notice != "nobody_turned_up" {
				t.Errorf("the author's notice is %q", notice)
			}
		})
	}
}

func TestSittingDownToATimedGameWithdrawsOnesOtherTimedChallenges(t *testing.T) {
	for name, sitDown := range map[string]func(author, rival *apptest.Client){
		"accepted":      func(author, rival *apptest.Client) { author.Challenge(rival, blitz) },
		"accepting":     func(author, rival *apptest.Client) { rival.Challenge(author, blitz) },
		"quick pairing": func(author, rival *apptest.Client) { seek(author, blitz); seek(rival, blitz) },
		"the computer":  func(author, _ *apptest.Client) { offer(author, JSON{"opponent": "computer-1", "rules": blitz}) },
	} {
		t.Run(name, func(t *testing.T) {
			site := apptest.New(t, apptest.FakeTime)
			author, third := site.Register("test-author"), site.Register("test-third")
			open, direct := offer(author, JSON{"rules": blitz}), offer(author, JSON{"rules": blitz, "opponent": third.Username})
			slow, link := offer(author, JSON{"rules": JSON{"clock": JSON{"days_per_move": 1}}}), offer(author, JSON{"rules": blitz, "unlisted": true})
			incoming := offer(third, JSON{"rules": blitz, "opponent": author.Username})
			sitDown(author, site.Register("test-rival"))
			wantStatus(t, site, "cancelled", open, direct)
			wantStatus(t, site, "pending", slow, link, incoming)
		})
	}
}

func TestTimedChallengesAreOutOfReachWhileTheirAuthorPlaysInATournament(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		all := site.RegisterAll("test-author", "test-rival")
		author, third := all["test-author"], site.Register("test-third")
		open, direct := offer(author, JSON{"rules": blitz}), offer(author, JSON{"rules": blitz, "opponent": third.Username})
		quick := seek(author, blitz)
		site.Advance(time.Second)
		event := "/tournaments/" + author.Post("/tournaments", JSON{"name": "Test cup", "format": "single_elimination"}).Want(201).String("id")
		for _, player := range all {
			player.Post(event+"/entries", nil).Want(201)
		}
		author.Post(event+"/start", nil).OK()
		site.Settle()

		third.Post(open+"/accept", nil).Refused(409, "challenger_busy")
		third.Post(direct+"/accept", nil).Refused(409, "challenger_busy")
		waiting := seek(third, blitz)
		wantStatus(t, site, "pending", quick, waiting)
		third.Post(waiting+"/cancel", nil).OK()
		if listed := third.Get("/challenges").Len("items"); listed != 0 {
			t.Errorf("%d challenges are listed", listed)
		}
		author.Post("/matches/"+author.Get(event+"/matches").String("items.0.id")+"/resign", nil).OK()
		third.Post(open+"/accept", nil).OK()
	}, apptest.FakeTime)
}

func TestANamedChallengeMadeDuringAGameCanBeAccepted(t *testing.T) {
	all := apptest.New(t, apptest.FakeTime).RegisterAll("test-author", "test-rival", "test-third")
	all.Play(all["test-author"].Challenge(all["test-rival"], blitz), "22-18", "9-13")
	all["test-author"].Challenge(all["test-third"], blitz)
	all["test-third"].Post(offer(all["test-rival"], JSON{"rules": blitz})+"/accept", nil).Refused(409, "challenger_busy")
}

func TestADeclinedChallengeGivesANoticeThatKeepsNoName(t *testing.T) {
	site := apptest.New(t)
	author, other := site.Register("test-author"), site.Register("test-other")
	challenge := offer(author, JSON{"opponent": other.Username})
	other.Post(challenge+"/decline", nil).OK()
	other.Post(challenge+"/decline", nil).Refused(409, "challenge_closed")
	agenda := author.Get("/me/agenda")
	if agenda.Len("notices") != 1 || agenda.String("notices.0.code") != "challenge_declined" || agenda.String("notices.0.args.Name") != other.Username {
		t.Fatalf("agenda %s", agenda.Body)
	}
	stored, err := site.DB.Read(t.Context()).Notices(author.ID, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, value := range stored[0].Args {
		if strings.Contains(value, other.Username) {
			t.Errorf("the name would outlive its account: %v", stored[0].Args)
		}
	}
}

func TestTheChallengerChoosesASide(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		author, other := site.Register("test-author"), site.Register("test-other")
		colourOf := func(challenge string) string {
			if firstGame(site, challenge).White == author.Username {
				return "white"
			}
			return "black"
		}
		positions := []JSON{
			{"fen": "W:W21,22:B1,2"}, {"fen": "B:W21,22:B1,2"}, {"variant": "english", "fen": "W:W21,22:B1,2"}, {"variant": "english", "rated": false},
		}
		for _, rules := range positions {
			for colour, opposite := range map[string]string{"white": "black", "black": "white"} {
				person := offer(author, JSON{"colour": colour, "rules": rules})
				shown := other.Post(person+"/accept", nil).OK()
				computer := offer(author, JSON{"colour": colour, "rules": rules, "opponent": "computer-1"})
				match := "/matches/" + shown.String("match_id")
				other.Post(match+"/resign", nil).OK()
				other.Post(match+"/rematch", nil).OK()
				rematch := "/challenges/" + author.Post(match+"/rematch", nil).OK().String("id")
				if shown.String("colour") != colour || colourOf(person) != colour || colourOf(computer) != colour || colourOf(rematch) != opposite {
					t.Errorf("%v as %s: %s against a person, %s against the computer, %s in the rematch",
						rules, colour, colourOf(person), colourOf(computer), colourOf(rematch))
				}
			}
		}
		author.Post("/challenges", JSON{"colour": "white"}).Refused(422, "colour_rated")
		author.Post("/challenges", JSON{"colour": "green", "rules": JSON{"rated": false}}).Want(422)
	})
}

func TestAnAcceptedRematchIsNewsOnTheOldMatch(t *testing.T) {
	site := apptest.New(t)
	one, two := site.Register("test-one"), site.Register("test-two")
	id := one.Challenge(two, nil).MatchID
	one.Post("/matches/"+id+"/resign", nil).OK()
	rematch := one.Post("/matches/"+id+"/rematch", nil).OK().String("id")
	offered := site.Match(id).Version
	two.Post("/challenges/"+rematch+"/accept", nil).OK()
	if site.Match(id).Version <= offered {
		t.Error("those who watch the match are not told")
	}
}
