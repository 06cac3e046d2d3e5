package notifications_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
	"github.com/damiera/damiera/internal/testkit/mailtest"
)

type JSON = apptest.JSON

const (
	publicURL = "https://dama.example.org"
	// pushDelay is enough for what is queued to be pushed.
	pushDelay = 6 * time.Second
)

var (
	byPost = JSON{"clock": JSON{"days_per_move": 3}}
	blitz  = JSON{"clock": JSON{"initial_seconds": 180, "increment_seconds": 0}}
)

// stage is a site on fake time that may push to loopback, and has a mail server. Only anna wants notifications.
type stage struct {
	*apptest.Site
	post        *mailtest.Server
	anna, bruno *apptest.Client
	players     apptest.Players
	phone       *apptest.Device
}

func eachStage(t *testing.T, test func(*testing.T, *stage)) {
	t.Parallel()
	migrated.Each(t, func(t *testing.T, location string) { test(t, startStage(t, location)) })
}

func newStage(t *testing.T, options ...apptest.Option) *stage {
	t.Parallel()
	return startStage(t, migrated.SQLite(t), options...)
}

func startStage(t *testing.T, location string, options ...apptest.Option) *stage {
	s := &stage{post: mailtest.Start(t, "smtp+plain")}
	withMail := func(_ *apptest.Site, c *app.Config) { c.Mail, c.PublicURL = s.post.Config, publicURL }
	s.Site = apptest.Start(t, location, append(options, apptest.FakeTime, apptest.CallsLoopback, withMail)...)
	s.players = s.RegisterAll("anna", "bruno")
	s.anna, s.bruno = s.players["anna"], s.players["bruno"]
	s.phone = s.anna.Subscribe()
	return s
}

// wait lets the site notice what has happened, and then lets time pass.
func (s *stage) wait(d time.Duration) {
	s.T.Helper()
	s.Settle()
	s.Advance(d)
}

// wantPushes waits as long as a push may, and checks all that a device has been told since the last time.
func (s *stage) wantPushes(device *apptest.Device, bodies ...string) []apptest.Push {
	s.T.Helper()
	s.wait(pushDelay)
	pushes := device.Pushes()
	var got []string
	for _, push := range pushes {
		got = append(got, push.Body)
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(bodies))) {
		s.T.Fatalf("pushed %q, want %q", got, bodies)
	}
	return pushes
}

// annaToMove starts a game with bruno, in which it has just become her turn.
func (s *stage) annaToMove(rules JSON) *play.Game {
	s.T.Helper()
	game := s.anna.Challenge(s.bruno, rules)
	if game.White == "anna" {
		return s.players.PlayFirst(game, 2)
	}
	return s.players.PlayFirst(game, 1)
}

func (s *stage) challengeAnna() string {
	s.T.Helper()
	return s.bruno.Post("/challenges", JSON{"opponent": "anna"}).Want(201).String("id")
}

func choose(player *apptest.Client, change JSON) *apptest.Response {
	return player.Login().Do(http.MethodPatch, "/me/notifications", change)
}

// look puts a page in view on an open socket.
func look(site *apptest.Site, socket *apptest.Socket, page string) {
	site.T.Helper()
	socket.Send(JSON{"type": "look", "page": page})
	socket.Send(JSON{"type": "ping"})
	socket.Until(func(message *apptest.Response) bool { return message.String("type") == "pong" })
	site.Settle()
}

// mailAnna gives her a confirmed address, to which some kinds go.
func (s *stage) mailAnna(kinds ...string) {
	s.T.Helper()
	s.anna.Login().Do(http.MethodPut, "/me/email", JSON{"address": "anna@example.org", "password": apptest.Password}).Want(204)
	s.Settle()
	token := regexp.MustCompile(`token=(\S+)`).FindStringSubmatch(s.post.Take()[0].Text)[1]
	s.Stranger().Post("/email-verifications", JSON{"token": token}).Want(204)
	choose(s.anna, JSON{"mail": append([]string{}, kinds...)}).OK()
}

func (s *stage) rows(table string) (count int) {
	s.T.Helper()
	if err := dbtest.Open(s.T, s.Config.Storage.Location).QueryRow(fmt.Sprint("SELECT count(*) FROM ", table)).Scan(&count); err != nil {
		s.T.Fatal(err)
	}
	return count
}
