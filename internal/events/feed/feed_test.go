package feed_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/feed"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/feeddb"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

type JSON = apptest.JSON

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ticker follows the feed through the API.
type ticker struct {
	site   *apptest.Site
	cursor string
}

func told(r feed.FeedResult) string {
	if r.Outcome == nil {
		return r.Kind
	}
	return r.Kind + " " + string(*r.Outcome)
}

func (k *ticker) want(news ...string) []feed.FeedResult {
	k.site.T.Helper()
	page := apptest.As[feed.FeedPage](k.site.Stranger().Get("/results?cursor=" + k.cursor).OK())
	var got []string
	for _, item := range page.Items {
		got = append(got, told(item))
	}
	if k.cursor = page.Next; !slices.Equal(got, news) || page.Next == "" {
		k.site.T.Fatalf("the feed has %q and then %q, want %q", got, page.Next, news)
	}
	return page.Items
}

func room(organiser *apptest.Client, guests int, visibility storage.Visibility) *webtest.Event {
	plan := webtest.InRoom(tournament.Swiss)
	plan.Visibility, plan.Rounds, plan.ManualRounds = visibility, 2, true
	event := webtest.NewEvent(organiser, plan).Guests(guests).Start()
	if len(event.Open()) == 0 {
		organiser.Post(event.Path+"/release", nil).OK()
	}
	return event
}

func outcome(o tournament.Outcome) desk.ResultInput { return desk.ResultInput{Outcome: o} }

func TestResultsAreToldAsTheyWereStored(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		k, p := &ticker{site: site}, site.RegisterAll("one", "two")
		k.want()
		event := room(p["one"], 5, storage.Public)
		boards := event.Open()
		event.Set(boards[0], outcome(tournament.FirstWins)).Set(boards[0], outcome(tournament.FirstWins))
		event.Set(boards[0], outcome(tournament.Drawn)).Set(boards[1], outcome(tournament.SecondWins))
		event.Set(boards[0], outcome(events.NotPlayed))
		first := k.want("recorded first", "corrected draw", "recorded second", "retracted")[0]
		if first.MatchID != boards[0].MatchID || *first.TournamentID != event.ID || first.First != boards[0].First || first.FirstGames != 1 {
			t.Errorf("the first item is %+v", first)
		}
		k.want()

		late := &ticker{site, site.Stranger().Get("/results?from=now").OK().String("next")}
		game := p["one"].Challenge(p["two"], JSON{})
		p["two"].Post("/games/"+p.PlayFirst(game, 2).ID+"/resign", nil).OK()
		won := "recorded " + *site.Match(game.MatchID).Outcome
		if item := k.want(won)[0]; item.TournamentID != nil || item.MatchID != game.MatchID {
			t.Errorf("a challenge is told as %+v", item)
		}
		late.want(won)
		site.Stranger().Get("/results?cursor=LTE").Refused(422, "bad_cursor")

		p["one"].Do("DELETE", event.Path, nil).Want(204)
		(&ticker{site: site}).want(won)
	})
}

func TestAHiddenEventIsToldOnlyWhilePublic(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		k, organiser := &ticker{site: site}, site.Register("organiser")
		event, open := room(organiser, 4, storage.Private), room(organiser, 4, storage.Public)
		become := func(visibility storage.Visibility) {
			plan := organiser.Get(event.Path).Value("plan").(JSON)
			plan["visibility"] = visibility
			organiser.Do("PUT", event.Path, plan).OK()
			site.Settle()
		}
		board := event.Open()[0]
		event.Set(board, outcome(tournament.FirstWins))
		open.Set(open.Open()[0], outcome(tournament.Drawn))
		k.want("recorded draw")
		become(storage.Unlisted)
		event.Set(board, outcome(tournament.SecondWins))
		k.want()
		become(storage.Public)
		k.want("recorded first", "corrected second")
		become(storage.Private)
		(&ticker{site: site}).want("recorded draw")
		become(storage.Public)
		k.want()
	})
}

func TestACursorOutlivesARewindAndASlowClock(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		k, event := &ticker{site: site}, room(site.Register("organiser"), 4, storage.Public)
		boards := event.Open()
		event.Set(boards[0], outcome(tournament.FirstWins))
		k.want("recorded first")
		site.Advance(time.Second)
		earlier, later := ids.New(), ids.New()
		check(t, site.DB.Write(t.Context(), func(tx *storage.Tx) error {
			if err := feeddb.DeleteOf(tx, event.ID); err != nil {
				return err
			}
			if err := feeddb.SetLastNumber(tx, 0); err != nil {
				return err
			}
			return tx.Insert([]feeddb.Result{
				{MatchID: boards[1].MatchID, MatchVersion: 2, ID: later, TournamentID: event.ID, Kind: "recorded", Outcome: match.Draw},
				{MatchID: boards[1].MatchID, MatchVersion: 3, ID: earlier, TournamentID: event.ID, Kind: "retracted"},
			})
		}))
		k.want("recorded draw", "retracted")
	}, apptest.FakeTime)
}

// history is what was said of each match, in order.
type history map[string][]string

