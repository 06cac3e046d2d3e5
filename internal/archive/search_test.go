package archive_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/openings"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

var administrator = auth.Actor{PlayerID: "admin", Admin: true, Scopes: auth.AllScopes()}

// withoutBackground stops a site, and opens its database in a process that does only what it is asked.
func withoutBackground(t *testing.T, site *apptest.Site) *app.App {
	site.Stop()
	idle, err := app.Open(t.Context(), site.Config)
	check(t, err)
	t.Cleanup(func() { check(t, idle.Close()) })
	return idle
}

// skipTo leaves a gap in the games' numbers, as deletions do, which makes a large archive of few games.
func skipTo(t testing.TB, site *app.App, number int) {
	check(t, site.DB.Write(t.Context(), func(tx *storage.Tx) error {
		state, err := archivedb.LockArchive(tx)
		if err != nil {
			return err
		}
		state.Stored, state.Indexed = number, number
		return tx.Update(state)
	}))
}

// A shelf is what the archive should hold, in order, searched by going through it.
type shelf []shelved

type shelved struct {
	*pdn.Game
	collection string
}

func (s *shelf) add(t *testing.T, site *app.App, name string, games []*pdn.Game) (collection string) {
	job, err := site.Archive.ImportNow(t.Context(), archive.Upload{Collection: name}, fileOf(slices.Values(games)), quietly)
	check(t, err)
	for _, game := range games {
		*s = append(*s, shelved{game, job.Collection.ID})
	}
	return job.Collection.ID
}

func (s shelf) scan(f archive.Filter) (found []*pdn.Game) {
	seen := map[*pdn.Game]bool{}
	for _, one := range s {
		counts := one.collection == f.Collection || f.Collection == "" && !seen[one.Game]
		if seen[one.Game] = true; counts && matches(one.Game, f) {
			found = append(found, one.Game)
		}
	}
	return found
}

func matches(game *pdn.Game, f archive.Filter) bool {
	has := func(tag, starts string) bool {
		return !slices.ContainsFunc(strings.Fields(starts), func(start string) bool {
			return !strings.Contains(" "+strings.ToLower(game.Tag(tag)), " "+start)
		})
	}
	asWhite := f.Color != "black" && has("White", f.Player) && has("Black", f.Opponent)
	asBlack := f.Color != "white" && has("Black", f.Player) && has("White", f.Opponent)
	date := game.Tag("Date")
	return (asWhite || asBlack) && has("Event", f.Event) && f.Source != "played" &&
		date >= f.From && date[:len(f.To)] <= f.To &&
		(f.Variant == "" || f.Variant == game.Start.Variant().String()) &&
		(f.Result == "" || f.Result == cmp.Or(string(game.Result), "none")) &&
		(f.Opening == "" || f.Opening == openingOf(game)) && (f.FEN == "" || plyOf(game, f.FEN) >= 0)
}

func openingOf(game *pdn.Game) string {
	nodes := game.Main.Nodes
	opening, _ := openings.Identify(game.Start.Variant(), []engine.Move{nodes[0].Move, nodes[1].Move, nodes[2].Move})
	return strings.TrimPrefix(fmt.Sprint(opening.Number), "0")
}

func positionAt(game *pdn.Game, ply int) engine.Position {
	if ply == 0 {
		return game.Start
	}
	return game.Main.Nodes[ply-1].Position
}

func plyOf(game *pdn.Game, fen string) int {
	for ply := range len(game.Main.Nodes) + 1 {
		if positionAt(game, ply).FEN() == fen {
			return ply
		}
	}
	return -1
}

// randomFilter takes most of its parts from one game, so that it often finds something.
func (s shelf) randomFilter(random *rand.Rand) (f archive.Filter) {
	model := s[random.IntN(len(s))]
	sometimes := func(field *string, value func(shelved) string) {
		if chance := random.IntN(24); chance == 0 {
			*field = value(s[random.IntN(len(s))])
		} else if chance < 5 {
			*field = value(model)
		}
	}
	start := func(tag string) func(shelved) string {
		return func(g shelved) string {
			text := strings.TrimPrefix(g.Tag(tag), "Test ")
			return text[:1+random.IntN(len(text))]
		}
	}
	date := func(g shelved) string { return g.Tag("Date")[:[]int{4, 7, 10}[random.IntN(3)]] }
	sometimes(&f.Player, start("White"))
	sometimes(&f.Opponent, start("Black"))
	sometimes(&f.Event, start("Event"))
	sometimes(&f.From, date)
	sometimes(&f.To, date)
	sometimes(&f.Color, func(shelved) string { return []string{"white", "black"}[random.IntN(2)] })
	sometimes(&f.Source, func(shelved) string { return []string{"played", "imported", "imported"}[random.IntN(3)] })
	sometimes(&f.Variant, func(g shelved) string { return g.Start.Variant().String() })
	sometimes(&f.Result, func(g shelved) string { return cmp.Or(string(g.Result), "none") })
	sometimes(&f.Collection, func(g shelved) string { return g.collection })
	sometimes(&f.Opening, func(g shelved) string { return openingOf(g.Game) })
	if random.IntN(2) == 0 {
		f.FEN = positionAt(model.Game, random.IntN(len(model.Main.Nodes)+1)).FEN()
	}
	return f
}

