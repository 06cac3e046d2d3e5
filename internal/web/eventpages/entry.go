package eventpages

import (
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/web/playpages"
	"github.com/damiera/damiera/internal/web/ui"
)

func enterEvent(v *ui.Visit) error {
	entry, err := v.App.Events.Entries.Enter(v.Ctx, v.Viewer, v.Param("id"), v.Form.Text("code"))
	if err != nil {
		return v.Refuse(err, showEvent)
	}
	if entry.Status == events.Waiting {
		return v.Done(EventPath(v.Param("id")), "event.done.waiting")
	}
	return v.Done(EventPath(v.Param("id")), "event.done.entered")
}

func leaveEvent(v *ui.Visit, id string) error {
	return v.App.Events.Entries.Leave(v.Ctx, v.Viewer, id)
}

func checkIn(v *ui.Visit, id string) error {
	return v.App.Events.Entries.CheckIn(v.Ctx, v.Viewer, id)
}

func setResting(resting bool) func(*ui.Visit, string) error {
	return func(v *ui.Visit, id string) error {
		return v.App.Events.Entries.SetPaused(v.Ctx, v.Viewer, id, resting)
	}
}

func reasonText(v *ui.Visit, reason *fault.Error) string { return reason.Message(v.Lang) }

// entrantAct does something for an entrant, and returns to the tournament with a notice.
func entrantAct(notice string, act func(v *ui.Visit, id string) error) ui.Handler {
	return ui.SignedIn(func(v *ui.Visit) error {
		if err := act(v, v.Param("id")); err != nil {
			return v.Refuse(err, showEvent)
		}
		return v.Done(PathIfVisible(v, ""), notice)
	})
}

// PathIfVisible is a page of the tournament in the address, or the list of them for someone who has just become an outsider.
func PathIfVisible(v *ui.Visit, page string) string {
	if fault.Is(v.App.DB.Read(v.Ctx).RequireVisible(v.Viewer, v.Param("id")), "not_found") {
		return "/tournaments"
	}
	return EventPath(v.Param("id")) + page
}

// fixtureAct does something with the time in a league match's form.
func fixtureAct(notice string, act func(v *ui.Visit, at time.Time) error) ui.Handler {
	return ui.SignedIn(func(v *ui.Visit) error {
		at := v.Form.Moment("time")
		if at.IsZero() {
			v.Form.Reject(fault.Invalid("time", "required"))
		}
		err := v.Form.Err
		if err == nil {
			err = act(v, at)
		}
		if err != nil {
			return v.Refuse(err, playpages.ShowMatch)
		}
		return v.Done("/matches/"+v.Param("id"), notice)
	})
}

func proposeTime(v *ui.Visit, at time.Time) error {
	return v.App.Events.League.ProposeTime(v.Ctx, v.Viewer, v.Param("id"), at)
}

func acceptTime(v *ui.Visit, at time.Time) error {
	return v.App.Events.League.AcceptTime(v.Ctx, v.Viewer, v.Param("id"), at)
}

// fixturePanel is a match's place in its tournament, as one reader sees it.
type fixturePanel struct {
	EventPage
	Pairing events.Pairing
	// Proposed says that the standing proposal is the reader's.
	Proposed bool
}

// fixtureOf is nil for a match outside any tournament.
func fixtureOf(v *ui.Visit, m *play.Match) (*fixturePanel, error) {
	if m.TournamentID == nil {
		return nil, nil
	}
	fixture, err := v.App.Events.Reading.Fixture(v.Ctx, m.ID)
	if err != nil {
		return nil, err
	}
	event, snap, err := v.App.Events.Reading.Open(v.Ctx, v.Viewer, fixture.Tournament.ID)
	p := fixture.Pairing
	for _, own := range event.Viewer.Matches {
		if own.MatchID == m.ID {
			p = own // It also says what the reader may do.
		}
	}
	return &fixturePanel{
		EventPage: EventPage{Tournament: event, Snapshot: snap, Path: EventPath(event.ID)}, Pairing: p,
		Proposed: p.Proposal != nil && p.Proposal.By.ID == v.Viewer.PlayerID,
	}, err
}
