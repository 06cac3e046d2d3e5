// Package compat holds only tests: those that keep the promises made to the
// users of earlier releases.
//
// api/openapi.json is the API's description, which CI compares with the last
// release's. After changing a route:
//
//	go test ./internal/compat -run Description -update
//
// Each folder of testdata is a club with events in progress, as one release
// stored it: a SQLite file, a PostgreSQL dump and a backup. Every later release
// must open all three and play on. A released folder is never changed; a release
// with a new schema adds its own, with pg_dump and DAMIERA_TEST_POSTGRES at hand:
//
//	go test ./internal/compat -run MakeFixture -fixture NAME
package compat
