package reading

import (
	"context"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// MatchQuery chooses among a tournament's matches. Zero fields allow anything.
type MatchQuery struct {
	Status storage.Status   `query:"status" enum:"pending,active,paused,finished,cancelled" doc:"Matches that were reset are listed only as cancelled."`
	Stage  tournament.Stage `query:"stage" enum:"rounds,knockout,third_place,upper,lower,play_in,final"`
	Round  int              `query:"round" minimum:"0"`
	Player string           `query:"player" maxLength:"100" doc:"The handle of an entrant, or of a team's player."`
	paging.Request
}

// Matches returns a page of a tournament's matches, in the order of their publication.
func (s *Service) Matches(ctx context.Context, id string, query MatchQuery) (paging.List[events.PlacedMatch], error) {
	w, err := query.Window()
	if err != nil {
		return paging.List[events.PlacedMatch]{}, err
	}
	// The cursor is a position, which stays put while matches change their status.
	from, err := w.Offset()
	if err != nil {
		return paging.List[events.PlacedMatch]{}, err
	}
	var page paging.List[events.PlacedMatch]
	_, err = s.ReadWith(ctx, id, func(r storage.Reader, snap *Snapshot) error {
		chosen, err := snap.choose(query, from, w.Fetch())
		if err != nil {
			return err
		}
		views, err := snap.placedMatches(r, chosen)
		if len(chosen) > w.Size {
			from = chosen[w.Size].Position - w.Size
		}
		page = paging.CutAt(w, from, views)
		return err
	})
	return page, err
}

func (snap *Snapshot) choose(query MatchQuery, from, most int) ([]*storage.Pairing, error) {
	playerID := ""
	if query.Player != "" {
		entry, err := snap.EntryByHandle(query.Player)
		if err != nil {
			return nil, err
		}
		playerID = entry.PlayerID
	}
	var chosen []*storage.Pairing
	for _, p := range snap.Matches()[min(from, len(snap.Matches())):] {
		wanted := (query.Status == "" && !p.Voided || query.Status == snap.status(p)) &&
			(query.Stage == "" || query.Stage == p.Stage) && (query.Round == 0 || query.Round == p.Round) &&
			(playerID == "" || snap.Fields(p, playerID))
		if wanted && len(chosen) < most {
			chosen = append(chosen, p)
		}
	}
	return chosen, nil
}

func (snap *Snapshot) placedMatches(r storage.Reader, pairings []*storage.Pairing) ([]events.PlacedMatch, error) {
	matchIDs, at := make([]string, len(pairings)), make(map[string]int, len(pairings))
	for i, p := range pairings {
		matchIDs[i], at[p.MatchID] = p.MatchID, i
	}
	stored, err := r.Matches(matchIDs)
	if err != nil {
		return nil, err
	}
	matches, err := play.MatchesOf(r, stored)
	views := make([]events.PlacedMatch, len(pairings))
	for _, m := range matches {
		views[at[m.ID]] = events.PlacedMatch{Match: *m, Pairing: snap.PairingView(pairings[at[m.ID]])}
	}
	return views, err
}
