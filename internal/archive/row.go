package archive

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"unicode"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/openings"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// maxListedCharacters bounds a name in a list of games. The record keeps all of it.
const maxListedCharacters = 200

// newRow describes a game for the archive. The caller adds where it came from, and its text.
func newRow(id string, game *pdn.Game) *archivedb.ArchiveGame {
	return &archivedb.ArchiveGame{
		ID:          id,
		Fingerprint: fingerprint(game),
		Variant:     game.Start.Variant().String(),
		White:       shorten(game.Tag("White"), maxListedCharacters),
		Black:       shorten(game.Tag("Black"), maxListedCharacters),
		Event:       shorten(game.Tag("Event"), maxListedCharacters),
		Date:        game.Tag("Date"),
		Result:      string(game.Result),
		Opening:     openingOf(game),
		Plies:       game.Plies(),
	}
}

// fingerprint is the same for two records of one game: the same moves and result,
// players, event, date and round, whatever the spelling or the comments. Moves
// alone would not do, since strong players repeat whole drawn games.
func fingerprint(game *pdn.Game) string {
	facts := []byte(game.Result)
	for _, name := range []string{"White", "Black", "Event", "Date", "Round"} {
		parts := strings.FieldsFunc(words.Fold(game.Tag(name)), words.IsSeparator)
		if name == "White" || name == "Black" {
			slices.Sort(parts) // the surname may come first or last
		}
		facts = append(facts, "\n"+strings.Join(parts, " ")...)
	}
	return digest(facts, game)
}

// digest hashes some facts together with a game's main line.
func digest(facts []byte, game *pdn.Game) string {
	facts = binary.BigEndian.AppendUint64(append(facts, '\n'), game.Start.Key())
	for _, node := range game.Main.Nodes {
		facts = binary.BigEndian.AppendUint64(facts, node.Position.Key())
	}
	sum := sha256.Sum256(facts)
	return base64.RawURLEncoding.EncodeToString(sum[:15])
}

// openingOf is the number of a game's three-move opening, or 0.
func openingOf(game *pdn.Game) int {
	variant := game.Start.Variant()
	if game.Start != variant.Start() || len(game.Main.Nodes) < 3 {
		return 0
	}
	var moves []engine.Move
	for _, node := range game.Main.Nodes[:3] {
		if node.SetUp {
			return 0
		}
		moves = append(moves, node.Move)
	}
	opening, _ := openings.Identify(variant, moves)
	return opening.Number
}

func parseRow(row *archivedb.ArchiveGame) (*pdn.Game, error) {
	return pdn.NewReader(strings.NewReader(row.PDN)).Read()
}

// listable makes any text fit to be stored and shown in a list.
func listable(text string) string {
	return shorten(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text), maxListedCharacters)
}

func shorten(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
