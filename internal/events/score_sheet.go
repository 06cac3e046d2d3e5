package events

import (
	"regexp"
	"slices"
	"strings"
)

const maxSheetText = 20_000

var (
	// Comments, PDN tags, move numbers and marks such as "!?" are not moves.
	sheetNoise = regexp.MustCompile(`\{[^}]*\}|\[[^\]]*\]|\b\d+ ?[.)]+|[!?,;]`)
	// Word processors turn hyphens into dashes, and people leave gaps around them.
	sheetJoint = regexp.MustCompile(`(\d) *([-–xX×:]) *`)
	sheetEnds  = []string{"1-0", "0-1", "2-0", "0-2", "1-1", "1/2-1/2", "½-½", "*"}
)

// splitMoves picks the moves out of a score sheet as typed. Whatever else it
// cannot recognise stays in, for the engine to refuse by name.
func splitMoves(text string) []string {
	text = sheetJoint.ReplaceAllString(sheetNoise.ReplaceAllString(text, " "), "$1$2")
	moves := strings.Fields(strings.NewReplacer("–", "-", "×", "x").Replace(text))
	if len(moves) > 0 && slices.Contains(sheetEnds, moves[len(moves)-1]) {
		return moves[:len(moves)-1]
	}
	return moves
}
