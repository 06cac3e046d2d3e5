package archive_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestAGamePlayedHereIsReadBackTheSame(t *testing.T) {
	site := apptest.New(t)
	both := site.RegisterAll("anna", "bruno")
	const games = 8
	for seed := range games {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		rules := apptest.JSON{"variant": []string{"italian", "english"}[seed%2]}
		if seed&2 != 0 {
			rules["clock"] = apptest.JSON{"initial_seconds": 600}
		}
		name := "Cup"
		for range 6 {
			name += []string{`\`, `\\`, `"`, `"]`, "{", "%", "è", " *"}[random.IntN(8)]
		}
		if seed&4 != 0 {
			rules["fen"], name = "B:W21,22,23,K30:B9,10,K3,12", "Damiera challenge"
			both["anna"].Challenge(both["bruno"], rules)
		} else {
			both["anna"].Tournament(apptest.JSON{"name": name, "format": "round_robin", "rules": rules}, both["anna"], both["bruno"])
			site.Settle()
		}
		game := site.Game(site.Stranger().Get("/players/anna/games").OK().String("items.0.id"))
		for plies := 1 + random.IntN(30); plies > 0 && len(game.LegalMoves) > 0; plies-- {
			game = both.Play(game, game.LegalMoves[random.IntN(len(game.LegalMoves))])
		}
		if !game.Status.Over() {
			both["anna"].Post("/games/"+game.ID+"/resign", nil).OK()
		}

		exported := download(site, "/games/"+game.ID+"/pdn")
		reader := pdn.NewReader(strings.NewReader(exported))
		reader.Strict = true
		got, err := reader.Read()
		check(t, err)
		if game = site.Game(game.ID); got.String() != exported || got.Final().FEN() != game.FEN || got.Plies() != game.Ply ||
			string(got.Result) != *game.Result || got.Tag("White") != game.White || got.Tag("Event") != name {
			t.Errorf("%+v in %s was exported as\n%sand read as\n%s", game, name, exported, got)
		}
	}
	if job := importText(t, both["anna"], "Mine", download(site, "/players/anna/pdn")); job.Shared != games || job.Warnings != 0 {
		t.Errorf("import = %+v", job)
	}
	if found := site.Stranger().Get("/archive/games").OK().Len("items"); found != games {
		t.Errorf("the archive has %d games", found)
	}
}
