package clubpages

import (
	"cmp"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
)

// How much of each list the club's page shows.
const (
	eventsShown  = 6
	membersShown = 30
	// Of more members than largeClub, the first few would say nothing.
	largeClub = 300
)

type clubPage struct {
	*clubs.Club
	// Code is that of the invitation which the reader followed, and Expired that it is no longer the club's.
	Code         string
	Expired      bool
	Coming, Past []events.Summary
	MoreEvents   bool
	Leaders      []clubs.Member
	Some         paging.List[clubs.Member]
}

func showClub(v *ui.Visit) (err error) {
	id, service := v.Param("id"), v.App.Clubs
	var page clubPage
	if page.Club, err = service.Get(v.Ctx, v.Viewer, id); err != nil {
		return err
	}
	if code := v.Form.Text("code"); code != "" && !page.Role.Belongs() && v.Refusal == nil {
		valid, err := service.Invites(v.Ctx, id, code)
		if err != nil {
			return err
		}
		if page.Expired = !valid; valid {
			page.Code = code
		}
	}
	officers, err := service.Members(v.Ctx, v.Viewer, id, clubs.MemberQuery{Role: storage.Officer})
	if err != nil {
		return err
	}
	page.Leaders = officers.Items
	if page.Members <= largeClub {
		page.Some, err = service.Members(v.Ctx, v.Viewer, id, clubs.MemberQuery{Role: storage.Member, Request: paging.Request{Limit: membersShown}})
	}
	if err = cmp.Or(err, page.readEvents(v)); err != nil {
		return err
	}
	return v.Render("club", page)
}

func (p *clubPage) readEvents(v *ui.Visit) error {
	for _, status := range []storage.Status{storage.Active, storage.Pending, storage.Finished} {
		var query reading.ListQuery
		query.Club, query.Status, query.Limit = p.ID, status, eventsShown
		section := &p.Past
		if status != storage.Finished {
			query.Order, section = reading.ByStart, &p.Coming
		}
		list, err := v.App.Events.Reading.List(v.Ctx, v.Viewer, query)
		if err != nil {
			return err
		}
		*section, p.MoreEvents = append(*section, list.Items...), p.MoreEvents || list.Next != nil
	}
	return nil
}

func join(v *ui.Visit) error {
	club, err := v.App.Clubs.Join(v.Ctx, v.Viewer, v.Param("id"), v.Form.Text("code"))
	if err != nil {
		return v.Refuse(err, showClub)
	}
	if club.Role == storage.Requested {
		return v.Done(clubs.Path(club.ID), "club.done.asked")
	}
	return v.Done(clubs.Path(club.ID), "club.done.joined")
}

func leave(v *ui.Visit) error {
	if _, err := v.App.Clubs.Leave(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return v.Refuse(err, showClub)
	}
	return v.Done(clubs.Path(v.Param("id")), "club.done.left")
}

// clubByID is nil for a club that is no more.
func clubByID(v *ui.Visit, id string) (*clubs.ClubSummary, error) {
	club, err := v.App.Clubs.Summary(v.Ctx, id)
	if fault.Is(err, "not_found") {
		return nil, nil
	}
	return &club, err
}

// clubChoices are the clubs to which the reader may give an event. There are
// none if it belongs to a club of which they are no officer.
func clubChoices(v *ui.Visit, presentID string) ([]ui.Option, error) {
	run, err := v.App.Clubs.RunBy(v.Ctx, v.Viewer)
	choices, mayChoose := ui.Options("", v.T("plan.club.none")), presentID == "" && len(run) > 0
	for _, club := range run {
		choices, mayChoose = append(choices, ui.Option{Value: club.ID, Label: club.Name}), mayChoose || club.ID == presentID
	}
	if !mayChoose {
		return nil, err
	}
	return choices, err
}
