package notifications_test

import (
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/storage/notifydb"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

// BenchmarkFindAmong5000Games is what each server does every 3 s, here with nothing to tell, on SQLite.
func BenchmarkFindAmong5000Games(b *testing.B) {
	site := apptest.New(b, apptest.FakeTime, apptest.CallsLoopback)
	players := site.RegisterAll("anna", "bruno")
	players["anna"].Subscribe()
	players.PlayFirst(players["anna"].Challenge(players["bruno"], blitz), 4)
	db := dbtest.Open(b, site.Config.Storage.Location)
	var columns string
	if err := db.QueryRow("SELECT group_concat(name) FROM pragma_table_info('games') WHERE name NOT IN ('id', 'number')").Scan(&columns); err != nil {
		b.Fatal(err)
	}
	if _, err := db.Exec(strings.ReplaceAll(`WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)
		INSERT INTO games (id, number, REST) SELECT id || i, i, REST FROM games, n`, "REST", columns)); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if found, err := notifydb.NewInGames(site.DB.Read(b.Context()), site.DB.Estimate().Play, 100); len(found) != 0 || err != nil {
			b.Fatal(found, err)
		}
	}
}
