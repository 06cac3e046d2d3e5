package reading

import (
	"cmp"
	"context"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// ReadAsOrganiser is Read for those who may run the tournament.
func (s *Service) ReadAsOrganiser(ctx context.Context, actor auth.Actor, id string) (*Snapshot, error) {
	if err := state.RequireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return nil, err
	}
	return s.Read(ctx, id)
}

// Snapshot is a tournament read at one moment, so that the parts of a page or a file
// agree. Names and the statuses of open matches change without the tournament's
// version, so they are checked afresh.
type Snapshot struct {
	*state.State
	state.Names
	statuses map[string]storage.Status
	captains map[string]players.Card
	Now      instant.Now

	// These two are set by Describe.
	organisers []*storage.Player
	marks      func() ownMarks
}

// Read reads a tournament, in six queries at most, and one more for the captains of teams.
func (s *Service) Read(ctx context.Context, id string) (*Snapshot, error) {
	return s.ReadWith(ctx, id, nil)
}

// ReadWith is Read with other things read at the same moment by more.
func (s *Service) ReadWith(ctx context.Context, id string, more func(storage.Reader, *Snapshot) error) (*Snapshot, error) {
	snap := &Snapshot{Now: s.DB.Estimate()}
	err := s.DB.Snapshot(ctx, func(r storage.Reader) error {
		stored, matches, err := s.States.Read(r, id)
		if err != nil {
			return err
		}
		// Results show at once, even before the job that takes them in has run.
		snap.State = stored
		if entries, pairings := stored.News(matches); len(pairings) > 0 {
			snap.State = stored.With(entries, pairings)
		}
		snap.statuses = make(map[string]storage.Status, len(matches))
		for _, m := range matches {
			snap.statuses[m.MatchID] = m.Status
		}
		if snap.Names, err = stored.ReadNames(r); err != nil {
			return err
		}
		if err := snap.readCaptains(r); err != nil || more == nil {
			return err
		}
		return more(r, snap)
	})
	return snap, err
}

// EntryByHandle finds an entrant by their present handle.
func (snap *Snapshot) EntryByHandle(handle string) (*storage.Entry, error) {
	for id, card := range snap.Cards {
		if strings.EqualFold(card.Username, handle) {
			return snap.Entry(id), nil
		}
	}
	return nil, fault.NotFound("entry")
}

func (snap *Snapshot) entryView(e *storage.Entry) events.Entry {
	view := state.EntryView(e, *snap.Cards[e.PlayerID])
	// A break is from the pairing, and ends with it.
	if view.Status == events.Resting && (snap.Row.Closed || snap.Row.Status.Over()) {
		view.Status = events.Playing
	}
	if e.State == storage.EntryMember {
		if view.Team = snap.Cards[e.TeamID]; state.InTeam(e) {
			view.Status = snap.entryView(snap.Entry(e.TeamID)).Status
		}
	}
	return view
}

func (snap *Snapshot) status(p *storage.Pairing) storage.Status {
	switch {
	case p.Voided:
		return storage.Cancelled
	case p.Outcome != "":
		return storage.Finished
	case state.AwaitsLineUps(p):
		return storage.Pending
	case snap.Row.Status.Over():
		return storage.Cancelled
	}
	return cmp.Or(snap.statuses[p.MatchID], storage.Active)
}

// PairingView shows a published pairing, or a fixture among RowsOf.
func (snap *Snapshot) PairingView(p *storage.Pairing) events.Pairing {
	if p.MatchID == "" {
		return snap.PlannedView(state.PairingOf(p))
	}
	view := events.Pairing{
		MatchID: p.MatchID, Slot: state.SlotOf(p), ToFinal: p.ToFinal, First: *snap.Cards[p.FirstID], Second: snap.Cards[p.SecondID],
		Status: snap.status(p), Outcome: p.Outcome, FirstGames: p.FirstGames, SecondGames: p.SecondGames,
		DrawnGames: p.DrawnGames, Forfeit: p.Forfeit, Requested: p.Requested, Reset: p.Voided,
		Notes: p.NoteMap(), PlayBy: p.PlayBy.Optional(), Starter: snap.Starter(p),
	}
	rules := snap.RulesFor(p.Stage, p.ToFinal)
	view.SeveralGames, view.TwoPointGame = rules.Wins > 1 || rules.MaxGames > 1, snap.TwoPointGames()
	if snap.HasTeams() {
		snap.addTeams(&view, p)
	}
	// A pause moves every date by its length.
	view.Overdue = view.Status == storage.Pending && p.PlayBy != 0 && p.PlayBy <= snap.Now.Wall && snap.Row.Status == storage.Active
	if p.ProposedTime != 0 {
		view.Proposal = &events.Proposal{Time: p.ProposedTime.Time(), By: *snap.Cards[p.ProposerID], Agreed: p.Agreed}
	}
	return view
}

// PairingViews shows several.
func (snap *Snapshot) PairingViews(pairings []*storage.Pairing) []events.Pairing {
	views := make([]events.Pairing, len(pairings))
	for i, p := range pairings {
		views[i] = snap.PairingView(p)
	}
	return views
}

// PlannedView shows a pairing that is not published yet.
func (snap *Snapshot) PlannedView(p tournament.Pairing) events.Pairing {
	return events.Pairing{
		Slot: p.Slot, ToFinal: p.ToFinal, First: *snap.Cards[p.First], Second: snap.Cards[p.Second],
		Status: storage.Pending, Requested: p.Requested, Notes: p.Notes,
	}
}
