//go:build unix

package events_test

import (
	"syscall"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/dbtest"
)

// processorTime is what this process has used, which other work on the machine hardly changes.
func (h *hall) processorTime() time.Duration {
	var usage syscall.Rusage
	h.check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkTeamTable renders on one page the table of 200 teams on 6 boards, in the seventh round.
func BenchmarkTeamTable(b *testing.B) {
	eachDatabase(b, func(b *testing.B, h *hall) {
		id := h.runTeams(200, 6, 0)
		for range 6 {
			if h.DB.Postgres() {
				dbtest.Exec(b, h.Config.Storage.Location, "ANALYZE") // As autovacuum does within a minute.
			}
			h.decide(id, 100*6)
		}
		for _, occasion := range h.occasions(id) {
			b.Run(occasion.name, func(b *testing.B) {
				var used time.Duration
				for b.Loop() {
					b.StopTimer()
					occasion.before()
					start := h.processorTime()
					b.StartTimer()
					h.fetch("/tournaments/" + id + "/standings?all=1")
					used += h.processorTime() - start
				}
				b.ReportMetric(used.Seconds()*1000/float64(b.N), "cpu-ms/op")
			})
		}
	})
}
