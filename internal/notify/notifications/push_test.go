package notifications_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

const (
	yourTurn   = "It is your turn against bruno."
	challenged = "bruno has challenged you."
)

func TestAPushDecryptsToItsNoticeAndArrivesOnceWithTwoServers(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		twin := s.Twin()
		settleBoth := func() {
			var both sync.WaitGroup
			both.Go(s.Settle)
			both.Go(twin.Settle)
			both.Wait()
		}
		game := s.annaToMove(byPost)
		var first apptest.Push
		for turn := range 5 {
			settleBoth()
			s.Leap(pushDelay)
			settleBoth()
			s.Leap(time.Minute)
			settleBoth()
			pushes := s.phone.Pushes()
			if len(pushes) != 1 {
				t.Fatalf("turn %d: %d pushes", turn, len(pushes))
			}
			if first = pushes[0]; first.Title != "Damiera" || first.Body != yourTurn || first.URL != "/games/"+game.ID || first.Kind != "turn" {
				t.Errorf("pushed %+v", first)
			}
			game = s.players.PlayFirst(game, 2)
		}
		for name, want := range map[string]string{"Content-Encoding": "aes128gcm", "Ttl": "86400", "Urgency": "normal"} {
			if got := first.Header.Get(name); got != want {
				t.Errorf("%s is %q, want %q", name, got, want)
			}
		}
		for _, site := range []*apptest.Site{s.Site, twin} {
			wantSignature(t, first, s.anna.Login().On(site).Get("/me/notifications").OK().String("push_key"), s.phone.URL)
		}
	})
}

// wantSignature checks a push as its push service would (RFC 8292).
func wantSignature(t *testing.T, push apptest.Push, siteKey, service string) {
	t.Helper()
	token, named, _ := strings.Cut(strings.TrimPrefix(push.Header.Get("Authorization"), "vapid t="), ", k=")
	point, err := base64.RawURLEncoding.DecodeString(siteKey)
	if err != nil || named != siteKey {
		t.Fatalf("signed with %q, want %q: %v", named, siteKey, err)
	}
	key := func(*jwt.Token) (any, error) { return ecdsa.ParseUncompressedPublicKey(elliptic.P256(), point) }
	if _, err := jwt.Parse(token, key, jwt.WithAudience(service), jwt.WithSubject(publicURL), jwt.WithExpirationRequired()); err != nil {
		t.Error(err)
	}
}

func TestEachDeviceIsToldInThePlayersLanguageAndOnlyTheChosenKinds(t *testing.T) {
	s := newStage(t)
	tablet := s.anna.Subscribe()
	choose(s.anna, JSON{"push": []string{"challenge"}, "language": "it"}).OK()
	s.annaToMove(byPost)
	id := s.challengeAnna()
	for _, device := range []*apptest.Device{s.phone, tablet} {
		if push := s.wantPushes(device, "bruno ti ha lanciato una sfida.")[0]; push.URL != "/challenges/"+id || push.Lang != "it" {
			t.Errorf("pushed %+v", push)
		}
	}
}

func TestTheLongestNamesFitInAPush(t *testing.T) {
	s := newStage(t)
	name := strings.Repeat("<", 100)
	_, guests := s.bruno.NewClub("Test", strings.Repeat("&", 100))
	id := s.bruno.InRoom(JSON{"name": name}, "anna", guests[0])
	pushed := s.wantPushes(s.phone, name+": you play "+strings.Repeat("&", 100)+" at board 1.")[0]
	if pushed.URL != "/tournaments/"+id {
		t.Errorf("pushed %+v", pushed)
	}
}

func TestADeadSubscriptionIsDropped(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		forgotten, refusing := s.anna.Subscribe(), s.anna.Subscribe()
		s.phone.Answer(http.StatusGone)
		forgotten.Answer(http.StatusNotFound)
		refusing.Answer(http.StatusForbidden)
		s.challengeAnna()
		s.wait(pushDelay)
		if left := s.anna.Login().Get("/me/push-subscriptions").OK(); left.Len("items") != 1 || left.Value("items.0.failing_since") == nil {
			t.Fatalf("left %s", left.Body)
		}
		s.Advance(7 * 24 * time.Hour)
		s.challengeAnna()
		s.wait(pushDelay)
		if left, tried := s.rows("push_subscriptions"), len(refusing.Take()); left != 0 || tried != 2 || len(s.phone.Take()) != 1 {
			t.Errorf("%d are left, after %d attempts", left, tried)
		}
	})
}

func TestAPassingFailureIsTriedAgainWhenThePushServiceSays(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		s.phone.Handle(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "120")
			w.WriteHeader(http.StatusTooManyRequests)
		})
		s.annaToMove(byPost)
		s.challengeAnna()
		s.wait(pushDelay)
		s.wait(time.Minute)
		if tried := len(s.phone.Take()); tried != 1 {
			t.Fatalf("%d attempts before the time", tried)
		}
		s.phone.Answer(http.StatusCreated)
		s.wait(time.Minute)
		s.wantPushes(s.phone, yourTurn, challenged)
		if since := s.anna.Login().Get("/me/push-subscriptions").Value("items.0.failing_since"); since != nil {
			t.Errorf("still failing since %v", since)
		}
	})
}

func TestAPushIsGivenUpAfterSixAttempts(t *testing.T) {
	s := newStage(t)
	s.phone.Answer(http.StatusServiceUnavailable)
	s.annaToMove(byPost)
	for range 8 {
		s.wait(3 * time.Hour)
	}
	if tried := len(s.phone.Take()); tried != 6 || s.rows("notifications") != 0 {
		t.Errorf("%d attempts", tried)
	}
}

