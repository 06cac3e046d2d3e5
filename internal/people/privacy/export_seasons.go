package privacy

import (
	"cmp"
	"time"

	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

type exportedSeries struct {
	Record
	Name        string `json:"name"`
	Description string `json:"description"`
}

type exportedPlacing struct {
	TournamentID string  `json:"tournament_id"`
	Place        int     `json:"place"`
	Points       float64 `json:"points"`
	Category     string  `json:"category"`
}

func (p exportedPlacing) key() string { return p.TournamentID }

type exportedClubRating struct {
	ClubID   string           `json:"club_id"`
	Variant  string           `json:"variant"`
	Audience storage.Audience `json:"audience" enum:"members,everyone" doc:"Who sees this one."`
	Rating   float64          `json:"rating"`
	PlayedAt time.Time        `json:"played_at"`
	History  []int            `json:"history"`
}

func (w *exporter) writeSeasons() {
	made := func(playerID string, window paging.Window) ([]*storage.Series, error) {
		return w.SeriesList(storage.SeriesFilter{OwnerID: playerID}, window)
	}
	writePages(w, "series", made, func(s *storage.Series) exportedSeries {
		return exportedSeries{Record{s.ID, s.CreatedAt.Time()}, s.Name, s.Description}
	})
	writePages(w, "placings", w.PlacingsOf, func(p storage.Placing) exportedPlacing {
		return exportedPlacing{p.TournamentID, p.Place, p.Points, p.Category}
	})
	rows, err := w.ClubRatings(storage.ClubRating{PlayerID: w.playerID})
	ratings := make([]exportedClubRating, len(rows))
	for i, row := range rows {
		ratings[i] = exportedClubRating{ClubID: row.ClubID, Variant: row.Variant, Audience: row.Audience, Rating: row.Value, PlayedAt: row.PlayedAt.Time()}
		for _, step := range row.History {
			ratings[i].History = append(ratings[i].History, step.Rating)
		}
	}
	w.err = cmp.Or(w.err, err)
	w.write(",\n\"club_ratings\": %s", ratings)
}