func describe(game *pdn.Game) string {
	return game.Tag("White") + "/" + game.Tag("Black") + "/" + game.Tag("Event")
}

func (s shelf) checkSearch(t *testing.T, site *app.App, search archive.Search) (games int) {
	t.Helper()
	var got, want []string
	for _, game := range s.scan(search.Filter) {
		want = append(want, describe(game))
	}
	if search.Order == "newest" {
		slices.Reverse(want)
	}
	for page := (paging.Request{Limit: min(1+len(want)/3, paging.MaxLimit)}); ; {
		found, err := site.Archive.Search(t.Context(), search, page)
		check(t, err)
		for _, game := range found.Items {
			got = append(got, game.White+"/"+game.Black+"/"+game.Event)
		}
		if found.Next == nil {
			break
		}
		page.Cursor = *found.Next
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%+v finds %d games, want %d:\n%.500v\n%.500v", search, len(got), len(want), fmt.Sprint(got), fmt.Sprint(want))
	}
	return len(want)
}

func (s shelf) checkExplorer(t *testing.T, site *app.App, f archive.Filter) {
	t.Helper()
	explored, err := site.Archive.Explore(t.Context(), f)
	check(t, err)
	f.Variant, f.FEN = explored.Variant, explored.FEN
	games, got, want := s.scan(f), map[string]int{}, map[string]int{}
	for _, game := range games {
		want["all "+string(game.Result)]++
		if ply := plyOf(game, f.FEN); ply < len(game.Main.Nodes) {
			want[game.Main.Nodes[ply].Move.String()+" "+string(game.Result)]++
		}
	}
	for _, move := range append(explored.Moves, archive.ExploredMove{Move: "all", Tally: explored.Total}) {
		got[move.Move+" white"], got[move.Move+" draw"], got[move.Move+" black"] = move.WhiteWins, move.Draws, move.BlackWins
		got[move.Move+" "] = move.Games - move.WhiteWins - move.Draws - move.BlackWins
	}
	if maps.DeleteFunc(got, func(_ string, count int) bool { return count == 0 }); !maps.Equal(got, want) {
		t.Fatalf("%+v is explored as %v, want %v", f, got, want)
	}
	if len(explored.Examples) != min(len(games), 8) || len(games) > 0 && explored.Examples[0].White != games[len(games)-1].Tag("White") {
		t.Fatalf("%+v has the examples %+v", f, explored.Examples)
	}
}

// check asks the same questions at each call, so that what a process has kept is tried again.
func (s shelf) check(t *testing.T, site *app.App, filters []archive.Filter) {
	t.Helper()
	finding := 0
	for i, filter := range filters {
		finding += min(1, s.checkSearch(t, site, archive.Search{Filter: filter, Order: []string{"newest", "oldest"}[i%2]}))
		s.checkExplorer(t, site, filter)
	}
	if finding < len(filters)/4 {
		t.Fatalf("only %d of %d filters find a game, which tests little", finding, len(filters))
	}
}

