package archive_test

import (
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestAStrayByteAnywhereInAGameSpoilsNoOther(t *testing.T) {
	const game = `[Event "A cup"] [Date "May"] [Result "1-0"] [GameType "22"] [FEN "W:W21-32:B1-12"]
1. 22-18! $1 {a [%clk 0:01:00]} (1. 21-17) /FEN "W:W21,22:B1-12"/ 2. 22-19 lost 1-0 on time`
	var file strings.Builder
	for _, stray := range []string{"\x00", "\xff"} {
		for at := range len(game) + 1 {
			file.WriteString(game[:at] + stray + game[at:] + "\n\n")
		}
	}
	file.WriteString(`[Event "Last"] 22-18 11-15 *`)
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		upload := archive.Upload{Collection: "Test", FileName: "a\x00\xff.pdn"}
		job, err := site.Archive.ImportNow(t.Context(), upload, strings.NewReader(file.String()), quietly)
		check(t, err)
		wantGames(t, site, "event=last", 1)
		notes, err := site.Archive.Report(t.Context(), job.ID, archive.Refused)
		check(t, err)
		for _, note := range notes {
			if strings.Contains(note.Message, "\x00") {
				t.Errorf("the report has %q", note.Message)
			}
		}
		if len(notes) == 0 || job.Failure != "" {
			t.Errorf("import = %+v", job)
		}
	})
}
