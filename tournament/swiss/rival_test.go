package swiss_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/damiera/damiera/tournament/swiss"
	"github.com/damiera/damiera/tournament/trf"
)

func rivalPath(t testing.TB) string {
	path := os.Getenv("DAMIERA_BBP_PAIRINGS")
	if path == "" {
		t.Skip("set DAMIERA_BBP_PAIRINGS to the path of a bbpPairings binary")
	}
	return path
}

func marshal(t testing.TB, e swiss.Event) []byte {
	var text bytes.Buffer
	if err := trf.Write(&text, &trf.File{Name: "Simulated", Event: e}); err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

// rivalPairs returns the lines that bbpPairings prints after the count.
func rivalPairs(t testing.TB, folder string, text []byte) ([]string, error) {
	path := filepath.Join(folder, "event.trf")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command(rivalPath(t), "--dutch", path, "-p").CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil, swiss.ErrNoPairing
	}
	if err != nil {
		t.Fatalf("%v: %s\n%s", err, output, text)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")[1:], nil
}

// The reference's own generator makes no forbidden pairs, full byes, dead ends or
// colours changed by hand. These events have them.
func TestSimulatedEventsAgreeWithRival(t *testing.T) {
	compareWithRival(t, func(seed uint64) *simulation { return variedSimulation(seed, 40) })
}

func TestAcceleratedEventsAgreeWithRival(t *testing.T) {
	compareWithRival(t, func(seed uint64) *simulation { return acceleratedSimulation(seed, 80) })
}

func compareWithRival(t *testing.T, simulate func(seed uint64) *simulation) {
	rivalPath(t)
	events, err := strconv.ParseUint(os.Getenv("DAMIERA_SWISS_SEEDS"), 10, 64)
	if err != nil {
		events = 50
	}
	folder, rounds, accelerated, byName, forbiddenByes := t.TempDir(), 0, 0, 0, 0
	for seed := range events {
		s := simulate(seed)
		s.run(seed%2 == 0, func(round int, got swiss.Pairing, err error) {
			if err == nil && len(got.Boards) == 0 {
				return
			}
			rounds++
			text := marshal(t, s.Event)
			if last, baku := s.FollowsBaku(); baku && last == (len(s.Players)+1)/2 {
				// The rival's own group A is the first half, even or not. Where that is ours, let it work out the points.
				text = virtualPointRecords.ReplaceAll(text, nil)
				byName++
			}
			want, wantErr := rivalPairs(t, folder, text)
			ours, bye := lines(got), byeIn(want)
			if s.Players[0].VirtualIn(round) > 0 {
				// The rival orders boards without the virtual points, against C.04.7 Article 1.5.
				slices.Sort(ours)
				slices.Sort(want)
				accelerated++
			}
			switch {
			case bye != 0 && !mayHaveBye(s.Event, s.Players[bye-1], round):
				forbiddenByes++
			case !errors.Is(err, wantErr) || !slices.Equal(ours, want):
				t.Errorf("seed %d, round %d of %d: %q (%v) instead of %q (%v)", seed, round, s.Rounds,
					missingFrom(want, ours), err, missingFrom(ours, want), wantErr)
			}
		})
	}
	t.Logf("%d events, %d rounds, %d of them accelerated; in %d the rival is told only the method; in %d it gives a bye that [C2] forbids",
		events, rounds, accelerated, byName, forbiddenByes)
}

var virtualPointRecords = regexp.MustCompile(`(?m)^250 .*\n`)

func byeIn(boards []string) (number int) {
	if len(boards) > 0 {
		if text, ok := strings.CutSuffix(boards[len(boards)-1], " 0"); ok {
			number, _ = strconv.Atoi(text)
		}
	}
	return number
}

// beforeRound simulates a nine-round event up to the given round.
func beforeRound(b *testing.B, players, round int) []byte {
	s := newSimulation(1, players, 9)
	for r := 1; r < round; r++ {
		s.announceAbsences(r)
		pairing, err := s.Pair(r)
		if err != nil {
			b.Fatal(err)
		}
		s.play(r, pairing)
	}
	return marshal(b, s.Event)
}

func pairText(b *testing.B, text []byte) []string {
	file, err := trf.Read(bytes.NewReader(text))
	if err != nil {
		b.Fatal(err)
	}
	pairing, err := file.Event.Pair(file.Event.PairedRounds() + 1)
	if err != nil {
		b.Fatal(err)
	}
	return lines(pairing)
}

// BenchmarkPair reads a TRF file and pairs its next round.
func BenchmarkPair(b *testing.B) {
	for _, players := range []int{100, 500, 1000, 2000, 5000} {
		for _, round := range []int{1, 2, 5, 9} {
			b.Run(fmt.Sprintf("players=%d/round=%d", players, round), func(b *testing.B) {
				text := beforeRound(b, players, round)
				b.ReportAllocs()
				for b.Loop() {
					pairText(b, text)
				}
			})
		}
	}
}

// BenchmarkBesideRival times both programs on one file, and checks that they agree.
func BenchmarkBesideRival(b *testing.B) {
	rivalPath(b)
	for _, players := range []int{100, 500, 1000} {
		text := beforeRound(b, players, 9)
		ours := pairText(b, text)
		b.Run(fmt.Sprintf("players=%d/damiera", players), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				pairText(b, text)
			}
		})
		b.Run(fmt.Sprintf("players=%d/bbpPairings", players), func(b *testing.B) {
			for b.Loop() {
				if theirs, err := rivalPairs(b, b.TempDir(), text); !slices.Equal(ours, theirs) {
					b.Fatalf("the pairings differ (%v): %q", err, missingFrom(ours, theirs))
				}
			}
		})
	}
}
