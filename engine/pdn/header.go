package pdn

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/damiera/damiera/engine"
)

// standardNames maps tag names in lower case to the standard's.
var standardNames = map[string]string{
	"event": "Event", "evento": "Event", "dati": "Event", "gara": "Event", "torneo": "Event",
	"site": "Site", "localita": "Site", "luogo": "Site",
	"date": "Date", "data": "Date", "anno": "Date",
	"round": "Round", "turno": "Round",
	"white": "White", "bianco": "White",
	"black": "Black", "nero": "Black", "red": "Black",
	"result": "Result", "risultato": "Result", "esito": "Result",
	"opening": "Opening", "apertura": "Opening",
	"gametype": "GameType", "fen": "FEN", "setup": "SetUp", "resultformat": "ResultFormat",
}

func isKnownTag(name string) bool {
	return standardNames[strings.ToLower(identifier(name))] != ""
}

// isStructural tells the tags whose meaning a Game holds in its other fields.
func isStructural(name string) bool {
	return name == "Result" || name == "ResultFormat" || name == "GameType" || name == "FEN" || name == "SetUp"
}

// A header is a record's tags under their standard names.
type header []field

type field struct {
	line       int
	name, text string
	ownName    string // as the file spells it
}

// readHeader drops tags that say nothing. Where two spellings of a tag differ,
// the standard one keeps the name and the other keeps its own.
func readHeader(r *record) header {
	h := make(header, 0, len(r.tags))
	for _, tag := range r.tags {
		own := identifier(tag.name)
		t := field{line: tag.line, name: own, text: tidy(tag.text), ownName: own}
		if isBlank(t.text) {
			continue
		}
		if standard := standardNames[strings.ToLower(own)]; standard != "" {
			t.name = standard
		}
		at := h.index(t.name)
		if at < 0 {
			h = append(h, t)
			continue
		}
		if strings.EqualFold(own, t.name) && !strings.EqualFold(h[at].ownName, t.name) {
			h[at], t = t, h[at]
		}
		switch {
		case t.text == h[at].text:
		case isStructural(t.name) || strings.EqualFold(t.ownName, t.name) || h.index(t.ownName) >= 0:
			if t.name != "Result" || parseScore(t.text) != parseScore(h[at].text) {
				r.warn(t.line, "repeated_tag", t.ownName)
			}
		default:
			t.name = t.ownName
			h = append(h, t)
		}
	}
	return h
}

func (h header) index(name string) int {
	return slices.IndexFunc(h, func(t field) bool { return t.name == name })
}

// get returns the named tag, or one with no text.
func (h header) get(name string) field {
	if at := h.index(name); at >= 0 {
		return h[at]
	}
	return field{}
}

// tags are those that a Game keeps. A date that could not be fully read, and a
// draw that favours one side, are also kept as written.
func (h header) tags(r *record, variant engine.Variant) []Tag {
	var tags []Tag
	has := func(name string) bool { return slices.ContainsFunc(tags, func(t Tag) bool { return t.Name == name }) }
	for _, t := range h {
		if side := sideOf(t.name, variant); side != "" && h.index(side) < 0 {
			t.name = side
		}
		if t.name == "Result" && h.isUnevenDraw() && h.index("ResultAsWritten") < 0 {
			t.name = "ResultAsWritten"
		}
		// Another spelling of the tag stands in for a Date that says nothing.
		if standardNames[strings.ToLower(t.name)] == "Date" && !has("Date") {
			date, certain := parseDate(t.text, variant == engine.Italian || variant == engine.International)
			if !certain && h.index("DateAsWritten") < 0 && !has("DateAsWritten") {
				r.warn(t.line, "unclear_date", t.text)
				tags = append(tags, Tag{"DateAsWritten", t.text})
			}
			t.name, t.text = "Date", date
		}
		repeats := slices.Contains(tags, Tag{standardNames[strings.ToLower(t.name)], t.text})
		if !isStructural(t.name) && t.text != "" && !repeats {
			tags = append(tags, Tag{t.name, t.text})
		}
	}
	return tags
}

// sideOf is the standard tag for P1 or P2, which name the players in the order in which they move.
func sideOf(name string, variant engine.Variant) string {
	switch {
	case name != "P1" && name != "P2":
		return ""
	case (name == "P1") == (variant.FirstMover() == engine.White):
		return "White"
	}
	return "Black"
}

// isUnevenDraw tells a result that only the ResultFormat allows.
func (h header) isUnevenDraw() bool {
	return h.index("ResultFormat") >= 0 && isUnevenDraw(h.get("Result").text)
}

// result prefers the Result tag to the terminator. Comments are never consulted.
func (h header) result(r *record, variant engine.Variant) Result {
	tag := h.get("Result")
	stated, known := parseResult(tag.text, variant)
	if h.isUnevenDraw() {
		stated = Draw
	} else if !known {
		r.warn(tag.line, "unknown_result", tag.text)
	}
	ending, _ := parseResult(r.result.text, variant)
	if stated == NoResult {
		return ending
	}
	if ending != NoResult && ending != stated {
		r.warn(r.result.line, "conflicting_result", r.result.text)
	}
	return stated
}

// isBlank tells the values that the standard uses for "unknown".
func isBlank(value string) bool {
	return value == "" || value == "?" || value == "*" || value == "????.??.??"
}

// identifier makes a tag's name one that the standard allows.
func identifier(name string) string {
	if isIdentifier(name) {
		return strings.Clone(name)
	}
	name = strings.Map(func(r rune) rune {
		if isIdentifier("A" + string(r)) {
			return r
		}
		return -1
	}, norm.NFD.String(name))
	if name == "" || !unicode.IsLetter(rune(name[0])) {
		return "Tag" + name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// tidy copies text onto one line, with single spaces and no control characters.
func tidy(text string) string {
	var tidied strings.Builder
	tidied.Grow(len(text))
	gap := false
	for _, r := range text {
		if r == ' ' || r > '~' && unicode.IsSpace(r) || unicode.IsControl(r) || r == '\uFEFF' {
			gap = tidied.Len() > 0
			continue
		}
		if gap {
			tidied.WriteByte(' ')
		}
		tidied.WriteRune(r)
		gap = false
	}
	return tidied.String()
}
