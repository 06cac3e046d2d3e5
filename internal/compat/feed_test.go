package compat_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/damiera/damiera/internal/events/feed"
	"github.com/damiera/damiera/internal/storage/backup"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func TestResultsOfTheFirstReleaseAreInTheFeed(t *testing.T) {
	file, err := os.ReadFile("testdata/first/backup.gz")
	check(t, err)
	dbtest.Each(t, func(t *testing.T, location string) {
		_, err := backup.Restore(t.Context(), location, bytes.NewReader(file))
		check(t, err)
		site := apptest.Start(t, location)
		first := site.Stranger().Get("/results?limit=2").OK()
		rest := site.Stranger().Get("/results?limit=200&cursor=" + first.String("next")).OK()
		if first.Len("items") != 2 {
			t.Fatalf("the feed begins with %s", first.Body)
		}
		seen := map[string]bool{}
		for _, item := range append(apptest.As[feed.FeedPage](first).Items, apptest.As[feed.FeedPage](rest).Items...) {
			if m := site.Match(item.MatchID); seen[m.ID] || *m.Outcome != string(*item.Outcome) {
				t.Errorf("the feed has %+v of the match %+v", item, m)
			}
			seen[item.MatchID] = true
		}
	})
}
