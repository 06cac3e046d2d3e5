package main

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/archive"
)

const (
	importedPlies = 60
	// The same masters play throughout. One game in strangerEvery has a player who has no other.
	masters       = 2000
	strangerEvery = 10
	gamesInEvent  = 200
	// One game in copyEvery comes again in the next file, which puts copies all over the index.
	copyEvery = 100
)

var usualVariant, lesserVariant, unplayedVariant = engine.Variants()[0], engine.Variants()[1], engine.Variants()[2]

// importedGame is the same for the same number. A quarter are of the lesser variant, and those all have a result.
func importedGame(number int) *pdn.Game {
	random := rand.New(rand.NewPCG(uint64(number), 0))
	variant, results := usualVariant, []pdn.Result{pdn.WhiteWins, pdn.Draw, pdn.Draw, pdn.BlackWins, pdn.NoResult}
	if random.IntN(4) == 0 {
		variant, results = lesserVariant, results[:len(results)-1]
	}
	game := &pdn.Game{Start: variant.Start(), Result: results[random.IntN(len(results))]}
	for moves := game.Start.LegalMoves(); len(moves) > 0 && len(game.Main.Nodes) < importedPlies; moves = game.Final().AppendMoves(moves[:0]) {
		game.Play(moves[random.IntN(len(moves))])
	}
	white := random.IntN(masters)
	if number%strangerEvery == 0 {
		white = masters + number/strangerEvery
	}
	game.Tags = []pdn.Tag{
		{Name: "Event", Value: "Test cup " + syllables(number/gamesInEvent)},
		{Name: "Date", Value: fmt.Sprintf("%d.%02d.%02d", 1980+random.IntN(45), 1+random.IntN(12), 1+random.IntN(28))},
		{Name: "Round", Value: fmt.Sprint(number)},
		{Name: "White", Value: importedName(white)},
		{Name: "Black", Value: importedName(random.IntN(masters))},
	}
	return game
}

// importedName is a surname of the player's own, and one of 50 first names.
func importedName(number int) string { return syllables(number) + " " + syllables(number%50) + "n" }

// syllables spells a number as a word.
func syllables(number int) (word string) {
	for range 3 {
		word += string("bcdfglmnprstvz"[number%14]) + string("aeiou"[number/14%5])
		number /= 70
	}
	return word
}

// importMore imports the next games as a collection of their own.
func (h *history) importMore(ctx context.Context, count int) error {
	var file bytes.Buffer
	for number := max(0, h.imported-count); number < h.imported+count; number++ {
		if number >= h.imported || number%copyEvery == 0 {
			file.WriteString(importedGame(number).String())
		}
	}
	job, err := h.seeding.Archive.ImportNow(ctx, archive.Upload{Collection: fmt.Sprint("From ", h.imported)}, &file, func(*archive.Import) {})
	if err != nil {
		return err
	} else if job.Imported != count {
		return fmt.Errorf("%d games of %d were imported", job.Imported, count)
	}
	if h.imported == 0 {
		h.collectionID = job.Collection.ID
	}
	h.imported += count
	return nil
}
