package pdn

import (
	"errors"
	"fmt"
	"strings"
)

// Limits of a Reader, each far above real use.
const (
	MaxFileBytes    = 256 << 20
	MaxGameBytes    = 1 << 20
	MaxMoves        = 10_000 // in one game, variations included
	MaxNesting      = 64
	MaxTags         = 200
	MaxTagBytes     = 4 << 10
	MaxCommentBytes = 64 << 10
)

// Errors that concern a whole file, and end the reading.
var (
	ErrFileTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxFileBytes>>20)
	ErrNoGames      = errors.New("the file holds no PDN games")
)

// Code says what kind of fault an Error is.
type Code string

// The kinds of fault.
const (
	Syntax             Code = "syntax"
	Illegal            Code = "illegal"
	Ambiguous          Code = "ambiguous"
	BadPosition        Code = "bad_position"
	UnsupportedVariant Code = "unsupported_variant"
	VariantNeeded      Code = "variant_needed"
	Limit              Code = "limit"
)

// An Error is why one game was refused. Reading can go on after it.
type Error struct {
	Game int // from 1
	Line int // from 1
	Ply  int // of the main line, from 1; 0 when no move is at fault
	Code Code
	Rule string // a stable key for the rule broken
	Text string // what was written, cut short if long
	Err  error  // the engine's own refusal of a move or a position, if any
}

func (e *Error) Error() string {
	place := fmt.Sprintf("game %d, line %d", e.Game, e.Line)
	if e.Ply > 0 {
		place += fmt.Sprintf(", ply %d", e.Ply)
	}
	if e.Err != nil {
		return fmt.Sprintf("%s: %s: %v", place, e.Text, e.Err)
	}
	return place + ": " + describe(e.Rule, e.Text)
}

func (e *Error) Unwrap() error { return e.Err }

// A Warning is something odd in a game that was read all the same.
type Warning struct {
	Line int
	Rule string // a stable key
	Text string // what was written, cut short if long
}

func (w Warning) String() string {
	return fmt.Sprintf("line %d: %s", w.Line, describe(w.Rule, w.Text))
}

var descriptions = map[string]string{
	"stray_quote":         "a quote inside a tag's value has no backslash",
	"loose_tag":           "a tag lacks a quote or a bracket, or its name is not a standard identifier",
	"repeated_tag":        "a tag is given twice",
	"nested_comment":      "a comment holds another comment",
	"loose_text":          "there is text outside a comment",
	"loose_notation":      "a move, number or result is not in standard notation",
	"number_without_move": "a move number has no move after it",
	"missing_terminator":  "a game does not end with * or a result before the next begins",
	"bad_variation":       "a variation cannot be played, so it is only a comment",
	"unknown_result":      "the result is not a known score",
	"conflicting_result":  "the result after the moves differs from the Result tag",
	"unclear_date":        "the date is unreadable or could be read in two ways",
	"wrong_game_type":     "the moves do not fit the GameType but do fit the variant asked for",
	"unreadable":          "this is not a move, a number or a result",
	"unclosed_comment":    "a comment is never closed with }",
	"unclosed_variation":  "a variation is never closed with )",
	"unopened_bracket":    "a closing bracket has no opening one",
	"bad_setup":           `a set-up must be written /FEN "position"/`,
	"other_variant":       "only Italian, English and international draughts are supported",
	"algebraic_notation":  "squares named by letter are read only where the variant is given, since Russian, Brazilian and Czech draughts use them too",
	"both_variants_fit":   "the game fits more than one variant, so the variant must be given",
	"game_too_large":      fmt.Sprintf("a game may take at most %d MiB", MaxGameBytes>>20),
	"too_many_moves":      fmt.Sprintf("a game may have at most %d moves, variations included", MaxMoves),
	"nested_too_deep":     fmt.Sprintf("variations may be nested at most %d deep", MaxNesting),
	"too_many_tags":       fmt.Sprintf("a game may have at most %d tags", MaxTags),
	"tag_too_long":        fmt.Sprintf("a tag may take at most %d KiB", MaxTagBytes>>10),
	"comment_too_long":    fmt.Sprintf("a comment may take at most %d KiB", MaxCommentBytes>>10),
}

func describe(rule, text string) string {
	if text == "" {
		return descriptions[rule]
	}
	return descriptions[rule] + ": " + text
}

const maxExcerpt = 60

// excerpt makes text from the file fit for a one-line message.
func excerpt(text string) string {
	if len(text) > maxExcerpt {
		return tidy(strings.ToValidUTF8(text[:maxExcerpt], "")) + "…"
	}
	return tidy(text)
}
