package main

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestOnlyWhatNothingSpellsIsDead(t *testing.T) {
	dead, err := find(fstest.MapFS{
		"internal/a/a.go": {Data: []byte(`package a
type Reader int
func (Reader) Called() {}
func (Reader) Shown() {}
func (Reader) Forgotten() {}
const Tested = 1`)},
		"internal/a/a_test.go":     {Data: []byte("package a\nvar _ = Tested + kit.Helper")},
		"internal/testkit/kit.go":  {Data: []byte("package kit\nconst Helper, Spare = 1, 2")},
		"engine/promised.go":       {Data: []byte("package engine\nfunc Promised() { r.Called() }")},
		"templates/pages/one.html": {Data: []byte("{{.Shown}}")},
	})
	want := []string{
		"internal/a/a.go:5:15: Forgotten is unused", "internal/a/a.go:6:7: Tested is unused", "internal/testkit/kit.go:2:15: Spare is unused",
	}
	if err != nil || !slices.Equal(dead, want) {
		t.Errorf("dead: %q, error %v", dead, err)
	}
}
