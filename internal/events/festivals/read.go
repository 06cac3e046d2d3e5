package festivals

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/festivaldb"
)

const maxEventsOffered = 200

// FestivalSummary is a festival in a list.
type FestivalSummary struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Festival is a festival as one reader sees it.
type Festival struct {
	ID string `json:"id"`
	FestivalTerms
	Version    int64          `json:"version"`
	OwnerID    string         `json:"owner_id"`
	Organisers []players.Card `json:"organisers"`
	Sections   []Section      `json:"sections" doc:"Those that are listed to you."`
	Organiser  bool           `json:"organiser" doc:"You may run it."`
	Owner      bool           `json:"owner" doc:"You may also choose its organisers, and delete it."`
}

// Section is one of a festival's tournaments.
type Section struct {
	events.Summary
	Admission Admission        `json:"admission"`
	Round     int              `json:"round,omitempty" doc:"The latest that was paired; absent in an arena."`
	Missing   int              `json:"missing_results"`
	Attention events.Attention `json:"attention,omitempty" enum:"release,dead_end,too_few"`
	// Snapshot is the reading from which the rest was made.
	Snapshot *reading.Snapshot `json:"-"`
}

// Get reads a festival.
func (s *Service) Get(ctx context.Context, actor auth.Actor, id string) (Festival, error) {
	r := s.DB.Read(ctx)
	row, err := festivaldb.Find(r, id)
	if err != nil {
		return Festival{}, err
	}
	organisers, err := festivaldb.Organisers(r, id)
	if err != nil {
		return Festival{}, err
	}
	view := Festival{
		ID: id, FestivalTerms: FestivalTerms{row.Name, row.Description}, Version: row.Version, OwnerID: row.OwnerID,
		Organisers: []players.Card{}, Sections: []Section{}, Organiser: state.MayOrganise(actor, organisers), Owner: mayOwn(actor, row),
	}
	for _, organiser := range organisers {
		view.Organisers = append(view.Organisers, players.CardOf(organiser))
	}
	sections, err := festivaldb.Sections(r, actor, id)
	for _, link := range sections {
		event, snap, err := s.reading.Open(ctx, actor, link.TournamentID)
		if err != nil {
			return view, err
		}
		section := Section{
			Summary: event.Summary, Admission: Admission{link.Categories, link.MinRating, link.MaxRating, link.TakesRest},
			Attention: event.Attention, Snapshot: snap,
		}
		if !snap.Traits().Continuous {
			section.Round = snap.Event().RoundsPaired()
		}
		if !event.Status.Over() {
			section.Missing = len(snap.OpenMatches())
		}
		view.Sections = append(view.Sections, section)
	}
	return view, err
}

// GetAsOrganiser is Get for those who may run the festival.
func (s *Service) GetAsOrganiser(ctx context.Context, actor auth.Actor, id string) (Festival, error) {
	if err := requireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return Festival{}, err
	}
	return s.Get(ctx, actor, id)
}

// List lists the festivals that the actor organises or of which they can find a section, newest first.
func (s *Service) List(ctx context.Context, actor auth.Actor, page paging.Request) (paging.List[FestivalSummary], error) {
	return paging.ByKey(page, func(f FestivalSummary) string { return f.ID }, func(w paging.Window) ([]FestivalSummary, error) {
		rows, err := festivaldb.List(s.DB.Read(ctx), actor, w)
		summaries := make([]FestivalSummary, len(rows))
		for i, row := range rows {
			summaries[i] = FestivalSummary{row.ID, row.Name}
		}
		return summaries, err
	})
}

// Holding returns the festival of a tournament that the caller may see, or nil.
func (s *Service) Holding(ctx context.Context, tournamentID string) (*FestivalSummary, error) {
	row, err := festivaldb.Holding(s.DB.Read(ctx), tournamentID)
	if row == nil {
		return nil, err
	}
	return &FestivalSummary{row.ID, row.Name}, nil
}

// OrganisesSection reports whether a player runs a tournament as an organiser of its festival.
func (s *Service) OrganisesSection(ctx context.Context, playerID, tournamentID string) (bool, error) {
	return festivaldb.OrganisesSection(s.DB.Read(ctx), playerID, tournamentID)
}

// EventsToAdd lists, with only ids and names, tournaments that the actor could make sections.
func (s *Service) EventsToAdd(ctx context.Context, actor auth.Actor) ([]*storage.Tournament, error) {
	return festivaldb.EventsToAdd(s.DB.Read(ctx), actor.PlayerID, maxEventsOffered)
}
