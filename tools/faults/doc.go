// Package faults is the fault harness. Its tests play tournaments with real
// moves, and run others at the desk, on servers that they start, kill and cut off.
// Then they audit the database.
//
// The usual run has one fault of each kind. For a long one:
//
//	go test ./tools/faults -timeout 40m -run TestTournaments -v -faults 100
package faults
