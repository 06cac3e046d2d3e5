package pupils_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

// school has a club with two pupils, and beside it an ordinary account and the pupil of another club.
type school struct {
	*apptest.Site
	club, otherClub                         string
	teacher, pupil, mate, outsider, foreign *apptest.Client
}

func eachSchool(t *testing.T, test func(*testing.T, school)) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		s := school{Site: site, teacher: site.Register("teacher"), outsider: site.Register("outsider")}
		s.club = s.teacher.Post("/clubs", JSON{"name": "Test school"}).Want(201).String("id")
		s.otherClub = s.outsider.Post("/clubs", JSON{"name": "Another"}).Want(201).String("id")
		s.pupil, s.mate = s.teacher.Pupil(s.club, "Alunno Uno"), s.teacher.Pupil(s.club, "Alunno Due")
		s.foreign = s.outsider.Pupil(s.otherClub, "Alunno Altrove")
		test(t, s)
	})
}

func wantOffered(t *testing.T, reader *apptest.Client, path, offer string, want bool) {
	t.Helper()
	if strings.Contains(webtest.As(reader).Get(path).Want(200).HTML, offer) != want {
		t.Errorf("%s, to %s: offers %s is not %v", path, reader.Username, offer, want)
	}
}

func TestChallengesStayWithinTheClub(t *testing.T) {
	eachSchool(t, func(t *testing.T, s school) {
		for _, other := range []*apptest.Client{s.outsider, s.foreign} {
			for _, pair := range [][2]*apptest.Client{{s.pupil, other}, {other, s.pupil}} {
				from, to := pair[0], pair[1]
				from.Post("/challenges", JSON{"opponent": to.Username}).Refused(403, "pupils_play_in_club")
				wantOffered(t, from, "/players/"+to.Username, "/challenges/new?opponent", false)
				for _, unlisted := range []bool{false, true} {
					path := "/challenges/" + from.Post("/challenges", JSON{"unlisted": unlisted}).Want(201).String("id")
					to.Post(path+"/accept", nil).Refused(403, "pupils_play_in_club")
					wantOffered(t, to, path, "/accept", false)
					if to.Get("/challenges").OK().Len("items") != 0 {
						t.Errorf("%s sees the challenge of %s", to.Username, from.Username)
					}
					from.Post(path+"/cancel", nil).OK()
				}
			}
		}

		open := s.pupil.Post("/challenges", JSON{}).Want(201).String("id")
		for reader, want := range map[*apptest.Client]int{s.pupil: 1, s.mate: 1, s.teacher: 1, s.Stranger(): 0} {
			if got := reader.Get("/challenges").OK().Len("items"); got != want {
				t.Errorf("%q sees %d challenges", reader.Username, got)
			}
		}
		wantOffered(t, s.mate, "/players/"+s.pupil.Username, "/challenges/new?opponent", true)
		s.mate.Post("/challenges/"+open+"/accept", nil).OK()
		computer := s.Stranger().Get("/computers").OK().String("items.0.username")
		if s.pupil.Post("/challenges", JSON{"opponent": computer}).Want(201).String("match_id") == "" {
			t.Error("the computer did not accept")
		}
	})
}

func TestWhoeverLeavesTheClubLosesItsPupils(t *testing.T) {
	eachSchool(t, func(t *testing.T, s school) {
		s.teacher.JoinClub(s.club, s.outsider)
		game := s.outsider.Challenge(s.pupil, JSON{})
		pending := s.outsider.Post("/challenges", JSON{"opponent": s.mate.Username}).Want(201).String("id")
		s.pupil.Post("/matches/"+game.MatchID+"/resign", nil).OK()
		wantOffered(t, s.pupil, "/matches/"+game.MatchID, "/rematch", true)

		s.outsider.Post("/clubs/"+s.club+"/leave", nil).OK()
		s.mate.Post("/challenges/"+pending+"/accept", nil).Refused(403, "pupils_play_in_club")
		for _, player := range []*apptest.Client{s.pupil, s.outsider} {
			player.Post("/matches/"+game.MatchID+"/rematch", nil).Refused(403, "pupils_play_in_club")
			wantOffered(t, player, "/matches/"+game.MatchID, "/rematch", false)
		}
	})
}

