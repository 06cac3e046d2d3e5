package archivepages_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestPastedGamesAreImportedAndStayText(t *testing.T) {
	site := apptest.New(t)
	visitor := webtest.As(site.Register("tester"))
	const games = `[White "<script>x</script>"] [Black "Test"] 22-18 {<b>bold</b>} * [Event "Bad"] 22-18 10-14 23-19 9-13 *`
	form := visitor.Get("/archive/import")
	form.Submit("/archive/import", "collection", "Club").Want(http.StatusUnprocessableEntity, "Choose a file")
	refused := form.Submit("/archive/import", "text", games).Want(http.StatusUnprocessableEntity)
	if !strings.Contains(refused.HTML, "23-19 9-13") {
		t.Error("the refused form lost what was pasted")
	}
	form.Submit("/archive/import", "text", games, "collection", "Club").Says("Import report")
	if err := site.Archive.Work(t.Context()); err != nil {
		t.Fatal(err)
	}

	job := site.Stranger().Get("/archive/games").OK()
	record := visitor.Get("/games/"+job.String("items.0.id")+"/record").Says("<script>x</script>", "<b>bold</b>", "Imported")
	if strings.Contains(record.HTML, "<script>x") || strings.Contains(record.HTML, "<b>") {
		t.Error("a game's text became markup")
	}
	path := "/archive/collections/" + job.String("items.0.collection.id")
	webtest.Stranger(site).Get(path).Says("Club", "1 game").Lacks("Rename")
	visitor.Get(path).Submit("/rename", "name", "Circle").Says("Circle").Submit("/delete").Says("There are no collections yet")
}

func TestArchivePagesNameWhatIsWrong(t *testing.T) {
	visitor := webtest.Stranger(apptest.New(t))
	for path, cause := range map[string]string{
		"/archive?from=May":           "Write a date as",
		"/archive?fen=W:W53:B1":       "off the board",
		"/board?fen=W:W1:B5":          "crowning row",
		"/board?moves=22-18,22-19":    "no piece on the starting square",
		"/board?variant=russian":      "italian, english",
		"/board?player=a&color=green": "white, black",
	} {
		visitor.Get(path).Want(http.StatusUnprocessableEntity, cause)
	}
	for _, path := range []string{"/games/none/record", "/archive/collections/none", "/archive?collection=none", "/board?collection=none"} {
		visitor.Get(path).Want(http.StatusNotFound)
	}
	visitor.Get("/board?ply=-3&moves=22-18").Says("White to move")
	visitor.Get("/board?fen=B:W22:B").Says("Black cannot move")
}
