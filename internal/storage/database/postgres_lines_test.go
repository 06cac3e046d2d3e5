package database

import (
	"context"
	"sync"
	"testing"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func TestALongQueryIsNotTakenForAFreeze(t *testing.T) {
	t.Parallel()
	db, err := Connect(dbtest.Postgres(t))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var watching sync.WaitGroup
	defer watching.Wait()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	watching.Go(func() { _ = db.Listen(ctx, func() {}, func(string) {}) }) // It ends with ctx.
	watching.Go(func() { db.WatchForFreezes(ctx) })
	longer := (frozenAfterTicks + 3) * silenceTick
	if err := db.Transact(ctx, func(orm *gorm.DB) error { return orm.Exec("SELECT pg_sleep(?)", longer.Seconds()).Error }); err != nil {
		t.Error(err)
	}
}