func TestASubscriptionEndsWithItsLogin(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		login := s.anna.Login()
		login.Post("/me/push-subscriptions", s.phone.Subscription()).Want(201)
		s.challengeAnna()
		s.Settle()
		login.Do(http.MethodDelete, "/sessions/current", nil).Want(204)
		s.wantPushes(s.phone)
		if left := s.rows("push_subscriptions"); left != 0 {
			t.Errorf("%d are left", left)
		}
	})
}

func TestADeviceServesWhoeverSubscribedLast(t *testing.T) {
	s := newStage(t)
	s.bruno.Login().Post("/me/push-subscriptions", s.phone.Subscription()).Want(201)
	s.challengeAnna()
	s.anna.Post("/challenges", JSON{"opponent": "bruno"}).Want(201)
	s.wantPushes(s.phone, "anna has challenged you.")
}

func TestTheEleventhDeviceReplacesTheOldest(t *testing.T) {
	s := newStage(t)
	var newest *apptest.Device
	for range 10 {
		s.Leap(time.Second)
		newest = s.anna.Subscribe()
	}
	list := s.anna.Login().Get("/me/push-subscriptions").OK()
	if list.Len("items") != 10 || strings.Contains(string(list.Body), "secret-path") {
		t.Fatalf("listed %s", list.Body)
	}
	s.anna.Login().Post("/me/push-subscriptions/"+list.String("items.0.id")+"/test", nil).Want(202)
	s.wantPushes(newest, "Notifications reach this device.")
	s.challengeAnna()
	s.wantPushes(s.phone)
}

func TestPushesPassTheGuardOfWebhooks(t *testing.T) {
	t.Parallel()
	site := apptest.New(t, apptest.FakeTime)
	anna, device := site.Register("anna").Login(), apptest.NewDevice(t)
	subscription := device.Subscription()
	anna.Post("/me/push-subscriptions", subscription).Refused(422, "push_not_public")

	subscription["endpoint"] = strings.Replace(device.URL, "127.0.0.1", "localhost", 1)
	id := anna.Post("/me/push-subscriptions", subscription).Want(201).String("id")
	anna.Post("/me/push-subscriptions/"+id+"/test", nil).Want(202)
	site.Settle()
	if len(device.Take()) != 0 || anna.Get("/me/push-subscriptions").Value("items.0.failing_since") == nil {
		t.Error("a name for loopback was called, or was not tried")
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	s := newStage(t)
	elsewhere := apptest.NewReceiver(t)
	s.phone.Handle(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere.URL, http.StatusTemporaryRedirect)
	})
	s.challengeAnna()
	if s.wantPushes(s.phone, challenged); len(elsewhere.Take()) != 0 {
		t.Error("it was followed")
	}
}

func TestABadSubscriptionIsRefusedWithItsCause(t *testing.T) {
	s := newStage(t)
	for code, spoil := range map[string][]func(whole, keys JSON){
		"bad_push_endpoint": {
			func(whole, _ JSON) { whole["endpoint"] = "no address" },
			func(whole, _ JSON) { whole["endpoint"] = strings.Replace(s.phone.URL, "//", "//user:password@", 1) },
			func(whole, _ JSON) { whole["endpoint"] = s.phone.URL + "/" + strings.Repeat("é", 1500) },
		},
		"bad_push_key": {
			func(_, keys JSON) { keys["p256dh"] = "not base64!" },
			func(_, keys JSON) { keys["p256dh"] = "B" + strings.Repeat("A", 86) },
		},
		"bad_push_secret": {func(_, keys JSON) { keys["auth"] = "c2hvcnQ" }},
	} {
		for _, one := range spoil {
			whole := s.phone.Subscription()
			one(whole, whole["keys"].(JSON))
			s.anna.Login().Post("/me/push-subscriptions", whole).Refused(422, code)
		}
	}
	padded := s.phone.Subscription()
	keys := padded["keys"].(JSON)
	keys["p256dh"], keys["auth"] = strings.NewReplacer("-", "+", "_", "/").Replace(keys["p256dh"].(string))+"=", keys["auth"].(string)+"=="
	s.anna.Login().Post("/me/push-subscriptions", padded).Want(201)
	s.challengeAnna()
	s.wantPushes(s.phone, challenged)
}

func TestChoicesAreCheckedAndNameTheVersionThatWasSeen(t *testing.T) {
	s := newStage(t)
	first := s.anna.Login().Get("/me/notifications").OK()
	if first.Len("push") != 5 || first.Len("mail") != 0 {
		t.Errorf("the first choices are %s", first.Body)
	}
	choose(s.anna, JSON{"push": []string{"gossip"}}).Want(422)
	chosen := choose(s.anna, JSON{"push": []string{"round", "turn", "round"}, "version": first.Int("version")}).OK()
	choose(s.anna, JSON{"push": []string{}, "version": first.Int("version")}).Refused(409, "notifications_changed")
	if got := fmt.Sprint(chosen.Value("push"), s.anna.Login().Get("/me/export").Value("account.notifications.push")); got != "[turn round] [turn round]" {
		t.Errorf("chose and downloaded %s", got)
	}
	choose(apptest.New(t).Register("anna"), JSON{"mail": []string{"turn"}}).Refused(409, "mail_off")
}

func TestDeletingAnAccountLeavesNothingAndSendsNothing(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		s.mailAnna("turn")
		s.annaToMove(byPost)
		look(s.Site, s.anna.Dial(), "/challenges")
		s.anna.Login().Post("/me/delete", JSON{"password": apptest.Password}).Want(204)
		s.wait(time.Hour)
		s.wantPushes(s.phone)
		s.wantMails(0)
		for _, table := range []string{"recipients", "push_subscriptions", "notifications", "noted_occasions", "looks"} {
			if left := s.rows(table); left != 0 {
				t.Errorf("%s has %d rows", table, left)
			}
		}
	})
}
