package pdn

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
)

// TestWhateverIsImportedIsExportedAndReadBackTheSame starts from text as other
// programs and people write it, which the Writer's own games never resemble.
func TestWhateverIsImportedIsExportedAndReadBackTheSame(t *testing.T) {
	accepted := 0
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		for _, o := range read(t, untidyGame(random)) {
			if o.game != nil {
				accepted++
				expectRoundTrip(t, o.game)
			}
		}
	}
	if accepted < 1500 {
		t.Errorf("only %d games were accepted, which tests little", accepted)
	}
}

func untidyGame(random *rand.Rand) string {
	var text strings.Builder
	variant := engine.Variant(random.IntN(2))
	start := variant.Start()
	fmt.Fprintf(&text, "[GameType %q]\n", strconv.Itoa(variant.GameType()))
	if random.IntN(3) == 0 {
		start = randomGame(random, variant, 30).Final()
		fmt.Fprintf(&text, "[FEN %q]\n", start.FEN())
	}
	for range random.IntN(8) {
		name := pick(random, "Event", "Dati", "Torneo", "event", "White", "Bianco", "Red", "P1", "P2", "Date", "Anno", "Località",
			"DateAsWritten", "Result", "Esito", "ResultFormat", "ResultAsWritten", "x-y", "3", "Set-Up", "高")
		value := pick(random, "?", "", "2005", "01/02/2024", "ieri", "????.11.??", "0000", "2-0", "1+ - 1-", "Goes", `a\`, `\\a\\`, `\"a\"`,
			"\x00", strings.ReplaceAll(randomText(random), "\n", " "))
		fmt.Fprintf(&text, "[%s \"%s\"]\n", name, value)
	}
	untidyLine(random, &text, start, 0)
	return text.String() + pick(random, "*", "1-0", "0-2t", "½-½ {agreed}", "0-0 both left", "")
}

func untidyLine(random *rand.Rand, text *strings.Builder, position engine.Position, depth int) {
	before := position
	for range random.IntN(24 >> depth) {
		switch moves := position.LegalMoves(); random.IntN(12) {
		case 0:
			text.WriteString(pick(random, "!", "?!", "(!)", "$3", "7.", "...", "so good", "[see below]", "(Rome 1987)", "% a line\n"))
		case 1:
			text.WriteString("{" + pick(random, "", "a {b} c", "a\nb", "[%clk 1:02:03]", "[%clock w0:01 B0:02] x", "[%clk b0:30]",
				"[%clk 0:01] [%clk 0:02]", "[%clk 99999:59:59]", "[%cl[%clk 0:01]k 0:02]", noBraces.Replace(randomText(random))) + "}")
		case 2:
			if depth < 2 {
				text.WriteString("(")
				untidyLine(random, text, pick(random, before, before, position, position.Variant().Start()), depth+1)
				text.WriteString(")")
			}
		case 3:
			if random.IntN(3) == 0 {
				before, position = position, randomGame(random, position.Variant(), random.IntN(20)).Final()
				fmt.Fprintf(text, "/FEN %q/", position.FEN())
			}
		default:
			if len(moves) > 0 {
				move := pick(random, moves...)
				before, position = position, position.Play(move)
				text.WriteString(move.String())
			}
		}
		text.WriteString(pick(random, " ", " ", "\n"))
	}
}
