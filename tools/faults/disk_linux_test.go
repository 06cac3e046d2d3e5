package faults

import "golang.org/x/sys/unix"

const canFillDisk = true

// fillDisk leaves SQLite's server no room to write.
func (c *cluster) fillDisk() (mend func()) {
	limitFiles := func(bytes uint64) {
		c.must(unix.Prlimit(c.servers[0].PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	limitFiles(0)
	return func() { limitFiles(unix.RLIM_INFINITY) }
}
