package endgame

import (
	"bytes"
	"errors"
	"iter"
	"math/bits"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

func once(english bool) func() *Tables {
	return sync.OnceValue(func() *Tables {
		tables, _ := Build(english, func() error { return nil })
		return tables
	})
}

var italianTables, englishTables = once(false), once(true)

func (t *Tables) positions() iter.Seq[bitboard.Board] {
	return func(yield func(bitboard.Board) bool) {
		for n := 2; n <= MaxPieces; n++ {
			for _, set := range occupancies(n) {
				for kinds := range uint64(1) << (2 * n) {
					if b := place(t.mode, set, kinds); possible(b) && !yield(b) {
						return
					}
				}
			}
		}
	}
}

// The counts were extracted from Cake's databases: no capture for either side.
func TestEnglishCountsMatchAnotherProgram(t *testing.T) {
	counts := map[[2]int][3]int{}
	tables := englishTables()
	for b := range tables.positions() {
		if b.Jumpers() != 0 || b.Pass().Jumpers() != 0 {
			continue
		}
		material := [2]int{bits.OnesCount64(b.Own), bits.OnesCount64(b.Opp)}
		count := counts[material]
		switch v := tables.Probe(b); {
		case v.Wins():
			count[0]++
		case v.Loses():
			count[1]++
		default:
			count[2]++
		}
		counts[material] = count
	}
	for material, want := range map[[2]int][3]int{
		{1, 1}: {462, 402, 2317}, {2, 1}: {81548, 5, 101}, {2, 2}: {227816, 133653, 1494141},
	} {
		if counts[material] != want {
			t.Errorf("%v: won, lost, drawn = %v, want %v", material, counts[material], want)
		}
	}
}

// If every value follows from those one move later, all are right, by induction
// on the distance.
func TestEveryValueFollowsFromItsMoves(t *testing.T) {
	for _, tables := range []*Tables{italianTables(), englishTables()} {
		moves := make([]bitboard.Move, 0, 32)
		count, longest := 0, Value(0)
		for b := range tables.positions() {
			got, want := tables.Probe(b), tables.best(b, b.AppendMoves(moves))
			if got != want {
				t.Fatalf("%+v: value %d, but its moves give %d", b, got, want)
			}
			count, longest = count+1, max(longest, got)
		}
		t.Logf("%s: %d positions, the longest lasts %d plies", tables.label(), count, longest.Plies())
	}
}

// winsWithin and losesWithin search forwards, and share nothing with the tables.
func winsWithin(b bitboard.Board, plies int) bool {
	for _, m := range b.AppendMoves(make([]bitboard.Move, 0, 16)) {
		if plies > 0 && losesWithin(b.Play(m), plies-1) {
			return true
		}
	}
	return false
}

func losesWithin(b bitboard.Board, plies int) bool {
	for _, m := range b.AppendMoves(make([]bitboard.Move, 0, 16)) {
		if plies == 0 || !winsWithin(b.Play(m), plies-1) {
			return false
		}
	}
	return true
}

func TestDistancesMatchAForwardSearch(t *testing.T) {
	const horizon = 9
	random := rand.New(rand.NewPCG(1, 1))
	for _, tables := range []*Tables{italianTables(), englishTables()} {
		for b := range tables.positions() {
			if random.IntN(20_000) != 0 {
				continue
			}
			b = bitboard.Board{
				Own: bitboard.Flip(b.Own), Opp: bitboard.Flip(b.Opp), Kings: bitboard.Flip(b.Kings),
				Mode: b.Mode | bitboard.BlackToMove,
			}
			v := tables.Probe(b)
			for plies := range horizon + 1 {
				near := v != Drawn && v.Plies() <= plies
				if winsWithin(b, plies) != (near && v.Wins()) || losesWithin(b, plies) != (near && v.Loses()) {
					t.Fatalf("%+v: value %d disagrees with a search of %d plies", b, v, plies)
				}
			}
		}
	}
}

func TestFile(t *testing.T) {
	var file bytes.Buffer
	if err := italianTables().Write(&file); err != nil {
		t.Fatal(err)
	}
	data := file.Bytes()
	t.Logf("%d bytes", len(data))
	read, err := Read(bytes.NewReader(data), false)
	if err != nil {
		t.Fatal(err)
	}
	for i, v := range italianTables().values {
		if read.values[i] != v {
			t.Fatalf("value %d changed", i)
		}
	}
	flipped := bytes.Clone(data)
	flipped[len(flipped)/2] ^= 1
	for name, damaged := range map[string][]byte{"empty": nil, "cut": data[:len(data)-3], "flipped": flipped} {
		if _, err := Read(bytes.NewReader(damaged), false); err == nil {
			t.Errorf("the %s file was accepted", name)
		}
	}
	if _, err := Read(bytes.NewReader(data), true); err == nil {
		t.Error("Italian tables were read as English")
	}
}

func TestBuildCanBeStopped(t *testing.T) {
	stop := errors.New("stop")
	if _, err := Build(true, func() error { return stop }); !errors.Is(err, stop) {
		t.Fatalf("error = %v", err)
	}
}
