package backup_test

import (
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/storage/archivedb"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func TestTextThatPostgresCannotHoldDoesNotStopARestore(t *testing.T) {
	site := apptest.New(t)
	const file = "[Event \"Bad\"] 22-18 /FEN \"W:W21,2\x002:B1-12\"/ *\n[Event \"Good\"] 22-18 11-15 *"
	job, err := site.Archive.ImportNow(t.Context(), archive.Upload{Collection: "Test"}, strings.NewReader(file), func(*archive.Import) {})
	if err != nil {
		t.Fatal(err)
	}
	site.Stop()
	from := site.Config.Storage.Location
	exec(t, from, "UPDATE import_notes SET text = $1", "2\x002\xff")
	saved := write(t, from)

	dbtest.Each(t, func(t *testing.T, to string) {
		if err := restore(t, to, saved); err != nil {
			t.Fatal(err)
		}
		moved, want := apptest.Start(t, to), "2\x002\xff"
		if moved.DB.Postgres() {
			want = "2\uFFFD2\uFFFD"
		}
		notes, err := archivedb.ImportNotes(moved.DB.Read(t.Context()), job.ID, "refused", 0, 1)
		if err != nil || len(notes) != 1 || notes[0].Text != want {
			t.Errorf("notes = %#v, %v", notes, err)
		}
		if found := moved.Stranger().Get("/archive/games").OK(); found.String("items.0.event") != "Good" {
			t.Errorf("the archive has %s", found.Body)
		}
	})
}
