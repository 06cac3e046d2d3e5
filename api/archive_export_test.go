package api_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func readPDN(t *testing.T, answer *apptest.Response) (games []*pdn.Game) {
	t.Helper()
	reader := pdn.NewReader(bytes.NewReader(answer.Body))
	reader.Strict = true
	for {
		game, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return games
		} else if err != nil {
			t.Fatalf("%v in\n%s", err, answer.Body)
		}
		games = append(games, game)
	}
}

func TestAGameIsExportedWithItsClockAndItsVariantsScore(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both := site.RegisterAll("anna", "bruno")
		rules := JSON{"variant": "english", "clock": JSON{"initial_seconds": 300, "increment_seconds": 2}}
		game := both.Play(both["anna"].Challenge(both["bruno"], rules), "11-15", "23-19")
		site.Advance(10 * time.Second)
		game = both.Play(game, "8-11")
		path := "/games/" + game.ID + "/pdn"
		if running := readPDN(t, site.Stranger().Get(path).OK())[0]; running.Result != pdn.NoResult || running.Plies() != 3 {
			t.Errorf("while it is played:\n%s", running)
		}
		both[game.White].Post("/games/"+game.ID+"/resign", nil).OK()

		answer := site.Stranger().Get(path).OK()
		for _, want := range []string{
			`[Black "` + game.Black + `"]`, `[Date "2030.03.01"]`, `[Result "1-0"]`, `[GameType "21"]`,
			`[TimeControl "300+2"]`, "2. 8-11 {[%clk 0:04:5",
		} {
			if !strings.Contains(string(answer.Body), want) {
				t.Errorf("no %s in\n%s", want, answer.Body)
			}
		}
		if header := answer.Header.Get("Content-Disposition"); !strings.HasSuffix(header, game.Black+".pdn") {
			t.Errorf("Content-Disposition = %s", header)
		}
	}, apptest.FakeTime)
}

func TestFinishedGamesAreExportedAndJoinTheArchive(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, reader := site.RegisterAll("anna", "bruno"), site.Stranger()
		first := both.PlayOut(both["anna"].Challenge(both["bruno"], JSON{"wins": 3}), rand.New(rand.NewPCG(1, 1)))
		second := both.Play(site.Game(site.Match(first.MatchID).Games[1]), "21-17")
		both["anna"].Post("/games/"+second.ID+"/resign", nil).OK()
		if err := site.Archive.Work(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, path := range []string{"/matches/" + first.MatchID + "/pdn", "/players/BRUNO/pdn", "/archive/pdn?player=Ann"} {
			games := readPDN(t, reader.Get(path).OK())
			if len(games) != 2 || games[0].Final().FEN() != first.FEN || games[1].Tag("White") != second.White {
				t.Errorf("%s has %v", path, games)
			}
		}
		found := reader.Get("/archive/games?source=played&fen=" + first.FEN).OK()
		if found.Len("items") != 1 || found.String("items.0.id") != first.ID ||
			found.String("items.0.white_player.username") != first.White {
			t.Errorf("found %s", found.Body)
		}
		if job := importPDN(both["anna"], "Mine", string(reader.Get("/players/anna/pdn").OK().Body)); job.Duplicates != 2 {
			t.Errorf("importing an export = %+v", job)
		}
	})
}

func TestATournamentIsExportedUnderItsName(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		const name = `Coppa "d'estate"] {1}`
		both := site.RegisterAll("anna", "bruno")
		path := "/tournaments/" + both["anna"].Post("/tournaments", JSON{"name": name, "format": "single_elimination"}).Want(201).String("id")
		for _, player := range both {
			player.Post(path+"/entries", nil).Want(201)
		}
		both["anna"].Post(path+"/start", nil).OK()
		site.Settle()
		game := both.Play(site.Game(site.Stranger().Get(path+"/matches").OK().String("items.0.games.0")), "22-18")
		both[game.Black].Post("/games/"+game.ID+"/resign", nil).OK()

		games := readPDN(t, site.Stranger().Get(path+"/pdn").OK())
		if len(games) != 1 || games[0].Tag("Event") != name || games[0].Tag("Round") != "1.1" || games[0].Result != pdn.WhiteWins {
			t.Errorf("exported %v", games)
		}
	})
}
