package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Definition is everything that tells one variant from another. The board has
// only dark squares in play, numbered row by row from the top left with White at
// the bottom, and a man is crowned when its move ends on the far row.
type Definition struct {
	// Name is in lower case. It is stored, and the pages' texts are found by it.
	Name string
	// BoardSize is the number of rows and of columns: 4, 6, 8 or 10.
	BoardSize int
	// TopLeftDark says that square 1 is in the corner.
	TopLeftDark bool
	// StartRows is how many rows each side fills with men.
	StartRows  int
	FirstMover Color
	Draws      DrawRules
	// MoveRuleLimit is the count, in plies, at which the move rule draws a game.
	MoveRuleLimit int
	// GameType is the variant's own number in PDN, by which the archive knows its games.
	GameType int
	// Rulebook, which may be empty, is shown on the page of the rules.
	Rulebook []Chapter

	// Moves returns the legal moves of a position in any order, made with [Variant.NewMove].
	Moves func(p Position) []Move
	// Explain, which may be nil, names the rule broken by a move of the mover's own
	// piece that is not legal, as [MoveError.Rule] does. It is given one square
	// alone for a piece that has no move. It returns "" for no particular rule.
	Explain func(p Position, squares []Square) string
	// Routes, unless it is nil, lists every path by which a legal capture can be
	// made, its own first. Any of them then names the move.
	Routes func(p Position, capture Move) [][]Square
	// Ending, which may be nil, returns the plies after which a game is drawn once
	// it has such a position, or 0 for no limit. A count is never lengthened, and
	// lapses at a position without a limit. It runs unless the move rule is off.
	Ending func(p Position) (plies int)
	// Perft, which may be nil, is a faster way to the count of [Position.Perft].
	Perft func(p Position, depth int) uint64
}

// maxVariants is what a position's mode has room for, beside the side to move.
const maxVariants = 128

var (
	definitions = [maxVariants]*Definition{Italian: &italian, English: &english}
	registered  = []Variant{Italian, English}
)

// Register adds a variant under a number of its own, below 128, and returns it.
// Position keys hold that number, so it must never change. Call Register while
// the program initialises: it is not safe beside any other use of the package.
// It panics on a definition that cannot be used.
func Register(number Variant, d Definition) Variant {
	_, unknown := ParseVariant(d.Name)
	switch {
	case number >= maxVariants || definitions[number] != nil || unknown == nil || d.Name == "":
		panic(fmt.Sprintf("engine: variant %d, %q needs a number and a name of its own", number, d.Name))
	case !slices.Contains([]int{4, 6, 8, 10}, d.BoardSize) || d.StartRows < 1 || d.StartRows >= d.BoardSize/2:
		panic("engine: the board of " + d.Name + " does not hold its men")
	case d.Moves == nil || d.MoveRuleLimit < 1:
		panic("engine: " + d.Name + " lacks its moves or the limit of its move rule")
	case d.GameType < 1 || slices.ContainsFunc(registered, func(v Variant) bool { return v.GameType() == d.GameType }):
		panic("engine: " + d.Name + " needs a GameType of its own")
	}
	definitions[number], registered = &d, append(registered, number)
	return number
}

// Variants lists the variants in the order in which to offer them. The first is the default.
func Variants() []Variant { return slices.Clone(registered) }

// VariantNames lists the names of [Variants].
func VariantNames() []string {
	names := make([]string, len(registered))
	for i, v := range registered {
		names[i] = v.String()
	}
	return names
}

// ParseVariant reads one of [VariantNames].
func ParseVariant(name string) (Variant, error) {
	for _, v := range registered {
		if name == v.String() {
			return v, nil
		}
	}
	names := VariantNames()
	last := len(names) - 1
	return Italian, fmt.Errorf("unknown variant %.40q: use %s or %s", name, strings.Join(names[:last], ", "), names[last])
}

// rules takes a number that was never registered for the zero Variant.
func (v Variant) rules() *Definition {
	if v < maxVariants && definitions[v] != nil {
		return definitions[v]
	}
	return &italian
}
