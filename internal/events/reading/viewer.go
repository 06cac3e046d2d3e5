package reading

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/pupils"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// OrganisedBy reports whether the actor may run a tournament that has been described.
func (snap *Snapshot) OrganisedBy(actor auth.Actor) bool {
	return state.MayOrganise(actor, snap.organisers)
}

// ViewerOf says what the actor may do in a tournament that has been described, by asking the checks that will judge each act.
func (snap *Snapshot) ViewerOf(r storage.Reader, actor auth.Actor) (events.Viewer, error) {
	if !actor.SignedIn() {
		return events.Viewer{}, nil
	}
	entry, organiser := snap.Entry(actor.PlayerID), snap.OrganisedBy(actor)
	viewer := events.Viewer{Organiser: organiser, Owner: state.MayOwn(actor, snap.Row), CanEnter: snap.RefuseEntry(entry) == nil}
	if viewer.CanEnter && snap.Plan.MinRating+snap.Plan.MaxRating > 0 && !state.Admitted(entry) {
		ratings, err := r.Ratings(snap.Rules.Variant.String(), actor.PlayerID)
		if err != nil {
			return viewer, err
		}
		if refusal := snap.RefuseRating(ratings[actor.PlayerID]); refusal != nil {
			viewer.CanEnter, viewer.Unfit = false, fault.From(refusal)
		}
	}
	if viewer.CanEnter {
		unproven := snap.RefuseUnproven(r, actor.PlayerID, snap.Now.Wall)
		if err := cmp.Or(pupils.CheckOwnEntry(r, snap.Row, actor), snap.RefuseOutsider(r, actor.PlayerID), unproven); err != nil {
			if viewer.CanEnter, viewer.Unfit = false, fault.From(err); viewer.Unfit.Kind != fault.KindForbidden {
				return viewer, err
			}
		}
	}
	viewer.NeedsCode = viewer.CanEnter && snap.NeedsCode(entry, organiser)
	if snap.HasTeams() {
		return snap.teamViewer(viewer, actor.PlayerID), nil
	}
	if !state.Admitted(entry) {
		return viewer, nil
	}
	viewer.Entry = new(snap.entryView(entry))
	if viewer.CanLeave = state.TakesPart(entry) && !snap.Row.Status.Over(); !viewer.CanLeave {
		return viewer, nil
	}
	viewer.CanCheckIn = !entry.CheckedIn && snap.CheckInOpen(snap.Now.Wall)
	viewer.CanPause = snap.RefusePause() == nil && !snap.Row.Closed
	if entry.State == storage.EntryDrawn {
		gone, err := snap.Event().Withdraw(entry.PlayerID)
		if err != nil {
			return viewer, err
		}
		viewer.LeavingStrikes = gone.Exit == tournament.ExitStruck
	}
	viewer.Matches = snap.ownMatches(actor.PlayerID)
	return viewer, nil
}

// teamViewer completes the part of someone who may play for a team, or be a captain.
func (snap *Snapshot) teamViewer(viewer events.Viewer, playerID string) events.Viewer {
	entry := snap.Entry(playerID)
	if state.Admitted(entry) {
		viewer.Entry, viewer.Matches = new(snap.entryView(entry)), snap.ownMatches(playerID)
	}
	for _, team := range snap.Captained(playerID) {
		viewer.Captains = append(viewer.Captains, snap.Cards[team.PlayerID].Username)
	}
	viewer.CanLeave = (state.InTeam(entry) || len(viewer.Captains) > 0) && !snap.Row.Status.Over()
	viewer.CanCheckIn = snap.CheckInOpen(snap.Now.Wall) &&
		slices.ContainsFunc(snap.TeamsOf(playerID), func(team *storage.Entry) bool { return !team.CheckedIn })
	return viewer
}

func (snap *Snapshot) ownMatches(playerID string) (views []events.Pairing) {
	for _, p := range snap.OpenMatches() {
		if state.Plays(p, playerID) {
			views = append(views, snap.ownPairingView(p, playerID))
		}
	}
	return views
}

func (snap *Snapshot) ownPairingView(p *storage.Pairing, playerID string) events.Pairing {
	view := snap.PairingView(p)
	if view.Status == storage.Pending {
		view.CanPropose = state.FitsProposal(p, p.PlayBy, snap.Now.Wall)
		view.CanAccept = !p.Agreed && state.RefuseAcceptance(p, playerID, p.ProposedTime.Time(), snap.Now.Wall) == nil
	}
	return view
}