func TestQuickPairingJoinsOnlyPupilsOfOneClub(t *testing.T) {
	eachSchool(t, func(t *testing.T, s school) {
		for _, waiting := range []*apptest.Client{s.outsider, s.foreign, s.pupil} {
			if opponent := waiting.Post("/quick-pairings", JSON{}).Want(201).String("opponent"); opponent != "" {
				t.Fatalf("%s was paired with %s", waiting.Username, opponent)
			}
		}
		if opponent := s.mate.Post("/quick-pairings", JSON{}).Want(201).String("opponent"); opponent != s.pupil.Username {
			t.Errorf("paired with %q", opponent)
		}
	})
}

func TestAMatchWithAPupilHasNoChat(t *testing.T) {
	eachSchool(t, func(t *testing.T, s school) {
		game := s.pupil.Challenge(s.teacher, JSON{})
		chat := "/matches/" + game.MatchID + "/chat"
		for _, player := range []*apptest.Client{s.pupil, s.teacher} {
			player.Get(chat).Refused(403, "no_chat_with_pupils")
			player.Post(chat, JSON{"text": "Ciao"}).Refused(403, "no_chat_with_pupils")
			player.Do(http.MethodPut, chat+"/mute", nil).Refused(403, "no_chat_with_pupils")
			player.Dial("chat:" + game.MatchID).Until(func(m *apptest.Response) bool {
				if m.String("type") == "snapshot" {
					t.Errorf("%s follows the chat", player.Username)
				}
				return m.String("type") == "snapshot" || m.String("type") == "error"
			})
			wantOffered(t, player, "/games/"+game.ID, chat, false)
		}
		s.pupil.Post("/reports", JSON{"player": "teacher", "match_id": game.MatchID, "text": "Test"}).Want(201)
	})
}

func TestPupilsAndOutsidersNeverShareAnEvent(t *testing.T) {
	eachSchool(t, func(t *testing.T, s school) {
		create := func(by *apptest.Client, club string) string {
			return "/tournaments/" + by.Post("/tournaments", JSON{"name": "Test", "format": "round_robin", "club_id": club}).Want(201).String("id")
		}
		refused := func(entrant, organiser *apptest.Client, event, code string) {
			t.Helper()
			entrant.Post(event+"/entries", nil).Refused(403, code)
			organiser.Post(event+"/entrants", JSON{"username": entrant.Username}).Refused(403, code)
			if problem := organiser.Post(event+"/roster", "account\n"+entrant.Username).Refused(422, "bad_roster_row").String("problem"); problem != code {
				t.Errorf("a roster's problem is %s, want %s", problem, code)
			}
			wantOffered(t, entrant, event, event+"/enter", false)
		}
		refused(s.pupil, s.teacher, create(s.teacher, ""), "pupil_in_other_event")
		refused(s.pupil, s.outsider, create(s.outsider, s.otherClub), "pupil_in_other_event")

		event := create(s.teacher, s.club)
		s.teacher.Post(event+"/roster", "account\noutsider\n"+s.pupil.Username).Refused(422, "bad_roster_row")
		s.outsider.Post(event+"/entries", nil).Want(201)
		refused(s.pupil, s.teacher, event, "pupil_among_outsiders")
		s.outsider.Post(event+"/leave", nil)
		wantOffered(t, s.pupil, event, event+"/enter", true)
		s.pupil.Post(event+"/entries", nil).Want(201)
		refused(s.outsider, s.teacher, event, "outsider_among_pupils")
		s.teacher.Post(event+"/entries", nil).Want(201)
		s.teacher.Post(event+"/entrants", JSON{"level": 1}).Want(201)
		s.teacher.Post(event+"/entrants", JSON{"username": s.mate.Username}).Want(201)

		second := s.teacher.Post("/clubs", JSON{"name": "Second"}).Want(201).String("id")
		s.teacher.Do(http.MethodPut, event, JSON{"name": "Test", "format": "round_robin", "club_id": second}).Refused(422, "event_has_pupils")
		s.teacher.Do(http.MethodPut, event+"/organisers/"+s.pupil.Username, nil).Refused(422, "not_for_pupils")
	})
}
