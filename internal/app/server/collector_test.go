package server

import "testing"

func TestTheGarbageAllowedIsBoundedByTheLiveHeap(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 400, 20: 400, 40: 275, 112: 100, 200: 50, 4000: 50} {
		if got := garbagePercent(megabytes << 20); got != want {
			t.Errorf("%d MB alive: %d%%, want %d%%", megabytes, got, want)
		}
	}
}
