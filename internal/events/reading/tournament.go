package reading

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
)

// Get returns a tournament as the actor, who may be a stranger, sees it.
func (s *Service) Get(ctx context.Context, actor auth.Actor, id string) (events.Tournament, error) {
	view, _, err := s.Open(ctx, actor, id)
	return view, err
}

// Open is Get, with the reading from which to make the rest of a page.
func (s *Service) Open(ctx context.Context, actor auth.Actor, id string) (events.Tournament, *Snapshot, error) {
	var view events.Tournament
	snap, err := s.ReadWith(ctx, id, func(r storage.Reader, snap *Snapshot) (err error) {
		view, err = s.Describe(r, snap, actor)
		return err
	})
	return view, snap, err
}

// Describe is the tournament of a snapshot as the actor sees it.
func (s *Service) Describe(r storage.Reader, snap *Snapshot, actor auth.Actor) (events.Tournament, error) {
	summaries, err := s.summaries(r, snap.Row)
	if err != nil {
		return events.Tournament{}, err
	}
	organisers, err := r.Organisers(snap.Row.ID)
	if err != nil {
		return events.Tournament{}, err
	}
	view := events.Tournament{
		Summary: summaries[0], Description: snap.Plan.Description, Plan: snap.Plan, Settings: snap.Settings,
		Organisers: []players.Card{}, Attention: events.Attention(snap.Row.Attention), Closed: snap.Row.Closed,
		DraftEdited: snap.Row.DraftEdited,
		CheckInOpen: snap.CheckInOpen(snap.Now.Wall), CheckInOpensAt: snap.CheckInOpensAt().Optional(),
		Estimate: snap.Estimate(snap.ExpectedField()), Podium: snap.podium(), TakesEntries: snap.RefuseEntry(nil) == nil,
	}
	if !snap.Traits().Continuous {
		view.Round = snap.LastRound()
	}
	for _, entry := range snap.Entries {
		if entry.State == storage.EntryWaiting {
			view.Waiting++
		} else if entry.CheckedIn && entry.State != storage.EntryLeft {
			view.CheckedIn++
		}
	}
	for _, organiser := range organisers {
		view.Organisers = append(view.Organisers, players.CardOf(organiser))
	}
	if view.Officers, err = r.OfficerHandles(snap.Row.ClubID); err != nil {
		return events.Tournament{}, err
	}
	forAll := view
	snap.organisers, snap.marks = organisers, sync.OnceValue(func() ownMarks { return snap.markOwn(forAll) })
	view.Viewer, err = snap.ViewerOf(r, actor)
	if view.Viewer.Organiser {
		if view.Marks = snap.Marks(); snap.Plan.ByInvitation || snap.Row.Visibility == storage.Private {
			view.InvitationCode = snap.Row.InvitationCode
		}
	}
	return view, err
}

// EntryList returns the entrants by seed, or before the draw as they came, and
// then those without a place.
func (snap *Snapshot) EntryList() []events.Entry {
	placed := snap.EntriesIn(storage.EntryEntered, storage.EntryDrawn)
	slices.SortStableFunc(placed, func(a, b *storage.Entry) int {
		return cmp.Compare(cmp.Or(a.Seed, len(placed)+a.Position+1), cmp.Or(b.Seed, len(placed)+b.Position+1))
	})
	views := []events.Entry{}
	for _, entry := range slices.Concat(placed, snap.EntriesIn(storage.EntryWaiting), snap.EntriesIn(storage.EntryAbsent, storage.EntryBarred)) {
		views = append(views, snap.entryView(entry))
	}
	return views
}
