package sharepages_test

import (
	"html"
	"image"
	"image/png"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

var openGraph = regexp.MustCompile(`<meta property="og:([a-z:]+)" content="([^"]*)">`)

func previewOf(page *webtest.Page) map[string]string {
	tags := map[string]string{}
	for _, found := range openGraph.FindAllStringSubmatch(page.HTML, -1) {
		tags[found[1]] = html.UnescapeString(found[2])
	}
	return tags
}

func decode(t *testing.T, page *webtest.Page) image.Image {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(page.HTML))
	if err != nil || page.Header.Get("Content-Type") != "image/png" || len(page.Cookies) > 0 {
		t.Fatalf("%s: %v, with %v", page.Path, err, page.Header)
	}
	return picture
}

func TestASharedLinkHasATitleADescriptionAndAPicture(t *testing.T) {
	site := apptest.New(t)
	table := webtest.SitDown(site, apptest.JSON{})
	me, visitor := table.White, webtest.Stranger(site)
	plan := webtest.InRoom(tournament.Swiss)
	plan.Name, plan.Description = `Città "A" <b> & B`, "Two\nlines "+strings.Repeat("è", 300)
	event := webtest.NewEvent(me, plan).Guests(2)
	club, _ := me.NewClub("Test Club")
	series := me.Post("/series", apptest.JSON{"name": "Test Series"}).Want(201).String("id")
	collection := me.ImportGame("Test")
	if err := site.Archive.Work(t.Context()); err != nil {
		t.Fatal(err)
	}
	imported := me.Get("/archive/games?collection=" + collection).OK().String("items.0.id")
	for path, want := range map[string][2]string{
		"/":                              {"raughts", "raughts"},
		event.Path:                       {plan.Name, "2 entrants"},
		event.Path + "/entrants":         {plan.Name, "Two lines è"},
		table.Path:                       {"tester-one", "White to move"},
		"/matches/" + table.MatchID:      {"tester-two", "tester-one 0"},
		"/games/" + imported + "/record": {"–", "Italian"},
		"/clubs/" + club:                 {"Test Club", "club"},
		"/series/" + series:              {"Test Series", "series"},
		"/players/tester-one":            {"tester-one", "tester-one"},
	} {
		tags := previewOf(visitor.Get(path + "?code=secret").Says())
		picture, absolute := strings.CutPrefix(tags["image"], site.URL)
		if !strings.Contains(tags["title"], want[0]) || !strings.Contains(tags["description"], want[1]) ||
			len([]rune(tags["description"])) > 200 || tags["url"] != site.URL+path || !absolute {
			t.Errorf("%s has %q", path, tags)
		} else if size := decode(t, visitor.Get(picture)).Bounds().Size(); size != image.Pt(1200, 630) {
			t.Errorf("%s is %v", picture, size)
		}
	}
}

func TestAGamesPictureIsItsPositionAndIsSentOnce(t *testing.T) {
	table := webtest.SitDown(apptest.New(t), apptest.JSON{})
	visitor, path := webtest.Stranger(table.Site), table.Path+"/picture.png"
	address := previewOf(visitor.Get(table.Path))["image"]
	visitor.Header.Set("If-None-Match", visitor.Get(path).Header.Get("ETag"))
	visitor.Get(path).Want(http.StatusNotModified)

	position, err := engine.ParseFEN(engine.Italian, table.Play("22-18", "10-14").FEN)
	if err != nil {
		t.Fatal(err)
	}
	picture := decode(t, visitor.Get(path))
	for square := engine.Square(1); square <= 32; square++ {
		row, column := engine.Italian.Coordinates(square)
		red, _, _, _ := picture.At(320+70*column+35, 35+70*row+32).RGBA()
		seen := engine.NoPiece
		if red > 0xe000 {
			seen = engine.WhiteMan
		} else if red < 0x6000 {
			seen = engine.BlackMan
		}
		if seen != position.At(square) {
			t.Errorf("square %v shows %v", square, seen)
		}
	}
	if previewOf(visitor.Get(table.Path))["image"] == address {
		t.Errorf("other sites would keep the old picture at %s", address)
	}
}
