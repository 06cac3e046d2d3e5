package interclubpages

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/friendlies"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/playpages"
	"github.com/damiera/damiera/internal/web/rosterform"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/match"
)

const venueRoom = "room"

func showFriendly(v *ui.Visit) error {
	run, err := v.App.Clubs.RunBy(v.Ctx, v.Viewer)
	if err != nil {
		return err
	}
	var page struct {
		Host  clubs.ClubSummary
		Rules match.Options
	}
	for _, club := range run {
		if len(run) == 1 || club.ID == v.QueryParam("club") {
			page.Host = club
		}
	}
	return v.Render("friendly_new", page)
}

func createFriendly(v *ui.Visit) error {
	f := v.Form
	friendly := friendlies.Friendly{
		Home: readSide(f, "home"), Away: readSide(f, "away"), Name: f.Text("name"), Boards: f.Number("boards", 0),
		ReturnLeg: f.Checked("return_leg"), OverTheBoard: f.Text("venue") == venueRoom, Rules: playpages.ReadMatchOptions(f),
		ClubID: f.Text("club_id"), Visibility: storage.Visibility(f.Text("visibility")),
	}
	if start := f.Moment("starts_at"); !start.IsZero() {
		friendly.StartsAt = &start
	}
	if f.Err != nil {
		return v.Refuse(f.Err, showFriendly)
	}
	event, err := v.App.Events.Friendlies.Create(v.Ctx, v.Viewer, friendly)
	if err != nil {
		return v.Refuse(err, showFriendly)
	}
	return v.Done(events.DeskPath(event.ID), "friendly.created")
}

func readSide(f *ui.Form, field string) (side friendlies.FriendlySide) {
	side.Name = f.Text(field + ".name")
	side.Players, side.CaptainNumber = rosterform.TypedTeam(f, field+".players", f.Text("venue") == venueRoom)
	return side
}
