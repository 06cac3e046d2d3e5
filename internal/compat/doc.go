// Package compat holds only tests: those that keep the promises made to the
// users of earlier releases.
//
// Each folder of testdata is one release: its API's description, with which CI
// compares api/openapi.json, and a club with events in progress, as a SQLite
// file, a PostgreSQL dump and a backup. Every later release must open all three
// and play on. A released folder is never changed; docs/development.md says how
// to add one.
package compat