// follow reads the feed in pages of any size, until it is empty after the writers are done.
func follow(t *testing.T, site *apptest.Site, random *rand.Rand, done *atomic.Bool, read *atomic.Int64) (all []feed.FeedResult) {
	for cursor := ""; ; {
		last := done.Load()
		page, err := site.Events.Feed.Read(t.Context(), feed.FeedQuery{Request: paging.Request{Cursor: cursor, Limit: 1 + random.IntN(7)}})
		if err != nil {
			t.Error(err)
			return all
		}
		all, cursor = append(all, page.Items...), page.Next
		if read.Add(int64(len(page.Items))); len(page.Items) == 0 && last {
			return all
		}
		time.Sleep(time.Duration(random.IntN(3)) * time.Millisecond)
	}
}

// scribble types, corrects and takes back results at random, and returns what it has done.
func scribble(t *testing.T, event *webtest.Event, boards []events.Pairing, random *rand.Rand, acts int) history {
	done, now := history{}, map[string]tournament.Outcome{}
	for acts > 0 {
		id := boards[random.IntN(len(boards))].MatchID
		next := []tournament.Outcome{tournament.FirstWins, tournament.SecondWins, tournament.Drawn, ""}[random.IntN(4)]
		in, said := outcome(next), "corrected "+string(next)
		switch {
		case next == now[id]:
			continue
		case next == "":
			in, said = outcome(events.NotPlayed), "retracted"
		case now[id] == "":
			said = "recorded " + string(next)
		}
		if err := event.Organiser.Site.Events.Desk.SetResult(t.Context(), event.Organiser.Actor(), event.ID, id, in); err != nil {
			t.Error(err)
		}
		done[id], now[id], acts = append(done[id], said), next, acts-1
	}
	return done
}

// holdBack stores a result, and returns the function that lets its transaction commit.
func holdBack(t *testing.T, site *apptest.Site, matchID string) (commit func()) {
	stored, release, committed := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		committed <- site.DB.Write(t.Context(), func(tx *storage.Tx) error {
			m, err := tx.LockMatch(matchID)
			if err == nil {
				err = site.Play.SetResult(tx, m, match.First, match.Score{First: 1}, "")
			}
			close(stored)
			<-release
			return err
		})
	}()
	<-stored
	return func() { close(release); check(t, <-committed) }
}

func TestEveryReaderSeesEveryResultOnceUnderConcurrentWriters(t *testing.T) {
	t.Parallel()
	const writers, readers, acts = 4, 3, 15
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		organiser, servers := site.Register("organiser"), []*apptest.Site{site, site}
		late := room(organiser, 4, storage.Public).Open()[0].MatchID
		rooms, boards := make([]*webtest.Event, writers), make([][]events.Pairing, writers)
		for i := range rooms {
			rooms[i] = room(organiser, 8, storage.Public)
			boards[i] = rooms[i].Open()[1:] // The round never ends.
		}
		// SQLite's one writer cannot be overtaken.
		commit := func() { holdBack(t, site, late)() }
		if site.DB.Postgres() {
			servers[1], commit = site.Twin(), holdBack(t, site, late)
		}
		var reading, writing sync.WaitGroup
		var done atomic.Bool
		var read atomic.Int64
		seen, written := make([][]feed.FeedResult, readers), make([]history, writers)
		for i := range seen {
			reading.Go(func() { seen[i] = follow(t, servers[i%2], rand.New(rand.NewPCG(1, uint64(i))), &done, &read) })
		}
		for i, event := range rooms {
			event.Organiser = organiser.On(servers[i%2])
			writing.Go(func() { written[i] = scribble(t, event, boards[i], rand.New(rand.NewPCG(2, uint64(i))), acts) })
		}
		writing.Wait()
		site.Eventually("every reader is past the later results", func() bool { return read.Load() >= readers*writers*acts })
		commit()
		done.Store(true)
		reading.Wait()

		want := history{late: {"recorded first"}}
		for _, part := range written {
			maps.Copy(want, part)
		}
		for i, items := range seen {
			got := history{}
			for _, item := range items {
				got[item.MatchID] = append(got[item.MatchID], told(item))
			}
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("reader %d saw\n%v\nof\n%v", i, got, want)
			}
			if !slices.EqualFunc(items, seen[0], func(a, b feed.FeedResult) bool { return a.ID == b.ID }) {
				t.Errorf("reader %d saw another order than the first", i)
			}
		}
	})
}

func TestAReaderNumbersMoreThanOneBatch(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p, matches := site.RegisterAll("one", "two"), make([]*storage.Match, 700)
		rules := site.Match(p["one"].Challenge(p["two"], JSON{}).MatchID).Rules
		for i := range matches {
			matches[i] = &storage.Match{FirstID: p["one"].ID, SecondID: p["two"].ID, Rules: rules, Status: storage.Finished, Outcome: match.Draw}
		}
		check(t, site.DB.Write(t.Context(), func(tx *storage.Tx) error { return site.Play.Create(tx, matches...) }))
		(&ticker{site, site.Stranger().Get("/results?from=now").OK().String("next")}).want()
		var done atomic.Bool
		done.Store(true)
		all := follow(t, site, rand.New(rand.NewPCG(3, 3)), &done, new(atomic.Int64))
		if !slices.EqualFunc(all, matches, func(r feed.FeedResult, m *storage.Match) bool { return r.MatchID == m.ID }) {
			t.Errorf("%d results of %d, or in another order", len(all), len(matches))
		}
	})
}
