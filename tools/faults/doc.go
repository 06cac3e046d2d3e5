// Package faults is the fault harness. Its tests play tournaments with real
// moves on servers that they start, kill and cut off, and then audit the database.
//
// The usual run has a few faults. For a long one:
//
//	go test ./tools/faults -timeout 30m -run TestTournaments/postgres -v -faults 100
package faults
