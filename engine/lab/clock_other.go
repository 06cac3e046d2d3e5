//go:build !(linux || darwin || freebsd)

package main

import "time"

var started = time.Now()

// cpuTime is wall time on these systems, so measure on an idle machine.
func cpuTime() time.Duration { return time.Since(started) }
