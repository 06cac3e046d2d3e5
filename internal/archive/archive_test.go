package archive_test

import (
	"context"
	"errors"
	"io"
	"iter"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/tournament/match"
)

var upload = archive.Upload{Collection: "Test"}

func quietly(*archive.Import) {}

func fileOf(games iter.Seq[*pdn.Game]) io.Reader {
	var file strings.Builder
	for game := range games {
		file.WriteString(game.String())
	}
	return strings.NewReader(file.String())
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func gamesAtStart(t *testing.T, site *apptest.Site) (games int) {
	t.Helper()
	for _, variant := range []string{"italian", "english"} {
		found, err := site.Archive.Explore(t.Context(), archive.Filter{Variant: variant})
		check(t, err)
		games += found.Total.Games
	}
	return games
}

func awaitImport(t testing.TB, owner *apptest.Client, id string) (job *archive.Import) {
	t.Helper()
	owner.Site.Eventually("the import ends", func() bool {
		var err error
		job, err = owner.Site.Archive.Import(t.Context(), owner.Actor(), id)
		check(t, err)
		return job.Status.Over()
	})
	return job
}

func TestAnotherProcessCarriesOnAnImportWhoseWorkerFellSilent(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		twin := site.Twin()
		takeOver := sync.OnceFunc(func() {
			check(t, twin.Archive.Work(t.Context()))
			if found := gamesAtStart(t, site); found == 700 {
				t.Error("an import was taken from a worker whose lease had not run out")
			}
			site.Leap(time.Minute)
			twin.Eventually("the twin has imported the rest", func() bool {
				check(t, twin.Archive.Work(t.Context()))
				return gamesAtStart(t, twin) == 700
			})
		})
		// The first worker wakes up afterwards, and must change nothing.
		job, err := site.Archive.ImportNow(t.Context(), upload, fileOf(generated(1, 700, 4)),
			func(*archive.Import) { takeOver() })
		check(t, err)
		if job.Imported != 700 || job.Duplicates != 0 || gamesAtStart(t, site) != 700 {
			t.Errorf("import = %+v", job)
		}
	}, apptest.FakeTime)
}

func TestAnInterruptedImportIsFinishedByTheServer(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		ctx, interrupt := context.WithCancel(t.Context())
		_, err := site.Archive.ImportNow(ctx, upload, fileOf(generated(1, 700, 4)),
			func(*archive.Import) { interrupt() })
		if err == nil {
			t.Fatal("the import was not interrupted")
		}
		site.Eventually("every game is in the index once", func() bool { return gamesAtStart(t, site) == 700 })
	})
}

func TestTwoProcessesImportingOneFileStoreEachGameOnce(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		anna, bruno := site.Register("anna"), site.Register("bruno").On(site.Twin())
		first, err := site.Archive.StartImport(t.Context(), anna.Actor(), upload, fileOf(generated(1, 900, 4)))
		check(t, err)
		second, err := bruno.Site.Archive.ImportNow(t.Context(), upload, fileOf(generated(1, 900, 4)), quietly)
		check(t, err)
		first = awaitImport(t, anna, first.ID)
		if first.Imported+second.Imported != 900 || first.Duplicates+second.Duplicates != 900 || gamesAtStart(t, site) != 900 {
			t.Errorf("imports = %+v and %+v", first, second)
		}
	})
}

func TestCancellingKeepsTheGamesAlreadyImported(t *testing.T) {
	site := apptest.New(t)
	admin := site.Register("anna").Actor()
	admin.Admin = true
	job, err := site.Archive.ImportNow(t.Context(), upload, fileOf(generated(1, 700, 4)), func(job *archive.Import) {
		_, err := site.Archive.CancelImport(t.Context(), admin, job.ID)
		check(t, err)
	})
	check(t, err)
	if job.Status != storage.Cancelled || job.Imported == 0 || job.Imported == 700 {
		t.Errorf("import = %+v", job)
	}
	site.Eventually("they can be found", func() bool { return gamesAtStart(t, site) == job.Imported })
}

func TestAnUploadCutShortLeavesNothing(t *testing.T) {
	site := apptest.New(t)
	anna := site.Register("anna")
	file := io.MultiReader(strings.NewReader(strings.Repeat("22-18 *\n", 100_000)), iotest.ErrReader(io.ErrUnexpectedEOF))
	_, err := site.Archive.StartImport(t.Context(), anna.Actor(), upload, file)
	if !fault.Is(err, "upload_cut_short") || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("error = %v", err)
	}
	chunks, err := archivedb.SpentImportChunks(site.DB.Read(t.Context()), 1<<62, 1)
	if err != nil || len(chunks) > 0 || anna.Get("/collections").OK().Len("items") > 0 {
		t.Errorf("something was kept: %v, %v", chunks, err)
	}
}