func TestSearchAndExplorerAgreeWithAPlainScan(t *testing.T) {
	apptest.Each(t, func(t *testing.T, served *apptest.Site) {
		site, games := withoutBackground(t, served), slices.Collect(generated(1, 500, 4))
		var all shelf
		skipTo(t, site, index.SegmentSize-50)
		first := all.add(t, site, "Across segments", games[:150])
		skipTo(t, site, index.VolumeSize-200)
		all.add(t, site, "With copies", games[100:250])
		random, filters := rand.New(rand.NewPCG(2, 0)), []archive.Filter{{}, {Collection: first}}
		for range 60 {
			filters = append(filters, all.randomFilter(random))
		}
		all.check(t, site, filters)

		begun, err := site.Archive.ExportSearch(t.Context(), archive.Search{Filter: archive.Filter{Event: "test"}})
		check(t, err)
		all.add(t, site, "Across volumes", games[200:400])
		var exported strings.Builder
		if check(t, begun.Write(&exported)); strings.Count(exported.String(), "[Event") != 250 {
			t.Errorf("an export that began before a merge has %d games", strings.Count(exported.String(), "[Event"))
		}
		skipTo(t, site, 20*index.VolumeSize+3*index.SegmentSize-50)
		all.add(t, site, "Beyond one read", games[400:])
		if state, err := archivedb.ReadArchiveState(site.DB.Read(t.Context())); err != nil || state.Merged != 20 {
			t.Fatalf("state = %+v, %v", state, err)
		}
		all.check(t, site, filters)

		// Another process deletes, so this one has only the database to go by.
		other := withoutBackground(t, served)
		check(t, other.Archive.DeleteCollection(t.Context(), administrator, first))
		all = slices.DeleteFunc(all, func(one shelved) bool { return one.collection == first })
		all.check(t, site, filters)
		check(t, other.Archive.Work(t.Context()))
		all.check(t, site, filters)
		all.check(t, other, filters)
	})
}

func TestAMergedIndexKeepsNothingOfDeletedGames(t *testing.T) {
	site := withoutBackground(t, apptest.New(t))
	skipTo(t, site, index.VolumeSize-20)
	collection := new(shelf).add(t, site, "Test", slices.Collect(generated(1, 30, 4)))
	size := func() (parts, bytes int) {
		r, everything := site.DB.Read(t.Context()), archivedb.Segments{Last: index.SegmentsInVolume}
		names, err := archivedb.ArchiveBlockNames(r, everything)
		check(t, err)
		rows, err := archivedb.ArchiveBlocks(r, map[archivedb.Segments][]string{everything: names})
		check(t, err)
		for _, row := range rows {
			if bytes += len(row.Data); index.IsPart(row.Shard) {
				parts++
			} else if row.Segment < index.SegmentsInVolume {
				t.Errorf("%s was left unmerged", row.Shard)
			}
		}
		return parts, bytes
	}
	if parts, bytes := size(); parts == 0 || bytes == 0 {
		t.Fatalf("the index has %d parts and %d bytes", parts, bytes)
	}
	check(t, site.Archive.DeleteCollection(t.Context(), administrator, collection))
	check(t, site.Archive.Work(t.Context()))
	if _, bytes := size(); bytes > 0 {
		t.Errorf("%d bytes are left", bytes)
	}
}

func TestAHiddenTournamentsGamesLeaveAtOnceAndCanComeBack(t *testing.T) {
	apptest.Each(t, func(t *testing.T, served *apptest.Site) {
		both := served.RegisterAll("anna", "bruno")
		id := both["anna"].Tournament(apptest.JSON{"name": "Cup", "format": "single_elimination"}, both["anna"], both["bruno"])
		served.Settle()
		game := both.Play(served.OpenGames(id)[0], "22-18", "10-14")
		both["anna"].Post("/games/"+game.ID+"/resign", nil).OK()
		served.Settle()
		site := withoutBackground(t, served)
		check(t, site.Archive.Work(t.Context()))
		skipTo(t, site, index.VolumeSize)
		want := func(when string, games int) {
			t.Helper()
			filter := archive.Filter{Player: "anna"}
			found, err := site.Archive.Search(t.Context(), archive.Search{Filter: filter}, paging.Request{})
			check(t, err)
			explored, err := site.Archive.Explore(t.Context(), filter)
			check(t, err)
			if len(found.Items) != games || explored.Total.Games != games {
				t.Errorf("%s, search and explorer have %d and %d games", when, len(found.Items), explored.Total.Games)
			}
		}
		check(t, site.Archive.Work(t.Context()))
		want("at first", 1)
		check(t, site.DB.Write(t.Context(), func(tx *storage.Tx) error { return site.EventHidden.Run(tx, id) }))
		want("once hidden", 0)
		check(t, site.Archive.Work(t.Context()))
		want("once purged", 0)
		check(t, site.DB.Write(t.Context(), func(tx *storage.Tx) error {
			return tx.Insert(&archivedb.QueuedGame{ID: "again", GameID: game.ID})
		}))
		check(t, site.Archive.Work(t.Context()))
		want("once admitted again", 1)
	})
}
