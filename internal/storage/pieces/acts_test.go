package pieces_test

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/events/careers"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

const field = 12

func smallPieces(_ *apptest.Site, config *app.Config) { config.Storage.PieceRows = pieceRows }

func roster(heading, line string) []byte {
	for i := range field {
		heading += "\n" + fmt.Sprintf(line, i)
	}
	return []byte(heading)
}

// trf is a Swiss of one round, in which the upper half has won.
func trf() []byte {
	file := []byte("012 Test import\nXXR 1\n")
	for i := range field {
		file = fmt.Appendf(file, "001 %4d      %-33s %4d %27s %d.0 %4d  %4d %c %[5]d\n",
			i+1, fmt.Sprint("Test Imported", i), 2000-i, "", 1-i/(field/2), i+1, (i+field/2)%field+1, "wb"[i/(field/2)])
	}
	return file
}

// census counts what the acts make and change.
func census(t *testing.T, db *sql.DB) map[string]int {
	counts := map[string]int{}
	for _, rows := range []string{
		"tournaments", "entries", "entries WHERE state = 'drawn'", "pairings", "pairings WHERE voided", "placings", "results", "desk_acts",
		"matches", "games", "games WHERE status = 'paused'", "players", "people", "people WHERE keeper_id = ''", "memberships", "notices",
	} {
		counts[rows] = number(t, db, "SELECT count(*) FROM "+rows)
	}
	return counts
}

// witness watches large acts on a site.
type witness struct {
	*apptest.Site
	t   *testing.T
	sql *sql.DB
}

// act does one. On SQLite it must be written in pieces, and be completed by a server that starts after a crash in its middle.
func (w witness) act(name string, act func() error) {
	w.t.Helper()
	var mu sync.Mutex
	var crashed string
	w.DB.OnHold(func(time.Duration) {
		mu.Lock()
		defer mu.Unlock()
		if crashed == "" && number(w.t, w.sql, "SELECT coalesce(min(number), 0) FROM pieces JOIN decided_changes ON id = change_id") > 0 {
			crashed = image(w.t, w.sql)
		}
	})
	if err := act(); err != nil {
		w.t.Fatalf("%s: %v", name, err)
	}
	w.DB.OnHold(func(time.Duration) {})
	if w.Advance(3 * time.Second); w.DB.Postgres() {
		return
	}
	mu.Lock()
	defer mu.Unlock()
	if crashed == "" {
		w.t.Fatalf("%s was not written in pieces", name)
	}
	restarted := apptest.Start(w.t, "", func(_ *apptest.Site, config *app.Config) { *config = w.Config; config.Storage.Location = crashed })
	restarted.Settle()
	restarted.Stop()
	if got, want := census(w.t, dbtest.Open(w.t, crashed)), census(w.t, w.sql); !maps.Equal(got, want) {
		w.t.Errorf("%s, after a crash, leaves\n%v, and without one\n%v", name, got, want)
	}
}

// whole does an act while a reader counts some of its rows. The reader must find none of them, or all.
func (w witness) whole(name string, all int, count func() (int, error), act func() error) {
	w.t.Helper()
	var done atomic.Bool
	var reader sync.WaitGroup
	reader.Go(func() {
		for last := false; !last; time.Sleep(time.Millisecond) {
			last = done.Load()
			if seen, err := count(); err != nil || seen != all && (seen != 0 || last) {
				w.t.Errorf("%s: a reader saw %d of %d, and %v", name, seen, all, err)
				return
			}
		}
	})
	defer reader.Wait()
	defer done.Store(true)
	w.act(name, act)
}

func eachSite(t *testing.T, test func(context.Context, witness, *apptest.Client)) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		test(t.Context(), witness{site, t, dbtest.Open(t, site.Config.Storage.Location)}, site.Register("arbiter"))
	}, apptest.FakeTime, apptest.Limited, smallPieces)
}

