package puzzles

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
)

// SheetSize is the diagrams on a sheet: one page of A4.
const SheetSize = 12

// SheetRequest names a sheet. The same request always gives the same puzzles.
type SheetRequest struct {
	Choice
	Number    int  `query:"number" doc:"From 1, the default."`
	Solutions bool `query:"solutions" doc:"Needs the scope organise, which no pupil has."`
}

// PuzzleSheet is some puzzles to print, the easiest first. None of them is ever rated.
type PuzzleSheet struct {
	Variant string          `json:"variant" enum:"$variants"`
	Number  int             `json:"number"`
	Sheets  int             `json:"sheets" doc:"How many there are of this variant, theme and level."`
	Puzzles []PrintedPuzzle `json:"puzzles"`
}

// PrintedPuzzle is one diagram.
type PrintedPuzzle struct {
	ID       string   `json:"id"`
	FEN      string   `json:"fen"`
	Side     string   `json:"side" enum:"white,black"`
	Solution []string `json:"solution,omitempty"`
}

// MaySeeSolutions refuses those who should find the answers to a sheet themselves.
func MaySeeSolutions(actor auth.Actor) error { return actor.Require(auth.ScopeOrganise) }

// Sheet draws only on the puzzles that are kept for printing, so whoever reads its solutions gains no rating by them.
func Sheet(actor auth.Actor, request SheetRequest) (*PuzzleSheet, error) {
	variant, err := request.check()
	if request.Solutions {
		err = cmp.Or(MaySeeSolutions(actor), err)
	}
	if err != nil {
		return nil, err
	}
	chosen := slices.DeleteFunc(slices.Clone(shelfOf(variant).printed), func(e *entry) bool { return !e.has(request.Theme) })
	if level := slices.Index(Levels(), request.Level); level >= 0 {
		slices.SortStableFunc(chosen, byRating)
		chosen = chosen[len(chosen)*level/len(Levels()) : len(chosen)*(level+1)/len(Levels())]
	}
	pages := slices.Collect(slices.Chunk(chosen, SheetSize))
	sheet := &PuzzleSheet{Variant: variant.String(), Number: cmp.Or(request.Number, 1), Sheets: len(pages), Puzzles: []PrintedPuzzle{}}
	if err := fault.CheckRange("number", sheet.Number, 1, max(len(pages), 1)); err != nil || len(pages) == 0 {
		return sheet, err
	}
	for _, e := range slices.SortedStableFunc(slices.Values(pages[sheet.Number-1]), byRating) {
		printed := PrintedPuzzle{ID: e.id, FEN: e.Position.FEN(), Side: e.Position.Turn().String()}
		if request.Solutions {
			printed.Solution = e.Moves()
		}
		sheet.Puzzles = append(sheet.Puzzles, printed)
	}
	return sheet, nil
}

func byRating(a, b *entry) int { return cmp.Compare(a.Rating, b.Rating) }
