package events

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// typicalField is the size for which an event without entrants is estimated.
const typicalField = 8

// ByStart is the order of a list that begins with the next tournament to start.
const ByStart = "start"

// ListQuery chooses tournaments. Zero fields allow anything.
type ListQuery struct {
	Status    storage.Status    `query:"status" enum:"pending,active,paused,finished,cancelled" doc:"Active includes paused."`
	Format    tournament.Format `query:"format"`
	Player    string            `query:"player" maxLength:"100" doc:"The handle of an entrant."`
	Organiser string            `query:"organiser" maxLength:"100" doc:"The handle of an organiser."`
	Order     string            `query:"order" enum:"newest,start" doc:"Newest first by default. By start, those that wait for an organiser come last."`
	paging.Request
}

// List returns a page of tournaments.
func (s *Service) List(ctx context.Context, query ListQuery) (paging.List[Summary], error) {
	r := s.DB.Read(ctx)
	filter, err := query.filter(r)
	if err != nil {
		return paging.List[Summary]{}, err
	}
	find, key := r.Tournaments, func(row *storage.Tournament) string { return row.ID }
	if query.Order == ByStart {
		find, key = r.TournamentsByStart, (*storage.Tournament).StartKey
	}
	rows, err := paging.ByKey(query.Request, key, func(w paging.Window) ([]*storage.Tournament, error) { return find(filter, w) })
	if err != nil {
		return paging.List[Summary]{}, err
	}
	summaries, err := s.summaries(r, rows.Items...)
	return paging.List[Summary]{Items: summaries, Next: rows.Next}, err
}

func (q ListQuery) filter(r storage.Reader) (filter storage.TournamentFilter, err error) {
	if filter.Format = q.Format; q.Format != "" {
		err = fault.CheckChoice("format", q.Format, tournament.Formats()...)
	}
	if q.Status != "" {
		filter.Statuses = []storage.Status{q.Status}
		err = cmp.Or(err, fault.CheckChoice("status", q.Status,
			storage.Pending, storage.Active, storage.Paused, storage.Finished, storage.Cancelled))
	}
	if q.Status == storage.Active {
		filter.Statuses = append(filter.Statuses, storage.Paused)
	}
	idOf := func(handle string) string {
		if handle == "" || err != nil {
			return ""
		}
		var player *storage.Player
		if player, err = r.PlayerByHandle(handle); err != nil {
			return ""
		}
		return player.ID
	}
	filter.EntrantID, filter.OrganiserID = idOf(q.Player), idOf(q.Organiser)
	return filter, err
}

func (s *Service) summaries(r storage.Reader, rows ...*storage.Tournament) ([]Summary, error) {
	var playerIDs []string
	for _, row := range rows {
		playerIDs = append(playerIDs, row.OwnerID, row.ChampionID)
	}
	cards, err := players.Cards(r, playerIDs...)
	if err != nil {
		return nil, err
	}
	summaries := make([]Summary, len(rows))
	for i, row := range rows {
		t, err := termsOf(row)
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

func summarise(row *storage.Tournament, t terms, now instant.Now) Summary {
	summary := Summary{
		ID: row.ID, Name: row.Name, Format: row.Format, Status: row.Status, Rules: t.openingRules(),
		Entrants: row.Entrants, MaxEntrants: t.capacity(), OverTheBoard: t.plan.OverTheBoard, League: t.isLeague(),
		StartsAt: row.StartsAt.Optional(), StartedAt: row.StartedAt.Optional(), FinishedAt: row.FinishedAt.Optional(),
		CreatedAt: row.CreatedAt.Time(), Version: row.Version,
	}
	if row.Status == storage.Active && !row.Closed {
		summary.EndsAt = now.WallAt(row.EndsAt).Optional()
	}
	return summary
}

// Get returns a tournament as the actor, who may be a stranger, sees it.
func (s *Service) Get(ctx context.Context, actor auth.Actor, id string) (Tournament, error) {
	var view Tournament
	_, err := s.show(ctx, id, func(r storage.Reader, sc *scene) (err error) {
		view, err = s.describe(r, sc, actor)
		return err
	})
	return view, err
}

func (s *Service) describe(r storage.Reader, sc *scene, actor auth.Actor) (Tournament, error) {
	summaries, err := s.summaries(r, sc.row)
	if err != nil {
		return Tournament{}, err
	}
	organisers, err := r.Organisers(sc.row.ID)
	if err != nil {
		return Tournament{}, err
	}
	view := Tournament{
		Summary: summaries[0], Description: sc.plan.Description, Plan: sc.plan, Settings: sc.settings,
		Organisers: []players.Card{}, Attention: Attention(sc.row.Attention), Closed: sc.row.Closed,
		DraftEdited: sc.row.DraftEdited,
		CheckInOpen: sc.checkInOpen(sc.now.Wall), CheckInOpensAt: sc.checkInOpensAt().Optional(),
		Estimate: sc.estimate(sc.expectedField()), Podium: sc.podium(), TakesEntries: sc.refuseEntry(nil) == nil,
	}
	if !sc.isArena() {
		view.Round = sc.lastRound()
	}
	for _, entry := range sc.entries {
		if entry.State == storage.EntryWaiting {
			view.Waiting++
		} else if entry.CheckedIn && entry.State != storage.EntryLeft {
			view.CheckedIn++
		}
	}
	for _, organiser := range organisers {
		view.Organisers = append(view.Organisers, players.CardOf(organiser))
	}
	view.Viewer, err = sc.viewer(r, actor, mayOrganise(actor, organisers))
	if view.Viewer.Organiser {
		if view.Marks = sc.marks(); sc.plan.ByInvitation {
			view.InvitationCode = sc.row.InvitationCode
		}
	}
	return view, err
}

func (s *state) expectedField() int {
	if s.row.Entrants >= 2 {
		return s.row.Entrants
	}
	return cmp.Or(s.plan.MaxEntrants, typicalField)
}

func (s *state) checkInOpensAt() instant.Wall {
	if !s.plan.CheckIn || s.plan.CheckInMinutes == 0 || s.row.StartsAt == 0 {
		return 0
	}
	return s.row.StartsAt.Add(-time.Duration(s.plan.CheckInMinutes) * time.Minute)
}

func (s *state) checkInOpen(now instant.Wall) bool {
	return s.plan.CheckIn && s.row.Status == storage.Pending && now >= s.checkInOpensAt()
}

func plays(p *storage.Pairing, playerID string) bool {
	return p.FirstID == playerID || p.SecondID == playerID
}

// Entries returns the entrants by seed, or before the draw as they came, and
// then those without a place.
func (s *Service) Entries(ctx context.Context, id string) ([]Entry, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	return sc.entryViews(), nil
}

func (sc *scene) entryViews() []Entry {
	placed := sc.entriesIn(storage.EntryEntered, storage.EntryDrawn)
	slices.SortStableFunc(placed, func(a, b *storage.Entry) int {
		return cmp.Compare(cmp.Or(a.Seed, len(placed)+a.Position+1), cmp.Or(b.Seed, len(placed)+b.Position+1))
	})
	views := []Entry{}
	for _, entry := range slices.Concat(placed, sc.entriesIn(storage.EntryWaiting), sc.entriesIn(storage.EntryAbsent, storage.EntryBarred)) {
		views = append(views, sc.entryView(entry))
	}
	return views
}
