package api_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// archiveSample names each game by the first word of its event.
const archiveSample = `
[Event "Alfa Coppa d'Autunno"] [White "D'ESEMPIO Nicolò"] [Black "PROVA Anna"] [Date "2014.11.12"] [Result "2-0"]
1. 21-17 12-15 2. 23-19 {a comment} (2. 22-19) 11-14 *
[Dati "Beta Coppa"] [Bianco "Anna Prova"] [Nero "Luca Test"] [Anno "2005"] [Risultato "1-1"]
1. 23-19 12-15 2. 19x12 8x15 *
[Event "Gamma Open"] [Black "Luca Test"] [White "Anna Campione"] [Date "1999-03-01"] [Result "1-0"]
1. 11-15 23-19 *
[Event "Delta"] [White "Test"] [Black "Prova"] [Result "*"]
1. 23-19 12-15 2. 19x12 7x16 *
[Event "Broken"]
1. 22-18 10-14 2. 23-19 9-13 *
[Event "ALFA coppa d'autunno"] [White "Nicolo D'Esempio"] [Black "Prova, Anna"] [Date "12/11/2014"]
21-17 12-15 23-19 11-14 1-0
[Event "Epsilon "quoted""] [White "Other"] [Date "2014.12.01"] [Result "0-2"]
1. 21-17 12-15 *
`

// importPDN imports a file and waits for the end.
func importPDN(client *apptest.Client, collection, file string) archive.Import {
	client.Site.T.Helper()
	id := client.Post("/imports?collection="+url.QueryEscape(collection), file).Want(http.StatusAccepted).String("id")
	var job archive.Import
	client.Site.Eventually("the import ends", func() bool {
		job = apptest.As[archive.Import](client.Get("/imports/" + id).OK())
		return job.Status.Over()
	})
	return job
}

func searchEvents(client *apptest.Client, query string) string {
	client.Site.T.Helper()
	var events []string
	for _, game := range apptest.As[paging.List[archive.Summary]](client.Get("/archive/games?" + query).OK()).Items {
		first, _, _ := strings.Cut(game.Event, " ")
		events = append(events, first)
	}
	return strings.Join(events, " ")
}

func TestImportReportsEveryGame(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		anna := site.Register("anna")
		job := importPDN(anna, "Campionati", archiveSample)
		got := fmt.Sprintln(job.Status, job.Percent, job.Imported, job.Duplicates, job.Refused, job.Warnings)
		if got != "finished 100 5 1 1 1\n" {
			t.Errorf("import = %s", got)
		}
		note := func(kind string) archive.Note {
			return apptest.As[paging.List[archive.Note]](anna.Get("/imports/" + job.ID + "/notes?kind=" + kind).OK()).Items[0]
		}
		want := archive.Note{Game: 5, Line: 11, Ply: 4, Error: "illegal", Rule: "capture_compulsory"}
		refused := note("refused")
		if want.Message = refused.Message; refused != want || !strings.Contains(refused.Message, "14x23") {
			t.Errorf("refused = %+v", refused)
		}
		if warning := note("warning"); warning.Game != 7 || warning.Rule != "stray_quote" {
			t.Errorf("warning = %+v", warning)
		}
		record := site.Stranger().Get("/games/" + note("duplicate").OriginalID + "/record").OK()
		if record.String("source") != "imported" || record.String("collection.name") != "Campionati" ||
			record.String("main.steps.2.comment") != "a comment" || record.Int("main.steps.2.variations.0.steps.0.parent") != 2 {
			t.Errorf("record = %s", record.Body)
		}

		again := importPDN(anna, "campionàti", archiveSample)
		if again.Imported != 0 || again.Duplicates != 6 || again.Collection != job.Collection {
			t.Errorf("the second import = %+v", again)
		}
		if games := anna.Get("/collections").OK().Int("items.0.games"); games != 5 || anna.Get("/imports").OK().Len("items") != 2 {
			t.Errorf("the collection has %d games", games)
		}
	})
}

