package pdn

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/damiera/damiera/engine"
)

// A score is a result as PDN writes it, with the first mover first.
type score uint8

const (
	unknownScore score = iota
	unfinishedScore
	firstMoverScore
	secondMoverScore
	drawnScore
	forfeitScore
)

var scores = map[string]score{
	"": unfinishedScore, "*": unfinishedScore, "?": unfinishedScore, "-": unfinishedScore,
	"1-0": firstMoverScore, "2-0": firstMoverScore,
	"0-1": secondMoverScore, "0-2": secondMoverScore,
	"1-1": drawnScore, "1/2-1/2": drawnScore, "1/2": drawnScore, "0.5-0.5": drawnScore, "=": drawnScore,
	"0-0": forfeitScore,
}

// resultWords are the outcomes that Result tags spell out.
var resultWords = map[string]Result{
	"draw": Draw, "drawn": Draw, "pari": Draw, "patta": Draw, "pareggio": Draw, "remise": Draw,
	"white wins": WhiteWins, "bianco vince": WhiteWins, "vince il bianco": WhiteWins,
	"black wins": BlackWins, "red wins": BlackWins, "nero vince": BlackWins, "vince il nero": BlackWins,
}

var scoreSpelling = strings.NewReplacer("½", "1/2", ",", ".", "–", "-", "—", "-", "−", "-", ":", "-")

// parseScore ignores spaces, and the letters that say how a game was won.
func parseScore(text string) score {
	if s, ok := scores[text]; ok {
		return s
	}
	bare := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsLetter(r) || r == '(' || r == ')' {
			return -1
		}
		return r
	}, scoreSpelling.Replace(text))
	if bare = strings.TrimRight(bare, ".*"); bare == "" {
		return unknownScore
	}
	return scores[bare]
}

var (
	halves       = strings.NewReplacer(" ", "", "1/2", ".5")
	sharedPoints = regexp.MustCompile(`^-?([01]?\.\d+)-([01]?\.\d+)$`)
)

// isUnevenDraw tells a draw that gives one side an edge: "1+ - 1-" in the format
// Plus draw, "1 1/2 - 1/2" in Delfts, and "1.01-0.99" in Goes.
func isUnevenDraw(text string) bool {
	text = halves.Replace(scoreSpelling.Replace(text))
	points := sharedPoints.FindStringSubmatch(text)
	if points == nil {
		return text == "1+-1-" || text == "1--1+"
	}
	first, _ := strconv.ParseFloat(points[1], 64)
	second, _ := strconv.ParseFloat(points[2], 64)
	return math.Abs(first+second-2) < 1e-9
}

func parseResult(text string, variant engine.Variant) (result Result, known bool) {
	first, second := winners(variant)
	switch parseScore(text) {
	case unfinishedScore:
		return NoResult, true
	case firstMoverScore:
		return first, true
	case secondMoverScore:
		return second, true
	case drawnScore:
		return Draw, true
	case forfeitScore:
		return DoubleForfeit, true
	}
	result, known = resultWords[strings.ToLower(text)]
	return result, known
}

// ScoresTwo reports whether a variant writes a won game as 2-0, and a drawn one as 1-1.
func ScoresTwo(variant engine.Variant) bool { return variant == engine.International }

// Score is the result as PDN writes it for a variant: "1-0" when the first
// mover won, who is White in Italian draughts and Black in English. In
// international draughts a game is worth two points, as in "2-0" and "1-1".
func (r Result) Score(variant engine.Variant) string {
	first, second := winners(variant)
	won, drawn := "1", "1/2"
	if ScoresTwo(variant) {
		won, drawn = "2", "1"
	}
	switch r {
	case first:
		return won + "-0"
	case second:
		return "0-" + won
	case Draw:
		return drawn + "-" + drawn
	case DoubleForfeit:
		return "0-0"
	}
	return "*"
}

func winners(variant engine.Variant) (first, second Result) {
	if variant.FirstMover() == engine.White {
		return WhiteWins, BlackWins
	}
	return BlackWins, WhiteWins
}
