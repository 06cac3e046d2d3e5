package series

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

// offeredEvents is how many tournaments a keeper is offered to add.
const offeredEvents = 200

// SeriesSummary is a series in a list.
type SeriesSummary struct {
	ID string `json:"id"`
	SeriesTerms
	CreatedAt time.Time `json:"created_at"`
	Version   int64     `json:"version"`
}

func summaryOf(row *storage.Series) SeriesSummary {
	return SeriesSummary{ID: row.ID, SeriesTerms: termsOf(row), CreatedAt: row.CreatedAt.Time(), Version: row.Version}
}

// Series is a series as one reader sees it.
type Series struct {
	SeriesSummary
	ClubName string        `json:"club_name,omitempty"`
	Keeper   bool          `json:"keeper" doc:"The reader may change it."`
	Events   []SeriesEvent `json:"events" doc:"Oldest first. One that is not public is here for its insiders alone."`
}

// SeriesEvent is a tournament of a series.
type SeriesEvent struct {
	ID         string             `json:"id"`
	Name       string             `json:"name"`
	Status     storage.Status     `json:"status" enum:"pending,active,paused,finished,cancelled" doc:"Only a finished one counts."`
	Visibility storage.Visibility `json:"visibility" enum:"public,unlisted,private"`
	Entrants   int                `json:"entrants"`
	Date       time.Time          `json:"date" doc:"When it started, or else is to start, or else was made."`
	Weight     float64            `json:"weight"`
}

func eventViews(rows []storage.WeightedEvent) []SeriesEvent {
	views := make([]SeriesEvent, len(rows))
	for i, e := range rows {
		views[i] = SeriesEvent{e.ID, e.Name, e.Status, e.Visibility, e.Entrants, e.HeldAt.Time(), e.Weight}
	}
	return views
}

// SeriesQuery asks for a list of series.
type SeriesQuery struct {
	ClubID       string `query:"club_id" maxLength:"100"`
	TournamentID string `query:"tournament_id" maxLength:"100" doc:"Only those for which this tournament counts."`
	Mine         bool   `query:"mine" doc:"Only those that you keep."`
	paging.Request
}

// List returns a page of series, newest first.
func (s *Service) List(ctx context.Context, actor auth.Actor, query SeriesQuery) (list paging.List[SeriesSummary], err error) {
	r, filter := s.DB.Read(ctx), storage.SeriesFilter{ClubID: query.ClubID, TournamentID: query.TournamentID}
	if query.Mine {
		filter.KeeperID, err = actor.PlayerID, actor.Require(auth.ScopeRead)
	}
	if err == nil && query.TournamentID != "" {
		err = r.RequireVisible(actor, query.TournamentID)
	}
	if err != nil {
		return list, err
	}
	return paging.ByKey(query.Request, func(one SeriesSummary) string { return one.ID }, func(w paging.Window) ([]SeriesSummary, error) {
		rows, err := r.SeriesList(filter, w)
		views := make([]SeriesSummary, len(rows))
		for i, row := range rows {
			views[i] = summaryOf(row)
		}
		return views, err
	})
}

// Get returns a series with its tournaments.
func (s *Service) Get(ctx context.Context, actor auth.Actor, id string) (Series, error) {
	r := s.DB.Read(ctx)
	row, err := r.Series(id)
	if err != nil {
		return Series{}, err
	}
	return viewOf(r, actor, row)
}

func viewOf(r storage.Reader, actor auth.Actor, row *storage.Series) (Series, error) {
	view := Series{SeriesSummary: summaryOf(row)}
	switch err := requireKeeper(r, actor, row); {
	case err == nil:
		view.Keeper = true
	case fault.From(err).Kind != fault.KindForbidden && actor.SignedIn():
		return view, err
	}
	if row.ClubID != "" {
		club, err := r.Club(row.ClubID)
		if err != nil {
			return view, err
		}
		view.ClubName = club.Name
	}
	rows, err := r.EventsOfSeries(actor, row.ID)
	view.Events = eventViews(rows)
	return view, err
}

// GetToChange is Get for those who keep the series.
func (s *Service) GetToChange(ctx context.Context, actor auth.Actor, id string) (Series, error) {
	if err := RequireKeeper(s.DB.Read(ctx), actor, id); err != nil {
		return Series{}, err
	}
	return s.Get(ctx, actor, id)
}

// EventsToAdd lists the latest tournaments that the keeper of a series could add to it.
func (s *Service) EventsToAdd(ctx context.Context, actor auth.Actor, id string) ([]SeriesEvent, error) {
	r := s.DB.Read(ctx)
	row, err := r.Series(id)
	if err != nil {
		return nil, err
	}
	if err := requireKeeper(r, actor, row); err != nil {
		return nil, err
	}
	rows, err := r.EventsToAdd(actor.PlayerID, row, offeredEvents)
	return eventViews(rows), err
}
