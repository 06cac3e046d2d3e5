package archive_test

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

const benchmarkPlies = 60

func BenchmarkArchiveSQLite(b *testing.B)   { benchmarkArchive(b, dbtest.SQLite) }
func BenchmarkArchivePostgres(b *testing.B) { benchmarkArchive(b, dbtest.Postgres) }

// benchmarkArchive imports 100,000 games beside live play, and then puts the same
// questions in turn to that site and to one with 10,000. Run it with -benchtime 1x -v.
func benchmarkArchive(b *testing.B, newDatabase func(testing.TB) string) {
	large, small := apptest.Start(b, newDatabase(b)), apptest.Start(b, newDatabase(b))
	players := large.RegisterAll("anna", "bruno")
	file := generatedFile(b, 100_000)
	idleUntil := time.Now().Add(3 * time.Second)
	idle := playWhile(players, func() bool { return time.Now().Before(idleUntil) })

	began := time.Now()
	running := startImport(b, players["anna"], file, 100_000)
	busy := playWhile(players, running)
	b.ReportMetric(time.Since(began).Seconds(), "import-s")
	b.Logf("peak memory of this process: %s", peakMemory())
	b.Logf("moves before: %s", spread(idle))
	b.Logf("moves during: %s", spread(busy))

	for running := startImport(b, small.Register("anna"), generatedFile(b, 10_000), 10_000); running(); {
		time.Sleep(100 * time.Millisecond)
	}
	for _, path := range benchmarkQuestions() {
		var times [2][]time.Duration
		for range 200 {
			for i, site := range []*apptest.Site{small, large} {
				began := time.Now()
				site.Stranger().Get(path).OK()
				times[i] = append(times[i], time.Since(began))
			}
		}
		// On a busy machine the first decile shows the work, and the median mostly the wait for a core.
		b.Logf("%s: median %s, first decile %s, slowest %v",
			path, compare(times, 50), compare(times, 10), percentile(times[1], 100))
	}
}

func benchmarkQuestions() []string {
	var game *pdn.Game
	for game = range generated(1, 1, benchmarkPlies) {
	}
	early, late := game.Main.Nodes[3].Position.FEN(), game.Main.Nodes[40].Position.FEN()
	return []string{
		"/archive/explorer", "/archive/explorer?fen=" + early, "/archive/explorer?fen=" + late,
		"/archive/explorer?player=" + syllables(7001),
		"/archive/games", "/archive/games?player=" + syllables(7001), "/archive/games?player=nobody",
		"/archive/games?limit=10&player=" + syllables(1234), "/archive/games?limit=10&event=" + syllables(123),
		"/archive/games?variant=english&result=draw", "/archive/games?from=2001&to=2003", "/archive/games?from=2030",
		"/archive/games?opening=28", "/archive/games?fen=W:W21-32:B1-12", "/archive/games?fen=" + late,
		"/archive/games?limit=10&player=" + syllables(7001) + "&result=white&from=2000&fen=W:W21-32:B1-12",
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
	uploaded := make(chan error, 1)
	go func() {
		var err error
		job, err = service.StartImport(b.Context(), owner.Actor(), archive.Upload{Collection: "Generated"}, file)
		uploaded <- err
		close(uploaded)
	}()
	return func() bool {
		select {
		case err := <-uploaded:
			check(b, err)
		default:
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

func compare(times [2][]time.Duration, percent int) string {
	small, large := percentile(times[0], percent), percentile(times[1], percent)
	return fmt.Sprintf("%v against %v (%.2f×)", large, small, float64(large)/float64(small))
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