func TestImportedGamesBelongToNoAccount(t *testing.T) {
	site := apptest.New(t)
	prova := site.Register("Prova")
	importPDN(prova, "Test", archiveSample)
	game := prova.Get("/archive/games?event=delta").OK()
	if game.String("items.0.black") != "Prova" || game.Value("items.0.black_player") != nil {
		t.Errorf("game = %s", game.Body)
	}
	if prova.Get("/players/Prova/games").OK().Len("items") != 0 || len(prova.Get("/players/Prova/pdn").OK().Body) != 0 {
		t.Error("the account has gained games")
	}
}

func TestSearch(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		job := importPDN(site.Register("owner"), "Test", archiveSample)
		reader := site.Stranger()
		for query, want := range map[string]string{
			"":                             "Epsilon Delta Gamma Beta Alfa",
			"order=oldest&variant=italian": "Alfa Beta Delta Epsilon",
			"player=NICOLO":                "Alfa", "player=nicolò+d'es": "Alfa", "player=desempio": "Alfa",
			"player=anna": "Gamma Beta Alfa", "player=prova+anna": "Beta Alfa", "player=anna+test": "", "player=%25": "",
			"player=anna&color=white": "Gamma Beta", "player=test&opponent=prova": "Delta Beta",
			"event=coppa": "Beta Alfa", "event=AUTUNNO+coppa": "Alfa",
			"result=white": "Alfa", "result=black": "Epsilon Gamma", "result=draw": "Beta", "result=none": "Delta",
			"from=2005": "Epsilon Beta Alfa", "to=2005": "Gamma Beta", "from=2014-11&to=2014-11-12": "Alfa", "from=2015": "",
			"from=1999-03-02&to=2014-11-11": "Beta", "from=1999-03&to=2014-11": "Gamma Beta Alfa", "from=2014-12&to=2005": "",
			"player=n+d":   "Alfa",
			"opening=0028": "Alfa", "opening=1.+21-17+12-15": "Epsilon Alfa", "opening=11-15": "Gamma",
			"fen=B:W12,21,22,24-32:B1-11": "Delta Beta", "fen=B:W12,21,22,24-32:B1-11&variant=english": "",
			"source=played": "", "source=imported&result=draw": "Beta",
			"collection=" + job.Collection.ID + "&variant=english": "Gamma", "collection=other": "",
		} {
			if got := searchEvents(reader, query); got != want {
				t.Errorf("%q finds %q, want %q", query, got, want)
			}
		}
		first := reader.Get("/archive/games?limit=3").OK()
		if rest := searchEvents(reader, "cursor="+first.String("next")); rest != "Beta Alfa" {
			t.Errorf("the second page has %q", rest)
		}
		exported := readPDN(t, reader.Get("/archive/pdn?event=coppa").OK())
		if len(exported) != 2 || exported[0].Main.Nodes[2].Comment != "a comment" || exported[1].Tag("White") != "Anna Prova" {
			t.Errorf("exported %v", exported)
		}
	})
}

func TestExplorer(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		importPDN(site.Register("owner"), "Test", archiveSample)
		for query, want := range map[string][]string{
			"":                            {"4 games, 4 shown", "21-17 2: +1 =0 -1 0.5", "23-19 2: +0 =1 -0 0"},
			"variant=english":             {"1 games, 1 shown", "11-15 1: +0 =0 -1 0"},
			"player=anna":                 {"2 games, 2 shown", "21-17 1: +1 =0 -0 1", "23-19 1: +0 =1 -0 0"},
			"fen=B:W12,21,22,24-32:B1-11": {"2 games, 2 shown", "7x16 1: +0 =0 -0 0", "8x15 1: +0 =1 -0 0"},
			"fen=W:W17,22-32:B1-11,15":    {"2 games, 2 shown", "23-19 1: +1 =0 -0 1"},
			"fen=W:W22:B1":                {"0 games, 0 shown"},
		} {
			found := apptest.As[archive.Exploration](site.Stranger().Get("/archive/explorer?" + query).OK())
			got := []string{fmt.Sprintf("%d games, %d shown", found.Total.Games, len(found.Examples))}
			for _, m := range found.Moves {
				got = append(got, fmt.Sprintf("%s %d: +%d =%d -%d %v", m.Move, m.Games, m.WhiteWins, m.Draws, m.BlackWins, m.WhiteShare))
			}
			if !slices.Equal(got, want) {
				t.Errorf("%q gives %q, want %q", query, got, want)
			}
		}
	})
}