func TestAnOnlineEventIsWrittenInPieces(t *testing.T) {
	eachSite(t, func(ctx context.Context, w witness, arbiter *apptest.Client) {
		for i := range field {
			w.Register(fmt.Sprint("player", i))
		}
		actor := arbiter.Actor()
		id := arbiter.Post("/tournaments", apptest.JSON{"name": "Test", "format": "swiss", "rounds": 3}).Want(http.StatusCreated).String("id")
		w.whole("the roster", field, func() (int, error) {
			snap, err := w.Events.Reading.Read(ctx, id)
			if err != nil {
				return 0, err
			}
			return len(snap.Entries), nil
		}, func() error { return w.Events.Rosters.ImportRoster(ctx, actor, id, roster("account", "player%d")) })

		w.whole("the first round", field/2, func() (int, error) {
			games, err := w.DB.Read(ctx).OpenGames(auth.Actor{}, id, paging.Window{Size: field})
			return len(games), err
		}, func() error {
			var starters sync.WaitGroup
			var outcomes [2]error
			for i := range outcomes {
				starters.Go(func() { outcomes[i] = w.Events.Plans.Start(ctx, actor, id) })
			}
			if starters.Wait(); outcomes[0] != nil && outcomes[1] != nil || !fault.Is(cmp.Or(outcomes[:]...), "tournament_started") {
				return fmt.Errorf("two starts gave %v", outcomes)
			}
			return nil
		})
		w.act("the pause", func() error { return w.Events.Desk.Pause(ctx, actor, id, "") })
		w.act("resuming", func() error { return w.Events.Desk.Resume(ctx, actor, id, "") })
		w.act("an announcement", func() error { return w.Events.Desk.Announce(ctx, actor, id, "Test") })
		w.act("cancelling", func() error { return w.Events.Desk.Cancel(ctx, actor, id, "") })
		// A line of chat that got in between the pieces would keep its match from going.
		first := w.Event(id).Pairings[0]
		var chatting sync.WaitGroup
		chatting.Go(func() {
			for range 10 {
				_, _ = w.Lobby.Say(ctx, auth.Actor{PlayerID: first.FirstID, Scopes: auth.AllScopes()}, first.MatchID, "Test") // It may be too late.
				time.Sleep(5 * time.Millisecond)
			}
		})
		w.act("the deletion", func() error {
			defer chatting.Wait()
			return w.Events.Plans.Delete(ctx, actor, id, 0)
		})
		if left := census(w.t, w.sql); left["tournaments"]+left["entries"]+left["matches"]+left["games"]+left["notices"] != 0 {
			w.t.Errorf("the deletion left %v", left)
		}
	})
}

