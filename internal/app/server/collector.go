package server

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// collectAfter is the garbage at which the collector should run.
	collectAfter = 112 << 20
	// These bound it as a percentage of the live heap. Each change stops the world for an instant, hence the steps.
	leastGarbage, mostGarbage, garbageStep = 50, 400, 25
	tuneCollectorEvery                     = time.Second
)

// tuneCollector replaces Go's rule, which is to collect when the heap has doubled: with a few games that is
// many times a second, and with thousands of sockets it doubles their memory. An operator's GOGC is left alone.
func tuneCollector() func(context.Context) error {
	live, percent := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, 0
	return func(context.Context) error {
		metrics.Read(live)
		if wanted := garbagePercent(live[0].Value.Uint64()); wanted != percent && os.Getenv("GOGC") == "" {
			percent = wanted
			debug.SetGCPercent(percent)
		}
		return nil
	}
}

func garbagePercent(liveBytes uint64) int {
	percent := min(max(100*collectAfter/max(liveBytes, 1), leastGarbage), mostGarbage)
	return int(percent - percent%garbageStep)
}
