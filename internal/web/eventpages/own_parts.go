package eventpages

import (
	"slices"

	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/web/ui"
)

// SeatCookie holds the id of the entrant whom a browser follows in one tournament. It proves nothing.
const SeatCookie = "damiera_seat"

func seatCookieOf(v *ui.Visit) string {
	cookie, err := v.Cookie(SeatCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// readBy completes a page whose Viewer is that of the visit.
func (e EventPage) readBy(v *ui.Visit) EventPage {
	e.side, e.Remembered = sideOf(e.Snapshot, v.Viewer), nil
	if entry := e.Snapshot.Entry(seatCookieOf(v)); e.Viewer.Entry == nil && state.Admitted(entry) {
		e.Remembered = entry
	}
	return e
}

// OwnMark is for ui.Common. An organiser's pages differ in every line.
func (e EventPage) OwnMark(v *ui.Visit) (string, bool) {
	return e.Snapshot.OwnMark(v.Viewer.PlayerID) + e.Snapshot.OwnMark(seatCookieOf(v)), !e.Snapshot.OrganisedBy(v.Viewer)
}

// Own is for ui.Common.
func (e EventPage) Own(v *ui.Visit) (any, error) { return e.own(v) }

func (e EventPage) own(v *ui.Visit) (_ EventPage, err error) {
	e.Viewer, err = e.Snapshot.ViewerOf(v.App.DB.Read(v.Ctx), v.Viewer)
	return e.readBy(v), err
}

// OwnHandles name the reader in lists: themselves or the entrant whom their browser remembers, and that one's team.
func (e EventPage) OwnHandles() (handles []string) {
	ids := []string{e.Me(), e.Side()}
	if entry := e.Remembered; entry != nil {
		ids = append(ids, entry.PlayerID, entry.TeamID)
	}
	for _, id := range slices.Compact(ids) {
		if id != "" {
			handles = append(handles, e.Snapshot.Cards[id].Username)
		}
	}
	return handles
}

// KnockedOut reports whether a bracket goes on without the reader.
func (e EventPage) KnockedOut() bool { return e.HasBracket() && e.Snapshot.KnockedOut(e.Side()) }
