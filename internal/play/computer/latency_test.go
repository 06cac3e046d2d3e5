package computer_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

const (
	humanGames    = 20
	humanPause    = 100 * time.Millisecond
	computerGames = 20
	backlog       = 60
	phase         = 2 * time.Second
)

// BenchmarkHumanMoves times people's moves over HTTP, in phases alternately
// without and with games against the top level, so that both meet the same
// disturbances. Use -benchtime 10x for 4,000 moves of each kind.
func BenchmarkHumanMoves(b *testing.B) {
	site := apptest.Start(b, dbtest.SQLite(b))
	humans := site.RegisterAll("first", "second")
	challenger := site.Register("challenger")
	var quiet, loaded []time.Duration
	var replies atomic.Int64
	for b.Loop() {
		quiet = append(quiet, timeMoves(humans)...)
		ctx, stop := context.WithCancel(b.Context())
		var load, begun sync.WaitGroup
		for range computerGames {
			begun.Add(1)
			load.Go(func() { playTopLevel(ctx, challenger, &replies, sync.OnceFunc(begun.Done)) })
		}
		begun.Wait()
		loaded = append(loaded, timeMoves(humans)...)
		stop()
		load.Wait()
	}
	reportLatency(b, quiet, loaded)
	b.ReportMetric(float64(replies.Load()), "computer-moves")
}

// BenchmarkBackgroundWork is BenchmarkHumanMoves with puzzles being mined and fair play
// being measured as its load. Both always have games waiting, as after a large tournament.
func BenchmarkBackgroundWork(b *testing.B) {
	site := apptest.Start(b, dbtest.SQLite(b))
	humans, random := site.RegisterAll("first", "second"), rand.New(rand.NewPCG(1, 2))
	tasks := [...]func(context.Context) (bool, error){site.Puzzles.MineNext, site.FairPlay.MeasureNext}
	var done [len(tasks)]int
	var quiet, loaded []time.Duration
	played := 0
	for b.Loop() {
		for ; played < max(done[0], done[1])+backlog; played++ {
			humans.PlayOut(begin(humans, JSON{}), random)
		}
		site.Settle()
		quiet = append(quiet, timeMoves(humans)...)
		var over atomic.Bool
		var load sync.WaitGroup
		for i, next := range tasks {
			load.Go(func() {
				for ; !over.Load(); done[i]++ {
					if found, err := next(b.Context()); err != nil || !found {
						b.Errorf("the background work stopped after %d games: %v", done[i], err)
						return
					}
				}
			})
		}
		loaded = append(loaded, timeMoves(humans)...)
		over.Store(true)
		load.Wait()
	}
	reportLatency(b, quiet, loaded)
	b.ReportMetric(float64(done[0]), "games-mined")
	b.ReportMetric(float64(done[1]), "games-measured")
}

func reportLatency(b *testing.B, quiet, loaded []time.Duration) {
	for name, times := range map[string][]time.Duration{"quiet": quiet, "loaded": loaded} {
		slices.Sort(times)
		for _, percentile := range []int{50, 99} {
			b.ReportMetric(1000*times[len(times)*percentile/100].Seconds(), fmt.Sprintf("%s-p%d-ms", name, percentile))
		}
	}
	b.ReportMetric(float64(len(loaded)), "loaded-moves")
}

// timeMoves plays for one phase. A move is timed from when it was due, so that
// a client that is kept waiting for a processor counts too.
func timeMoves(humans apptest.Players) []time.Duration {
	games := make([]*play.Game, humanGames)
	for i := range games {
		games[i] = begin(humans, JSON{})
	}
	times, began := make([][]time.Duration, humanGames), time.Now()
	var playing sync.WaitGroup
	for i, game := range games {
		playing.Go(func() {
			for due := rand.N(humanPause); due < phase && len(game.LegalMoves) > 0; due += humanPause {
				time.Sleep(due - time.Since(began))
				game = humans.Play(game, game.LegalMoves[rand.IntN(len(game.LegalMoves))])
				times[i] = append(times[i], time.Since(began)-due)
			}
		})
	}
	playing.Wait()
	return slices.Concat(times...)
}

// playTopLevel answers at once, so that the computer always has a move to make.
func playTopLevel(ctx context.Context, player *apptest.Client, replies *atomic.Int64, begun func()) {
	game := challenge(player, "computer-8", JSON{})
	for ctx.Err() == nil && !game.Status.Over() {
		if toMove(player, game) && game.Ply > 0 {
			replies.Add(1)
		}
		leaveToComputer(player, game)
		begun()
		time.Sleep(humanPause)
		game = player.Site.Game(game.ID)
	}
	player.Post("/games/"+game.ID+"/resign", nil)
}