func TestOnlyItsOwnerChangesACollection(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		owner, other := site.Register("owner"), site.Register("other")
		job := importPDN(owner, "First", archiveSample)
		importPDN(owner, "Second", `[Event "Zeta"] 21-17 *`)
		path := "/collections/" + job.Collection.ID
		other.Do(http.MethodDelete, path, nil).Refused(403, "not_your_collection")
		other.Do(http.MethodPatch, path, JSON{"name": "Mine"}).Refused(403, "not_your_collection")
		other.Get("/imports/"+job.ID).Refused(403, "not_your_import")
		other.Post("/imports/"+job.ID+"/cancel", nil).Refused(403, "not_your_import")
		owner.Post("/imports/"+job.ID+"/cancel", nil).Refused(409, "import_over")
		owner.Do(http.MethodPatch, path, JSON{"name": "SECOND"}).Refused(422, "collection_exists")
		if name := owner.Do(http.MethodPatch, path, JSON{"name": " Third "}).OK().String("name"); name != "Third" {
			t.Errorf("name = %q", name)
		}

		owner.Do(http.MethodDelete, path, nil).Want(http.StatusNoContent)
		owner.Get(path).Refused(404, "not_found")
		if got := searchEvents(other, "limit=1&order=oldest"); got != "Zeta" {
			t.Errorf("after the deletion the archive has %q", got)
		}
		if games := other.Get("/archive/explorer").OK().Int("total.games"); games != 1 {
			t.Errorf("after the deletion the explorer has %d games", games)
		}
		if again := importPDN(other, "Third", archiveSample); again.Imported != 5 {
			t.Errorf("importing again = %+v", again)
		}
	})
}

func TestArchiveRefusesBadInput(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		anna := site.Register("anna")
		site.Stranger().Post("/imports?collection=A", archiveSample).Refused(401, "unauthenticated")
		anna.Post("/imports?collection=A", "PK\x03\x04\x00\x00").Refused(422, "no_games")
		anna.Post("/imports?collection=A", "").Refused(422, "no_games")
		anna.Post("/imports?collection="+strings.Repeat("a", 81), archiveSample).Want(422)
		anna.Post("/imports", archiveSample).Want(422)
		if anna.Get("/collections").OK().Len("items") != 0 {
			t.Error("a refused upload left a collection")
		}
		for path, code := range map[string]string{
			"/archive/games?fen=W:W1:B2": "bad_position", "/archive/explorer?fen=nonsense": "bad_position",
			"/archive/games?from=12/11/2014": "bad_date", "/archive/pdn?to=2014-13": "bad_date",
			"/archive/games?opening=21-13": "illegal_move", "/archive/games?cursor=YQ": "bad_cursor",
			"/archive/games?event=" + strings.Repeat("a", 201): "too_long",
			"/positions?moves=22-18,22-18":                     "illegal_move", "/positions/diagram?fen=W:W33:B1": "bad_position",
			"/positions?fen=W:WK32:BK1&moves=" + strings.Repeat("32-28,1-5,28-32,5-1,", 101): "too_many_moves",
		} {
			anna.Get(path).Refused(422, code)
		}
		for _, path := range []string{
			"/games/x/pdn", "/games/x/record", "/matches/x/pdn", "/tournaments/x/pdn", "/players/x/pdn", "/imports/x", "/collections/x",
		} {
			anna.Get(path).Refused(404, "not_found")
		}
		if job := importPDN(anna, "A", "[White \"a\x00b\"] 22-18 {c\x00d} *"); job.Imported != 1 {
			t.Errorf("a game with NUL bytes in its text: %+v", job)
		}
	})
}

func TestPositions(t *testing.T) {
	reader := apptest.New(t).Stranger()
	board := reader.Get("/positions?moves=22-18,10-14,23-19").OK()
	if board.String("turn") != "black" || board.Len("legal_moves") != 1 || board.String("legal_moves.0") != "14x23" {
		t.Errorf("board = %s", board.Body)
	}
	italian, english := reader.Get("/positions/diagram").OK(), reader.Get("/positions/diagram?variant=english").OK()
	if italian.Header.Get("Content-Type") != "image/svg+xml" || !strings.Contains(string(italian.Body), "<svg") ||
		slices.Equal(italian.Body, english.Body) {
		t.Errorf("diagram = %s", italian.Body)
	}
}
