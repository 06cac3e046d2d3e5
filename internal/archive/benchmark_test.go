package archive_test

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/storage/archivedb"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

const benchmarkPlies = 60

func BenchmarkArchiveSQLite(b *testing.B)   { benchmarkArchive(b, dbtest.SQLite) }
func BenchmarkArchivePostgres(b *testing.B) { benchmarkArchive(b, dbtest.Postgres) }

// benchmarkArchive imports 100,000 games beside live play, which fills a volume. It then
// has that merged, and deletes an earlier collection from it. Run it with -benchtime 1x -v.
func benchmarkArchive(b *testing.B, newDatabase func(testing.TB) string) {
	const imported, deleted = 100_000, 2000
	site := apptest.Start(b, newDatabase(b))
	players, file := site.RegisterAll("anna", "bruno"), generatedFile(b, imported)
	skipTo(b, site.App, index.VolumeSize-imported-deleted)
	earlier, err := site.Archive.ImportNow(b.Context(), upload, fileOf(generated(2, deleted, benchmarkPlies)), quietly)
	check(b, err)

	var holds struct {
		sync.Mutex
		times []time.Duration
	}
	site.DB.OnHold(func(held time.Duration) {
		holds.Lock()
		defer holds.Unlock()
		holds.times = append(holds.times, held)
	})
	measure := func(what string, running func() bool) {
		began, moves := time.Now(), playWhile(players, running)
		b.Logf("%s: %v; moves: %s", what, time.Since(began).Round(100*time.Millisecond), spread(moves))
		holds.Lock()
		defer holds.Unlock()
		if len(holds.times) > 0 {
			b.Logf("%s: transactions of SQLite's writer: %s", what, spread(holds.times))
		}
		holds.times = nil
	}
	idleUntil := time.Now().Add(2 * time.Second)
	measure("before", func() bool { return time.Now().Before(idleUntil) })
	measure("importing", startImport(b, players["anna"], file, imported))
	measure("merging", func() bool {
		state, err := archivedb.ReadArchiveState(site.DB.Read(b.Context()))
		check(b, err)
		return state.Merged == 0
	})
	measure("deleting", inBackground(b, func() error {
		return errors.Join(site.Archive.DeleteCollection(b.Context(), administrator, earlier.Collection.ID), site.Archive.Work(b.Context()))
	}))
	b.Logf("peak memory of this process: %s", peakMemory())
}

// inBackground starts a task, and returns whether it is still running.
func inBackground(b *testing.B, task func() error) (running func() bool) {
	ended := make(chan error, 1)
	go func() {
		ended <- task()
		close(ended)
	}()
	return func() bool {
		select {
		case err := <-ended:
			check(b, err)
			return false
		default:
			return true
		}
	}
}

func generatedFile(b *testing.B, games int) *os.File {
	file, err := os.Create(filepath.Join(b.TempDir(), "games.pdn"))
	check(b, err)
	b.Cleanup(func() { file.Close() })
	buffered := bufio.NewWriter(file)
	for game := range generated(1, games, benchmarkPlies) {
		check(b, pdn.NewWriter(buffered).Write(game))
	}
	check(b, buffered.Flush())
	_, err = file.Seek(0, 0)
	check(b, err)
	return file
}

// startImport uploads a file in the background, and returns whether its import is still running.
func startImport(b *testing.B, owner *apptest.Client, file *os.File, games int) (running func() bool) {
	service := owner.Site.Archive
	var job *archive.Import
	uploading := inBackground(b, func() (err error) {
		job, err = service.StartImport(b.Context(), owner.Actor(), archive.Upload{Collection: "Generated"}, file)
		return err
	})
	return func() bool {
		if uploading() {
			return true
		}
		now, err := service.Import(b.Context(), owner.Actor(), job.ID)
		check(b, err)
		if now.Status.Over() && now.Imported != games {
			b.Fatalf("import = %+v", now)
		}
		return !now.Status.Over()
	}
}

// playWhile makes a move through the API every 20 ms, and returns how long each took.
func playWhile(players apptest.Players, more func() bool) (times []time.Duration) {
	random := rand.New(rand.NewPCG(2, 0))
	for {
		for game := players["anna"].Challenge(players["bruno"], nil); len(game.LegalMoves) > 0; {
			if time.Sleep(20 * time.Millisecond); !more() {
				return times
			}
			began := time.Now()
			game = players.Play(game, game.LegalMoves[random.IntN(len(game.LegalMoves))])
			times = append(times, time.Since(began))
		}
	}
}

func percentile(times []time.Duration, percent int) time.Duration {
	slices.Sort(times)
	return times[(len(times)-1)*percent/100].Round(10 * time.Microsecond)
}

func spread(times []time.Duration) string {
	return fmt.Sprintf("%d, median %v, p99 %v, slowest %v",
		len(times), percentile(times, 50), percentile(times, 99), percentile(times, 100))
}

func peakMemory() string {
	status, _ := os.ReadFile("/proc/self/status")
	if peak := regexp.MustCompile(`VmHWM:\s*(.*)`).FindSubmatch(status); peak != nil {
		return string(peak[1])
	}
	return "unknown on this system"
}
