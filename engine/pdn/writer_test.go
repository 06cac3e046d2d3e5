package pdn

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/engine"
)

func TestWriterFollowsTheStandard(t *testing.T) {
	start, _ := engine.ParseFEN(engine.English, "W:W23:B1,10,11,18,19")
	game := &Game{Start: start, Result: BlackWins, Tags: []Tag{
		{"Event", "a\"]\n[Result \"0-1"}, {"Site", `C:\`}, {"bad name]", "x"}, {"Result", "0-1"}, {"Round", ""},
	}}
	move, _ := start.ParseMove("23x14x7")
	node := game.Play(move)
	node.Clock, node.Comment = new(61*time.Minute+1500*time.Millisecond), "} 1-0\n[Event {"
	const want = `[Event "a\"] [Result \"0-1"]
[Site "C:\ "]
[Badname "x"]
[Result "1-0"]
[GameType "21"]
[SetUp "1"]
[FEN "W:W23:B1,10,11,18,19"]

1... 23x14x7 {[%clk 1:01:01] ) 1-0 [Event (} *

`
	if got := game.String(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWritingThenReadingGivesTheSameGame(t *testing.T) {
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		game := &Game{
			Start:  engine.Variant(random.IntN(2)).Start(),
			Result: pick(random, NoResult, WhiteWins, BlackWins, Draw, DoubleForfeit),
		}
		if random.IntN(3) == 0 {
			game.Start = randomGame(random, game.Start.Variant(), 40).Final()
		}
		for _, name := range []string{"Event", "White", "Black", "Annotator"} {
			game.Tags = append(game.Tags, Tag{name, tidy("a" + randomText(random))})
		}
		game.Main = randomLine(random, game.Start, 120, 0)
		expectRoundTrip(t, game)
	}
}

func expectRoundTrip(t *testing.T, game *Game) {
	t.Helper()
	got := readStrictly(t, game.String()+game.String())
	if len(got) != 2 || !reflect.DeepEqual(got[0].game, game) || !reflect.DeepEqual(got[1].game, game) {
		t.Fatalf("wrote\n%sand read %d games, the first\n%v%v", game, len(got), got[0].game, got[0].fault)
	}
}

func pick[T any](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

func randomText(random *rand.Rand) string {
	var text strings.Builder
	for range random.IntN(8) {
		text.WriteString(pick(random, `"`, `\`, "]", "[", "{", "}", "(", ")", "%", "*", " ", "\n", "è", "高", "1-0", `[Event "`))
	}
	return text.String()
}

func randomGame(random *rand.Rand, variant engine.Variant, plies int) *Game {
	game := &Game{Start: variant.Start()}
	for range plies {
		if moves := game.Final().LegalMoves(); len(moves) > 0 {
			game.Play(pick(random, moves...))
		}
	}
	return game
}

func randomLine(random *rand.Rand, position engine.Position, plies, depth int) Line {
	line := Line{Comment: cleanComment(randomText(random))}
	for i := range 1 + random.IntN(plies) {
		moves := position.LegalMoves()
		if len(moves) == 0 {
			break
		}
		node := Node{Move: pick(random, moves...), Strength: pick(random, "", "", "", "!", "?!")}
		node.Position = position.Play(node.Move)
		switch random.IntN(20) {
		case 0:
			node.Comment = cleanComment(randomText(random))
		case 1, 2:
			node.Clock = new(time.Duration(random.IntN(1_000_000)) * time.Second)
		case 3:
			node.Glyphs = []int{random.IntN(256), 7}
		case 4, 5:
			for range random.IntN(3 - depth) {
				node.Variations = append(node.Variations, randomLine(random, position, 10, depth+1))
			}
		case 6:
			if i > 0 && random.IntN(5) == 0 {
				node = Node{SetUp: true, Position: randomGame(random, position.Variant(), 20).Final()}
			}
		}
		line.Nodes, position = append(line.Nodes, node), node.Position
	}
	return line
}

// FuzzRead checks that no input upsets the reader, and that whatever it accepts
// is written as strict PDN with the same moves.
func FuzzRead(f *testing.F) {
	samples, _ := filepath.Glob("testdata/*.pdn")
	for _, name := range samples {
		data, _ := os.ReadFile(name)
		f.Add(string(data))
	}
	f.Add(`[GameType "22"] [FEN "W:W22:B4,10,11,18,19"] 22x6 (22x6 18-21) 4-8 6-2 19-23`)
	f.Add("22-18 " + strings.Repeat("(22-19 ", MaxNesting) + strings.Repeat(")", MaxNesting))
	f.Fuzz(func(t *testing.T, text string) {
		if err := NewReader(strings.NewReader(text)).Skip(); errors.Is(err, ErrNoGames) {
			return
		}
		for _, o := range read(t, text) {
			if o.fault != nil {
				if o.fault.Rule == "" || o.fault.Line < 1 || strings.HasSuffix(o.fault.Error(), ": ") {
					t.Fatalf("unexplained fault %#v", o.fault)
				}
				continue
			}
			again := readStrictly(t, o.game.String())
			if len(again) != 1 || again[0].fault != nil {
				t.Fatalf("wrote\n%sand read %d games: %v", o.game, len(again), again[0].fault)
			}
			if got := again[0].game; got.Start != o.game.Start || got.Result != o.game.Result || !sameMoves(got.Main, o.game.Main) {
				t.Fatalf("wrote\n%sand read\n%s", o.game, got)
			}
		}
	})
}

func sameMoves(a, b Line) bool {
	if len(a.Nodes) != len(b.Nodes) {
		return false
	}
	for i, node := range a.Nodes {
		other := b.Nodes[i]
		if node.Move != other.Move || node.Position != other.Position || len(node.Variations) != len(other.Variations) {
			return false
		}
		for j, variation := range node.Variations {
			if !sameMoves(variation, other.Variations[j]) {
				return false
			}
		}
	}
	return true
}

// BenchmarkRead reads games of up to 60 plies, with a GameType and with the
// variant left to be worked out.
func BenchmarkRead(b *testing.B) {
	const games = 5000
	var file strings.Builder
	random := rand.New(rand.NewPCG(1, 0))
	for i := range games {
		game := randomGame(random, engine.Variant(i%2), 60)
		game.Tags = []Tag{{"Event", "Test"}, {"Date", "2020.03.14"}, {"White", fmt.Sprint("Test ", i)}, {"Black", "Test"}}
		file.WriteString(game.String())
	}
	untyped := strings.NewReplacer(`[GameType "21"]`, "", `[GameType "22"]`, "").Replace(file.String())
	for name, text := range map[string]string{"typed": file.String(), "untyped": untyped} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				reader := NewReader(strings.NewReader(text))
				for range games {
					if _, err := reader.Read(); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(games*b.N)/b.Elapsed().Seconds(), "games/s")
		})
	}
}
