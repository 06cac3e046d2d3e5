package pdn

import (
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/engine"
)

const international = "international draughts (10×10)"

var otherGames = map[string]string{
	"0": "chess", "1": "Chinese chess", "20": international, "23": "pool checkers",
	"24": "Spanish draughts", "25": "Russian draughts", "26": "Brazilian draughts",
	"27": "Canadian draughts", "28": "Portuguese draughts", "29": "Czech draughts",
	"30": "Turkish draughts", "31": "Thai draughts", "40": "Frisian draughts",
	"41": "Spantsiretti draughts", "50": "Othello",
}

// statedVariant reads the GameType tag, by number or by name.
func statedVariant(tag field) (engine.Variant, *Error) {
	kind, _, _ := strings.Cut(strings.ToLower(tag.text), ",")
	kind = strings.ReplaceAll(strings.TrimSpace(kind), "inglese", "english")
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
	foreign := p.foreignBoard(fen)
	candidates := variantsOn(foreign)
	if asked != nil {
		p.readLetters(letteringOf(*asked, ""))
		if foreign == nil || slices.Contains(candidates, *asked) || p.try(*asked, fen).reached == end {
			return p.setUp(asked.Start(), fen.text, fen.line, 0)
		}
	}
	if len(candidates) == 0 {
		return engine.Position{}, foreign
	}
	return p.guess(candidates, fen)
}

// variantsOn lists what a game without a GameType may be, given what foreignBoard made of it.
// Any further variant on 32 squares must be stated, or it would put in doubt games that are plain without it.
func variantsOn(foreign *Error) []engine.Variant {
	if foreign == nil {
		return []engine.Variant{engine.Italian, engine.English}
	}
	return slices.DeleteFunc(engine.Variants(), func(v engine.Variant) bool {
		return foreign.Text != international || v.LastSquare() != 50
	})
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

// foreignBoard recognises a game that is not on the 32 numbered squares. One square beyond
// them in a whole game is more likely a slip of the pen.
func (p *replay) foreignBoard(fen field) *Error {
	beyond := 0
	for number := range strings.FieldsFuncSeq(fen.text, func(r rune) bool { return r < '0' || r > '9' }) {
		if square, _ := strconv.Atoi(number); square > 32 && square <= 50 {
			beyond++
		}
	}
	if beyond > 0 && strings.Contains(fen.text, "-") {
		beyond++ // a range, as in W31-50
	}
	first := true
	for i := range p.record.body {
		switch t := &p.record.body[i]; {
		case t.kind == algebraicToken && first:
			return &Error{Line: t.line, Code: UnsupportedVariant, Rule: "algebraic_notation", Text: excerpt(t.text)}
		case t.kind == moveToken:
			squares := p.squaresOf(t)
			if slices.ContainsFunc(squares, func(s engine.Square) bool { return s > 32 && s <= 50 }) {
				beyond++
			}
			// On our boards White's back row cannot open the game.
			if first && fen.text == "" && squares[0] >= 31 && squares[0] <= 35 && squares[1] >= 26 && squares[1] <= 30 {
				beyond += 2
			}
			first = false
		}
	}
	if beyond > 1 {
		return otherVariant(p.record.line, international)
	}
	return nil
}
