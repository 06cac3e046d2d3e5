package storage

import (
	"context"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func TestALongQueryIsNotTakenForAFreeze(t *testing.T) {
	t.Parallel()
	db, err := Open(t.Context(), Options{Location: dbtest.Postgres(t)})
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
	if err := db.Write(ctx, func(tx *Tx) error { return tx.orm.Exec("SELECT pg_sleep(?)", longer.Seconds()).Error }); err != nil {
		t.Error(err)
	}
}
