package reading

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

// ByStart is the order of a list that begins with the next tournament to start.
const ByStart = "start"

// ListQuery is a page of a search.
type ListQuery struct {
	Search
	Order string `query:"order" enum:"newest,start" doc:"Newest first by default. By start, those that wait for an organiser come last."`
	paging.Request
}

// List returns a page of the tournaments that are listed to the actor.
func (s *Service) List(ctx context.Context, actor auth.Actor, query ListQuery) (paging.List[events.Summary], error) {
	r := s.DB.Read(ctx)
	filter, err := query.Filter(r, actor)
	if err != nil {
		return paging.List[events.Summary]{}, err
	}
	find, key := r.Tournaments, func(row *storage.Tournament) string { return row.ID }
	if query.Order == ByStart {
		find, key = r.TournamentsByStart, (*storage.Tournament).StartKey
	}
	rows, err := paging.ByKey(query.Request, key, func(w paging.Window) ([]*storage.Tournament, error) { return find(filter, w) })
	if err != nil {
		return paging.List[events.Summary]{}, err
	}
	summaries, err := s.summaries(r, rows.Items...)
	return paging.List[events.Summary]{Items: summaries, Next: rows.Next}, err
}

func (s *Service) summaries(r storage.Reader, rows ...*storage.Tournament) ([]events.Summary, error) {
	var playerIDs []string
	for _, row := range rows {
		playerIDs = append(playerIDs, row.OwnerID, row.ChampionID)
	}
	cards, err := players.Cards(r, playerIDs...)
	if err != nil {
		return nil, err
	}
	summaries := make([]events.Summary, len(rows))
	for i, row := range rows {
		t, err := state.TermsOf(row)
		if err != nil {
			return nil, err
		}
		summaries[i] = summarise(row, t, s.DB.Estimate())
		summaries[i].Organiser = cards[row.OwnerID]
		if row.ChampionID != "" {
			summaries[i].Champion = new(cards[row.ChampionID])
		}
	}
	return summaries, nil
}

func summarise(row *storage.Tournament, t events.Terms, now instant.Now) events.Summary {
	summary := events.Summary{
		ID: row.ID, Name: row.Name, Format: row.Format, Status: row.Status, Rules: t.OpeningRules(),
		ShortPath: events.ShortPath(row.ShortCode),
		ClubID:    row.ClubID, Visibility: row.Visibility, ScheduleID: row.ScheduleID, Place: row.Place,
		Entrants: row.Entrants, MaxEntrants: t.Capacity(), OverTheBoard: t.Plan.OverTheBoard, League: t.IsLeague(),
		StartsAt: row.StartsAt.Optional(), StartedAt: row.StartedAt.Optional(), FinishedAt: row.FinishedAt.Optional(),
		Boards: t.Plan.Boards, CreatedAt: row.CreatedAt.Time(), Version: row.Version,
	}
	if row.Status == storage.Active && !row.Closed {
		summary.EndsAt = now.WallAt(row.EndsAt).Optional()
	}
	return summary
}

// livePace keeps a busy event from updating its open pages without rest, and leaves them time to show a result within a second.
const livePace = 560 * time.Millisecond

func (s *Service) liveSummary(ctx context.Context, id string) (live.Snapshot, error) {
	r := s.DB.Read(ctx)
	row, err := r.Tournament(id)
	if err != nil {
		return live.Snapshot{}, err
	}
	summaries, err := s.summaries(r, row)
	if err != nil {
		return live.Snapshot{}, err
	}
	return live.Snapshot{Version: row.Version, Data: summaries[0]}, nil
}
