package database

import (
	"testing"
	"time"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func TestAFullLogIsCopiedInTheBackgroundAndStartsAfresh(t *testing.T) {
	db, err := Connect(dbtest.SQLite(t))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	write := func(statement string, values ...any) {
		if err := db.Transact(t.Context(), func(orm *gorm.DB) error { return orm.Exec(statement, values...).Error }); err != nil {
			t.Fatal(err)
		}
	}
	write("CREATE TABLE filler (data BLOB)")
	write("INSERT INTO filler VALUES (zeroblob(?))", 4096*checkpointAfter)
	for giveUp := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		write("INSERT INTO filler VALUES (NULL)")
		length, copied := db.checkpoint("NOOP")
		if length > 0 && length < checkpointAfter {
			return
		}
		if length >= writerCheckpointAfter || time.Now().After(giveUp) {
			t.Fatalf("the log has %d pages, of which %d are copied", length, copied)
		}
	}
}