func TestAnImportStopsAtItsOwnersQuota(t *testing.T) {
	site := apptest.New(t, apptest.Limited)
	anna := site.Register("anna")
	check(t, site.DB.Write(t.Context(), func(tx *storage.Tx) error {
		return tx.Insert(&archivedb.Collection{ID: "nearly-full", OwnerID: anna.ID, Name: "Old", Folded: "old", Games: 199_700})
	}))
	job, err := site.Archive.StartImport(t.Context(), anna.Actor(), archive.Upload{Collection: "New"}, fileOf(generated(1, 700, 4)))
	check(t, err)
	if job = awaitImport(t, anna, job.ID); job.Failure != "over_quota" || job.Imported == 0 || job.Imported > 300 {
		t.Errorf("import = %+v", job)
	}

	check(t, site.Archive.ForgetPlayer(t.Context(), anna.ID))
	site.Eventually("a deleted account's games are gone", func() bool { return gamesAtStart(t, site) == 0 })
}

func TestACorrectedScoreSheetReplacesItsGame(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both := site.RegisterAll("anna", "bruno")
		rules, err := play.ResolveRules(match.Options{})
		check(t, err)
		m := &storage.Match{FirstID: both["anna"].ID, SecondID: both["bruno"].ID, Rules: rules}
		m.Terms.OverTheBoard = true
		check(t, site.DB.Write(t.Context(), func(tx *storage.Tx) error { return site.Play.Create(tx, m) }))
		for _, move := range []string{"22-18", "21-17"} {
			check(t, site.DB.Write(t.Context(), func(tx *storage.Tx) error {
				locked, err := tx.LockMatch(m.ID)
				if err == nil {
					sheet := play.ScoreSheet{Number: 1, Outcome: match.Draw, Moves: []string{move}}
					_, err = site.Play.AddScoreSheet(tx, locked, sheet)
				}
				return err
			}))
			check(t, site.Archive.Work(t.Context()))
			found, err := site.Archive.Explore(t.Context(), archive.Filter{Variant: engine.Italian.String()})
			check(t, err)
			if len(found.Moves) != 1 || found.Moves[0].Move != move || found.Total.Draws != 1 {
				t.Errorf("after %s the explorer has %+v", move, found.Moves)
			}
		}
	})
}

func TestASearchPassesOverGamesThatAwaitPurging(t *testing.T) {
	site := apptest.New(t)
	var collections []string
	for seed, name := range []string{"Before", "Removed", "After"} {
		job, err := site.Archive.ImportNow(t.Context(), archive.Upload{Collection: name}, fileOf(generated(uint64(seed), 150, 4)), quietly)
		check(t, err)
		collections = append(collections, job.Collection.ID)
	}
	idle := withoutBackground(t, site)
	check(t, idle.Archive.DeleteCollection(t.Context(), administrator, collections[1]))

	download, err := idle.Archive.ExportSearch(t.Context(), archive.Search{})
	check(t, err)
	var got strings.Builder
	check(t, download.Write(&got))
	want, _ := io.ReadAll(io.MultiReader(fileOf(generated(0, 150, 4)), fileOf(generated(2, 150, 4))))
	if got.String() != string(want) {
		t.Errorf("exported %d games, want the 300 that remain, in order", strings.Count(got.String(), "[Event"))
	}
}

func TestAnImportGoesBackWithItsDatabase(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	var collection string
	goBack := sync.OnceFunc(func() {
		_, err := dbtest.Open(t, site.Config.Storage.Location).Exec(
			"UPDATE imports SET imported = 0; UPDATE collections SET games = 0; DELETE FROM archive_games")
		check(t, err)
	})
	_, err := site.Archive.ImportNow(t.Context(), upload, fileOf(generated(1, 300, 4)), func(job *archive.Import) {
		collection = job.Collection.ID
		goBack()
	})
	check(t, err)
	site.Leap(time.Minute)
	site.Eventually("the import ends", func() bool {
		check(t, site.Archive.Work(t.Context()))
		open, err := archivedb.OpenImports(site.DB.Read(t.Context()))
		return err == nil && len(open) == 0
	})
	if games := site.Stranger().Get("/collections/" + collection).OK().Int("games"); games != 300 {
		t.Errorf("the collection has %d games", games)
	}
}
