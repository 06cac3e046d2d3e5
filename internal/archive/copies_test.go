package archive_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func importText(t *testing.T, owner *apptest.Client, collection, file string) *archive.Import {
	t.Helper()
	job, err := owner.Site.Archive.StartImport(t.Context(), owner.Actor(), archive.Upload{Collection: collection}, strings.NewReader(file))
	check(t, err)
	check(t, owner.Site.Archive.Work(t.Context()))
	return awaitImport(t, owner, job.ID)
}

func download(site *apptest.Site, path string) string {
	site.T.Helper()
	return string(site.Stranger().Get(path).OK().Body)
}

// wantGames asks the search, the download and the explorer.
func wantGames(t *testing.T, site *apptest.Site, query string, want int) {
	t.Helper()
	reader := site.Stranger()
	got := [...]int{
		reader.Get("/archive/games?limit=200&" + query).OK().Len("items"),
		strings.Count(download(site, "/archive/pdn?"+query), "[GameType"),
		reader.Get("/archive/explorer?variant=italian&"+query).OK().Int("total.games") +
			reader.Get("/archive/explorer?variant=english&"+query).OK().Int("total.games"),
	}
	if got != [...]int{want, want, want} {
		t.Errorf("%q: search, download and explorer have %v games, want %d", query, got, want)
	}
}

func generatedText(count int) string {
	text, _ := io.ReadAll(fileOf(generated(1, count, 4)))
	return string(text)
}

func TestACollectionKeepsItsGamesWhenAnotherThatHadThemGoes(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		all, file := site.RegisterAll("anna", "bruno", "carla"), generatedText(30)
		annotated := strings.ReplaceAll(file, " *\n", " {Anna's note} *\n")
		annas := importText(t, all["anna"], "Club", annotated).Collection.ID
		importText(t, all["carla"], "Club", generatedText(10))
		brunos := importText(t, all["bruno"], "Club", generatedText(40)).Collection.ID
		spare := importText(t, all["bruno"], "Spare", file+file).Collection.ID
		wantGames(t, site, "", 40)
		wantGames(t, site, "collection="+spare, 30)

		for _, remove := range []func(){
			func() { all["anna"].Do(http.MethodDelete, "/collections/"+annas, nil).Want(http.StatusNoContent) },
			func() { check(t, site.Archive.ForgetPlayer(t.Context(), all["carla"].ID)) },
			func() { check(t, site.Archive.Work(t.Context())) },
		} {
			remove()
			wantGames(t, site, "", 40)
			wantGames(t, site, "event=cup", 40)
			wantGames(t, site, "collection="+brunos, 40)
		}
		if got := download(site, "/archive/pdn?collection="+brunos); got != generatedText(40) {
			t.Errorf("the collection is not the file that was imported:\n%s", got)
		}
		var owned strings.Builder
		for game, err := range site.Archive.GamesImportedBy(t.Context(), all["bruno"].ID) {
			check(t, err)
			owned.WriteString(game.PDN)
		}
		if owned.String() != generatedText(40)+file {
			t.Errorf("its owner's games are\n%s", &owned)
		}

		all["bruno"].Do(http.MethodDelete, "/collections/"+brunos, nil).Want(http.StatusNoContent)
		wantGames(t, site, "", 30)
		if games := all["bruno"].Get("/collections/" + spare).OK().Int("games"); games != 30 {
			t.Errorf("the last collection says that it has %d games", games)
		}
	})
}

func TestAPlayersGamesAreStreamedPastOneRead(t *testing.T) {
	site := apptest.New(t)
	anna := site.Register("anna")
	importText(t, anna, "Club", generatedText(150))
	var owned strings.Builder
	for game, err := range site.Archive.GamesImportedBy(t.Context(), anna.ID) {
		check(t, err)
		owned.WriteString(game.PDN)
	}
	if owned.String() != generatedText(150) {
		t.Errorf("got %d games", strings.Count(owned.String(), "[GameType"))
	}
}

func TestOurOwnPDNIsKnownWhateverItsPlayersAreCalled(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both := site.RegisterAll("anna", "bruno")
		game := both.Play(both["anna"].Challenge(both["bruno"], nil), "22-18", "10-14")
		both["anna"].Post("/games/"+game.ID+"/resign", nil).OK()
		check(t, site.Archive.Work(t.Context()))
		exported := download(site, "/players/anna/pdn")

		var collection string
		for i, name := range []string{"bruno_two", "Deleted player"} {
			job := importText(t, both["anna"], "Mine", strings.ReplaceAll(exported, `"bruno"`, fmt.Sprintf("%q", name)))
			if collection = job.Collection.ID; job.Imported != 0 || job.Duplicates != 1 || job.Shared != 1-i {
				t.Errorf("import %d = %+v", i, job)
			}
			wantGames(t, site, "", 1)
			wantGames(t, site, "collection="+collection, 1)
		}
		// An id does not make another game the same.
		importText(t, both["anna"], "Mine", strings.Replace(exported, "10-14", "10-13", 1))
		wantGames(t, site, "", 2)

		both["anna"].Do(http.MethodDelete, "/collections/"+collection, nil).Want(http.StatusNoContent)
		wantGames(t, site, "", 1)
		wantGames(t, site, "source=played", 1)
	})
}

func TestAnotherSitesPDNIsKnownAfterARenaming(t *testing.T) {
	site := apptest.New(t)
	anna := site.Register("anna")
	game := func(white, id string) string {
		return fmt.Sprintf("[White %q] [GameId %q] [Result \"1-0\"] 22-18 *\n", white, id)
	}
	const id = "01jabcdefghjkmnpqr"
	importText(t, anna, "Away", game("One", id)+game("Two", id))
	importText(t, anna, "Away", game("Three", id))
	wantGames(t, site, "", 1)
	// Other programs number the games of each file from 1.
	importText(t, anna, "Away", game("Four", "1")+game("Five", "1"))
	wantGames(t, site, "", 3)
}

func TestARenamedTournamentIsFoundUnderItsNewName(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, plan := site.RegisterAll("anna", "bruno"), apptest.JSON{"name": "Spring cup", "format": "single_elimination"}
		id := both["anna"].Tournament(plan, both["anna"], both["bruno"])
		site.Settle()
		game := both.Play(site.OpenGames(id)[0], "22-18", "10-14")
		both["anna"].Post("/games/"+game.ID+"/resign", nil).OK()
		site.Settle()
		importText(t, both["anna"], "Mine", download(site, "/tournaments/"+id+"/pdn"))

		plan["name"] = "Autumn trophy"
		both["anna"].Do(http.MethodPut, "/tournaments/"+id, plan).OK()
		site.Settle()
		check(t, site.Archive.Work(t.Context()))
		wantGames(t, site, "event=spring", 0)
		wantGames(t, site, "event=autumn", 1)
		exported := download(site, "/archive/pdn")
		if listed := site.Stranger().Get("/archive/games").OK().String("items.0.event"); listed != "Autumn trophy" ||
			!strings.Contains(exported, `[Event "Autumn trophy"]`) {
			t.Errorf("listed under %q, and exported as\n%s", listed, exported)
		}
		importText(t, both["bruno"], "Mine", exported)
		wantGames(t, site, "", 1)
	})
}
