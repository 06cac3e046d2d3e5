package roundpages

import (
	"cmp"
	"net/http"
	"net/url"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/seats"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	seatLife = 365 * 24 * time.Hour
	// asking is the query by which a tournament's page asks its reader's name.
	asking = "?find=1"
)

func openShortAddress(v *ui.Visit) error {
	id, err := seats.Resolve(v.Ctx, v.App.Core, v.Viewer, v.Client().Address, v.Param("code"))
	if err != nil {
		return err
	}
	return v.Redirect(events.PagePath(id) + asking)
}

// seatPanel is the top of a tournament's pages: the reader's seat, or the question of who they are.
type seatPanel struct {
	Seat *seats.EntrantSeat
	// Remembered says that the seat comes from the cookie, and so may be someone else's.
	Remembered bool
	Name       string
	Problem    string
	Namesakes  []events.Entry
}

// seatPanelOf is nil where there is nothing to show or ask.
func seatPanelOf(v *ui.Visit, e eventpages.EventPage) *seatPanel {
	asked := v.Form.Checked("find")
	if e.Viewer.Entry != nil {
		// Online, their own match has its button to play.
		if (!e.OverTheBoard || !e.Running()) && (!asked || len(e.Viewer.Matches) > 0) {
			return nil
		}
		return &seatPanel{Seat: new(seats.Of(e.Snapshot, e.Snapshot.Entry(e.Me())))}
	}
	if e.Remembered != nil {
		return &seatPanel{Seat: new(seats.Of(e.Snapshot, e.Remembered)), Remembered: true}
	}
	if !asked || e.Over() || e.Entrants == 0 {
		return nil
	}
	panel := &seatPanel{Name: v.Form.Text("name")}
	if v.Form.Values.Has("name") {
		var err error
		if panel.Namesakes, err = seats.Find(e.Snapshot, panel.Name); err != nil {
			panel.Problem = ui.Sentence(fault.From(err).Message(v.Lang))
		}
	}
	return panel
}

// chooseSeat remembers the entrant who was chosen, or the only one with the typed name.
func chooseSeat(v *ui.Visit, e eventpages.EventPage) error {
	playerID, name := v.Form.Text("entrant"), v.Form.Text("name")
	found, err := seats.Find(e.Snapshot, name)
	if len(found) == 1 {
		playerID = cmp.Or(playerID, found[0].Participant.ID)
	}
	switch {
	case state.Admitted(e.Snapshot.Entry(playerID)):
		rememberSeat(v, e.ID, playerID, seatLife)
		return v.Redirect(e.Path + asking)
	case name == "" || err == nil || fault.Is(err, "no_such_entrant"):
		return v.Redirect(e.Path + asking + "&name=" + url.QueryEscape(name))
	}
	return err
}

func forgetSeat(v *ui.Visit) error {
	rememberSeat(v, v.Param("id"), "", -time.Second)
	return v.Redirect(events.PagePath(v.Param("id")) + asking)
}

func rememberSeat(v *ui.Visit, id, playerID string, life time.Duration) {
	v.SetCookie(&http.Cookie{
		Name: eventpages.SeatCookie, Value: playerID, Path: events.PagePath(id), MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: v.Scheme() == "https",
	})
}
