package events

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// viewer says what the actor may do, by asking the checks that will judge each act.
func (sc *scene) viewer(r storage.Reader, actor auth.Actor, organiser bool) (Viewer, error) {
	if !actor.SignedIn() {
		return Viewer{}, nil
	}
	entry := sc.entry(actor.PlayerID)
	viewer := Viewer{Organiser: organiser, Owner: mayOwn(actor, sc.row), CanEnter: sc.refuseEntry(entry) == nil}
	if viewer.CanEnter && sc.plan.MinRating+sc.plan.MaxRating > 0 && !admitted(entry) {
		ratings, err := r.Ratings(sc.rules.Variant.String(), actor.PlayerID)
		if err != nil {
			return viewer, err
		}
		if refusal := sc.refuseRating(ratings[actor.PlayerID]); refusal != nil {
			viewer.CanEnter, viewer.Unfit = false, fault.From(refusal)
		}
	}
	viewer.NeedsCode = viewer.CanEnter && sc.needsCode(entry, organiser)
	if !admitted(entry) {
		return viewer, nil
	}
	viewer.Entry = new(sc.entryView(entry))
	if viewer.CanLeave = takesPart(entry) && !sc.row.Status.Over(); !viewer.CanLeave {
		return viewer, nil
	}
	viewer.CanCheckIn = !entry.CheckedIn && sc.checkInOpen(sc.now.Wall)
	viewer.CanPause = sc.refusePause() == nil && !sc.row.Closed
	if entry.State == storage.EntryDrawn {
		gone, err := sc.event().Withdraw(entry.PlayerID)
		if err != nil {
			return viewer, err
		}
		viewer.LeavingStrikes = gone.Exit == tournament.ExitStruck
	}
	for _, p := range sc.openPairings() {
		if plays(p, actor.PlayerID) {
			viewer.Matches = append(viewer.Matches, sc.ownPairingView(p, actor.PlayerID))
		}
	}
	return viewer, nil
}

func (sc *scene) ownPairingView(p *storage.Pairing, playerID string) Pairing {
	view := sc.pairingView(p)
	if view.Status == storage.Pending {
		view.CanPropose = fitsProposal(p, p.PlayBy, sc.now.Wall)
		view.CanAccept = !p.Agreed && refuseAcceptance(p, playerID, p.ProposedTime.Time(), sc.now.Wall) == nil
	}
	return view
}
