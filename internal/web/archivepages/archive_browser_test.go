package archivepages_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

const studiedGames = `[Event "Test cup"] [White "Test White"] [Black "Test Black"] [Date "2020.03.14"] [Result "2-0"]
[Annotator "Test"] {An example with notes.} 1. 22-18 {[%clk 0:09:58]} 10-14 {[%clk 0:09:41] The usual reply.}
(1... 11-15 2. 23-19 (2. 21-17!? {quieter}) 15x22) 2. 23-19 14x23 3. 28x19 *

[Event "Test cup"] [White "Test Black"] [Black "Test Third"] [Result "1-1"] 1. 22-18 11-15 *

[Event "Test cup"] [White "Test Third"] [Black "Test White"] [Result "0-2"] 1. 21-17 12-15 *

[Event "Test cup"] 1. 22-18 10-14 2. 23-19 9-13 *
`

// stockArchive imports studiedGames, and returns the address of the first one's record.
func stockArchive(site *apptest.Site) string {
	site.T.Helper()
	_, err := site.Archive.ImportNow(site.T.Context(), archive.Upload{Collection: "Test games"},
		strings.NewReader(studiedGames), func(*archive.Import) {})
	if err != nil {
		site.T.Fatal(err)
	}
	return "/games/" + site.Stranger().Get("/archive/games?order=oldest").OK().String("items.0.id") + "/record"
}

func waitStep(p *browsertest.Page, move string) {
	p.WaitUntil(fmt.Sprintf(`(() => {
		const step = document.querySelector('#moves [aria-current]');
		return (step.dataset.move ?? '') === %q && step.dataset.fen === document.querySelector('.board').dataset.fen
			&& step.dataset.fen === document.querySelector('#position-fen').value;
	})()`, move))
}

func TestARecordIsReplayedByKeyboard(t *testing.T) {
	site := apptest.New(t)
	p := browsertest.New(t, site.URL).Go(stockArchive(site))
	for _, step := range [][2]string{
		{kb.ArrowRight, "22-18"}, {kb.ArrowRight, "10-14"}, {kb.ArrowDown, "11-15"}, {kb.ArrowRight, "23-19"},
		{kb.ArrowDown, "21-17"}, {kb.ArrowLeft, "11-15"}, {kb.ArrowUp, "10-14"}, {kb.End, "28x19"}, {kb.Home, ""},
	} {
		p.Keys(step[0])
		waitStep(p, step[1])
	}
	p.Click(`[data-move="10-14"]`)
	p.WaitText(`[data-clock="black"]`, "9:41")
	p.WaitUntil(`location.search === '?ply=2'`)

	p.Click("#autoplay")
	waitStep(p, "28x19")
	p.Wait(`#autoplay[aria-pressed="false"]`)

	p.Follow(`a[href^="/board?"]`)
	p.WaitText("#exploration", "Black to move")
}

func TestARecordIsReplayedWithoutScripts(t *testing.T) {
	site := apptest.New(t)
	game := webtest.SitDown(site, nil)
	played := game.Play("22-18", "10-14")
	game.White.Post(game.Path+"/resign", nil).OK()

	p := browsertest.New(t, site.URL).WithoutScripts().Go(game.Path + "/record")
	p.Follow("#step-next")
	p.Follow("#step-next")
	if shown := p.Attribute(".board", "data-fen"); shown != played.FEN {
		t.Errorf("the board shows %s, want %s", shown, played.FEN)
	}
	p.Follow("#step-previous")
	p.WaitText("#moves [aria-current]", "22-18")
	p.WaitText(".study-result", "Black wins")
	p.Wait(`a[href="/api/v1` + game.Path + `/pdn"]`)
}

func TestAFileIsImportedFromThePageAndFound(t *testing.T) {
	file := filepath.Join(t.TempDir(), "cup.pdn")
	if err := os.WriteFile(file, []byte(studiedGames), 0o600); err != nil {
		t.Fatal(err)
	}
	p := webtest.Browser(apptest.New(t).Register("tester")).Go("/archive/import")
	p.Upload("#file", file)
	p.Fill("#collection", "Test games")
	p.Follow(`form[action="/archive/import"] button`)
	p.WaitText("#report", "The import is complete")
	p.WaitText(".archive-notes", "ply 4")

	p.Go("/archive")
	p.Fill("#player", "THIRD")
	p.Follow(".archive-search button")
	if found := p.Count(".archive-games li"); found != 2 {
		t.Errorf("found %d games", found)
	}
}

func TestTheFreeBoardExploresAndSetsUpAChallenge(t *testing.T) {
	site := apptest.New(t)
	stockArchive(site)
	p := webtest.Browser(site.Register("tester")).Go("/board")
	p.Move("22-18")
	p.WaitText(".explorer-table", "11-15")
	p.Click(".explorer-table a")
	p.WaitText(".study-trail [aria-current]", "10-14")
	p.Keys(kb.ArrowLeft)
	p.Move("12-16")
	p.WaitText("#exploration", "No game in the archive")
	p.WaitUntil(`location.search.includes('moves=22-18,12-16')`)

	p.Click("#setup summary")
	p.Click("#setup-clear")
	p.Click(browsertest.Square(22))
	p.Click(`img[alt="black king"]`)
	p.Click(browsertest.Square(5))
	p.Click(`[data-turn="black"]`)
	p.Follow("#setup button.primary")
	p.Move("5-10")
	p.WaitText(".study-trail", "5-10")
	p.Follow(`a[href^="/challenges/new"]`)
	p.WaitUntil(`document.querySelector('[name="fen"]').value === 'W:W22:BK10'`)
}

func TestArchivePagesAreAccessible(t *testing.T) {
	site := apptest.New(t)
	record, owner := stockArchive(site), site.Register("tester")
	job := owner.Post("/imports?collection=Again", studiedGames).Want(202)
	p := webtest.Browser(owner).Phone().Language("it")
	for name, path := range map[string]string{
		"archive": "/archive?from=2020", "record": record + "?ply=2", "board": "/board?moves=22-18",
		"collections": "/archive/collections", "collection": "/archive/collections/" + job.String("collection.id"),
		"import": "/archive/import", "report": "/archive/imports/" + job.String("id"),
	} {
		p.Go(path).Screenshot("archive-" + name)
		p.Audit()
	}
}