func TestPeopleAreImportedMergedAndErasedInPieces(t *testing.T) {
	eachSite(t, func(ctx context.Context, w witness, arbiter *apptest.Client) {
		actor := arbiter.Actor()
		before := census(w.t, w.sql)
		// The name is found wanting only once the event's own rows are written.
		_, err := w.Events.Swiss.ImportTRF(ctx, actor, swissdesk.TRFImport{Online: true}, trf())
		if after := census(w.t, w.sql); !fault.Is(err, "trf_no_account") || !maps.Equal(before, after) {
			w.t.Errorf("a refused import gave %v, and left %v", err, after)
		}

		var imported swissdesk.ImportedTournament
		w.whole("the TRF file", field, func() (int, error) {
			people, err := w.DB.Read(ctx).KnownToKeeper(actor.PlayerID)
			return len(people), err
		}, func() (err error) {
			imported, err = w.Events.Swiss.ImportTRF(ctx, actor, swissdesk.TRFImport{}, trf())
			return err
		})

		clubID, _ := w.Register("officer").NewClub("Test club")
		officer := auth.Actor{PlayerID: actor.PlayerID, Admin: true, Scopes: auth.AllScopes()}
		w.whole("the members", field, func() (int, error) {
			members, err := w.DB.Read(ctx).ClubMembers(clubID, storage.Member)
			return len(members), err
		}, func() error {
			_, err := w.Clubs.ImportMembers(ctx, officer, clubID, lists.RosterFile{Data: roster("name,birth year", "Test Member%d,2020")})
			return err
		})
		w.act("naming minors", func() error {
			_, err := w.Clubs.Edit(ctx, officer, clubID, clubs.ClubChange{Name: new("Test circle"), NamesMinors: new(true)})
			return err
		})
		if named := number(w.t, w.sql, "SELECT count(*) FROM players WHERE name LIKE 'Test Member%'"); named != field {
			w.t.Errorf("%d minors are named in full", named)
		}

		other := arbiter.Post("/tournaments", apptest.JSON{"name": "Test", "format": "swiss", "rounds": 3, "over_the_board": true}).String("id")
		twin := arbiter.Post("/tournaments/"+other+"/entrants", apptest.JSON{"name": "Test Twin"}).Want(http.StatusCreated).String("player")
		entrants, err := w.DB.Read(ctx).EntrantPlayers(imported.ID)
		if err != nil {
			w.t.Fatal(err)
		}
		w.act("the merge", func() error {
			_, err := w.Events.Careers.Merge(ctx, actor, entrants[0].Handle, careers.MergeRequest{Into: twin})
			return err
		})
		w.act("the erasure", func() error { return w.Events.Careers.Erase(ctx, actor, entrants[1].Handle) })
		w.act("deleting their keeper", func() error { return w.Privacy.Delete(ctx, actor, apptest.Password, accounts.Client{}) })
	})
}

func TestAnEventIsRecountedForASeriesInPieces(t *testing.T) {
	eachSite(t, func(ctx context.Context, w witness, arbiter *apptest.Client) {
		actor := arbiter.Actor()
		event, err := w.Events.Swiss.ImportTRF(ctx, actor, swissdesk.TRFImport{}, trf())
		if w.Settle(); err != nil {
			w.t.Fatal(err)
		}
		join := func(name string, act func(seriesID string) error) {
			id := arbiter.Post("/series", apptest.JSON{"name": name}).Want(http.StatusCreated).String("id")
			// An event of the first release has no placings.
			if _, err := w.sql.ExecContext(ctx, "DELETE FROM placings"); err != nil {
				w.t.Fatal(err)
			}
			w.act(name, func() error { return act(id) })
			if placed := number(w.t, w.sql, "SELECT count(*) FROM placings JOIN series_events USING (tournament_id)"); placed != field {
				w.t.Errorf("%s: its series count %d placings", name, placed)
			}
		}
		join("Adding it", func(id string) error { return w.Events.Series.SetEvent(ctx, actor, id, event.ID, 0) })
		join("Moving it by its plan", func(id string) error {
			snap, err := w.Events.Reading.Read(ctx, event.ID)
			if err != nil {
				return err
			}
			plan := snap.Plan
			plan.SeriesID = id
			return w.Events.Plans.Update(ctx, actor, event.ID, plan)
		})
	})
}

func TestAMoveDuringALargeChangeIsNotLost(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		players := site.RegisterAll("anna", "bruno")
		game := players["anna"].Challenge(players["bruno"], apptest.JSON{})
		var late sync.WaitGroup
		err := site.DB.WriteLarge(t.Context(), func(tx *storage.Tx) error {
			if err := tx.Expect(storage.Many); err != nil {
				return err
			}
			game = players.Play(game, game.LegalMoves[0])
			m, err := tx.LockMatch(game.MatchID)
			if err = cmp.Or(err, site.Play.Pause(tx, m)); err != nil {
				return err
			}
			late.Go(func() { players.Mover(game).Move(game, game.LegalMoves[0]).Want(http.StatusConflict) })
			time.Sleep(50 * time.Millisecond) // It may get there later, and must be refused all the same.
			return nil
		})
		late.Wait()
		if stored := site.Game(game.ID); err != nil || stored.Ply != 1 || stored.Status != storage.Paused {
			t.Errorf("the game is %s at ply %d; %v", stored.Status, stored.Ply, err)
		}
	})
}
