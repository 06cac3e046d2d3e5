package privacy

import (
	"cmp"

	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/puzzledb"
)

type exportedPuzzleAttempt struct {
	Record
	Variant    string `json:"variant"`
	Outcome    string `json:"outcome"`
	Rated      bool   `json:"rated"`
	RatingGain int    `json:"rating_gain"`
}

type exportedPuzzleRating struct {
	Variant string  `json:"variant"`
	Rating  float64 `json:"rating"`
	Solved  int     `json:"solved"`
	Failed  int     `json:"failed"`
}

func (w *exporter) writePuzzles() {
	attempts := func(playerID string, window paging.Window) ([]puzzledb.PuzzleAttempt, error) {
		return puzzledb.AttemptsBy(w.Reader, playerID, window)
	}
	writePages(w, "puzzle_attempts", attempts, func(a puzzledb.PuzzleAttempt) exportedPuzzleAttempt {
		return exportedPuzzleAttempt{Record{a.PuzzleID, a.CreatedAt.Time()}, a.Variant, a.Outcome, a.Rated, a.Gain}
	})
	rows, err := puzzledb.Solvers(w.Reader, w.playerID)
	ratings := make([]exportedPuzzleRating, len(rows))
	for i, row := range rows {
		ratings[i] = exportedPuzzleRating{row.Variant, row.Value, row.Solved, row.Failed}
	}
	w.err = cmp.Or(w.err, err)
	w.write(",\n\"puzzle_ratings\": %s", ratings)
}
