package privacy

import (
	"time"

	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/fairplay"
	"github.com/damiera/damiera/internal/storage/fairplaydb"
	"github.com/damiera/damiera/internal/storage/followdb"
)

// exportedFollowing holds ids.
type exportedFollowing struct {
	Players []string `json:"players"`
	Clubs   []string `json:"clubs"`
}

type exportedMeasure struct{ fairplay.MeasuredGame }

func (m exportedMeasure) key() string { return m.GameID }

type exportedRefund struct {
	GameID    string    `json:"game_id"`
	Variant   string    `json:"variant"`
	Points    int       `json:"points"`
	CreatedAt time.Time `json:"created_at"`
}

func (r exportedRefund) key() string { return r.GameID }

func (w *exporter) writeTrust() {
	var following exportedFollowing
	if w.err == nil {
		following, w.err = w.following()
	}
	w.write(",\n\"following\": %s", following)
	measures := func(playerID string, window paging.Window) ([]fairplaydb.Measure, error) {
		return fairplaydb.OfPlayer(w.Reader, playerID, window)
	}
	writePages(w, "measures", measures, func(m fairplaydb.Measure) exportedMeasure { return exportedMeasure{fairplay.Shown(m)} })
	refunds := func(playerID string, window paging.Window) ([]fairplaydb.RatingRefund, error) {
		return fairplaydb.RefundsTo(w.Reader, playerID, window)
	}
	writePages(w, "rating_refunds", refunds, func(r fairplaydb.RatingRefund) exportedRefund {
		return exportedRefund{r.GameID, r.Variant, r.Points, r.CreatedAt.Time()}
	})
}

func (w *exporter) following() (exportedFollowing, error) {
	playerIDs, err := followdb.FollowedIDs(w.Reader, w.playerID)
	if err != nil {
		return exportedFollowing{}, err
	}
	following := exportedFollowing{Players: append([]string{}, playerIDs...), Clubs: []string{}}
	clubs, err := followdb.Clubs(w.Reader, w.playerID)
	for _, club := range clubs {
		following.Clubs = append(following.Clubs, club.ID)
	}
	return following, err
}
