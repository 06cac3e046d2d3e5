package pdn

import (
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/engine"
)

var otherGames = map[string]string{
	"0": "chess", "1": "Chinese chess", "23": "pool checkers",
	"24": "Spanish draughts", "25": "Russian draughts", "26": "Brazilian draughts",
	"27": "Canadian draughts", "28": "Portuguese draughts", "29": "Czech draughts",
	"30": "Turkish draughts", "31": "Thai draughts", "40": "Frisian draughts",
	"41": "Spantsiretti draughts", "50": "Othello",
}

var italianNames = strings.NewReplacer("inglese", "english", "internazionale", "international")

// statedVariant reads the GameType tag, by number or by name.
func statedVariant(tag field) (engine.Variant, *Error) {
	kind, _, _ := strings.Cut(strings.ToLower(tag.text), ",")
	kind = italianNames.Replace(strings.TrimSpace(kind))
	for _, variant := range engine.Variants() {
		if kind == strconv.Itoa(variant.GameType()) || strings.Contains(kind, variant.String()) {
			return variant, nil
		}
	}
	if otherGames[kind] != "" {
		return 0, otherVariant(tag.line, otherGames[kind])
	}
	return 0, otherVariant(tag.line, "GameType "+excerpt(tag.text))
}

func otherVariant(line int, name string) *Error {
	return &Error{Line: line, Code: UnsupportedVariant, Rule: "other_variant", Text: name}
}

// An attempt is how far a game's main line can be played under one variant.
type attempt struct {
	start   engine.Position
	fault   *Error // in the starting position
	reached int    // the index of the first token that cannot be played
}

func (p *replay) try(variant engine.Variant, fen field) attempt {
	start, fault := p.setUp(variant.Start(), fen.text, fen.line, 0)
	if fault != nil {
		return attempt{fault: fault, reached: -1}
	}
	return attempt{start: start, reached: p.reach(start, 0, true)}
}

// start settles the variant, and returns the position in which the game begins.
func (p *replay) start(h header, asked *engine.Variant) (engine.Position, *Error) {
	fen, gameType, end := h.get("FEN"), h.get("GameType"), len(p.record.body)
	if gameType.text != "" {
		variant, fault := statedVariant(gameType)
		if fault != nil {
			return engine.Position{}, fault
		}
		p.readLetters(letteringOf(variant, gameType.text))
		if asked != nil && *asked != variant && p.try(variant, fen).reached < end && p.try(*asked, fen).reached == end {
			p.record.warn(gameType.line, "wrong_game_type", gameType.text)
			variant = *asked
		}
		return p.setUp(variant.Start(), fen.text, fen.line, 0)
	}
	board, lettered := p.boardOf(fen.text)
	if asked != nil {
		p.readLetters(letteringOf(*asked, ""))
		if board != largeBoard && lettered == nil || board == largeBoard && asked.LastSquare() == 50 || p.try(*asked, fen).reached == end {
			return p.setUp(asked.Start(), fen.text, fen.line, 0)
		}
	}
	if lettered != nil {
		return engine.Position{}, lettered
	}
	if board == largeBoard || board == eitherBoard && p.fitsLargeBoard(fen) {
		return p.guess(largeVariants, fen)
	}
	return p.guess(smallVariants, fen)
}

// What a game without a GameType may be. Any further variant must be stated,
// or it would put in doubt games that are plain without it.
var (
	smallVariants = []engine.Variant{engine.Italian, engine.English}
	largeVariants = []engine.Variant{engine.International}
)

// convincingPlies are too many to be legal on the wrong board by chance.
const convincingPlies = 3

// fitsLargeBoard judges a game whose squares say little: a problem in one corner, or a forfeit.
func (p *replay) fitsLargeBoard(fen field) bool {
	end, large := len(p.record.body), p.try(engine.International, fen).reached
	convincing := p.record.plies >= convincingPlies || p.record.plies > 0 && p.squaresBeyond(fen.text) > 0
	if !p.amongLarge && (large < end || !convincing) {
		return false
	}
	small := max(p.try(engine.Italian, fen).reached, p.try(engine.English, fen).reached)
	return large > small || large == small && p.amongLarge
}

// guess takes the variant under which a game goes furthest and, of those that fail alike, the one whose first mover starts it.
func (p *replay) guess(candidates []engine.Variant, fen field) (engine.Position, *Error) {
	best := p.try(candidates[0], fen)
	for _, variant := range candidates[1:] {
		switch next := p.try(variant, fen); {
		case next.reached == best.reached && next.reached == len(p.record.body):
			return engine.Position{}, &Error{Line: p.record.line, Code: VariantNeeded, Rule: "both_variants_fit"}
		case next.reached > best.reached,
			next.reached == best.reached && fen.text == "" && p.firstMover(next.start, 0) == variant.FirstMover():
			best = next
		}
	}
	return best.start, best.fault
}

// A board is what a game's squares say of where it was played.
type board uint8

const (
	eitherBoard board = iota
	smallBoard
	largeBoard
)

// boardOf also notes whether the file is now among 10×10 games, and refuses squares named by letter.
// One square beyond 32 in a whole game is more likely a slip of the pen.
func (p *replay) boardOf(fen string) (board, *Error) {
	body := p.record.body
	first := slices.IndexFunc(body, func(t item) bool { return t.kind == moveToken || t.kind == algebraicToken })
	if first >= 0 && body[first].kind == algebraicToken {
		return eitherBoard, &Error{Line: body[first].line, Code: UnsupportedVariant, Rule: "algebraic_notation", Text: excerpt(body[first].text)}
	}
	var from, to engine.Square // of a move from the usual start
	if first >= 0 && fen == "" && !slices.ContainsFunc(body[:first], func(t item) bool { return t.kind == setupToken }) {
		squares := p.squaresOf(&body[first])
		from, to = squares[0], squares[1]
	}
	switch {
	// On 32 squares White's back row cannot open the game.
	case from >= 31 && from <= 35 && to >= 26 && to <= 30, p.squaresBeyond(fen) > 1:
		p.amongLarge = true
		return largeBoard, nil
	case from >= 1 && from <= 24:
		p.amongLarge = false
		return smallBoard, nil
	}
	return eitherBoard, nil
}

// squaresBeyond counts the set-ups' squares and the moves that lie beyond 32 squares but within 50.
func (p *replay) squaresBeyond(fen string) int {
	beyond := placedBeyond(fen)
	for i := range p.record.body {
		if t := &p.record.body[i]; t.kind == setupToken {
			beyond += placedBeyond(t.text)
		} else if slices.ContainsFunc(p.squaresOf(t), func(s engine.Square) bool { return s > 32 && s <= 50 }) {
			beyond++
		}
	}
	return beyond
}

func placedBeyond(fen string) (beyond int) {
	for number := range strings.FieldsFuncSeq(fen, func(r rune) bool { return r < '0' || r > '9' }) {
		if square, _ := strconv.Atoi(number); square > 32 && square <= 50 {
			beyond++
		}
	}
	if beyond > 0 && strings.Contains(fen, "-") {
		beyond++ // a range, as in W31-50
	}
	return beyond
}
