// Package followpages is the page of the players and clubs that one follows, and the buttons that follow them.
package followpages

import (
	"html/template"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/following"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	path = "/following"
	// How much of each list a page shows.
	onlineInLobby = 8
	eventsOfAClub = 3
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"followPlayerOffer": func(v *ui.Visit, other players.Card) (following.Offer, error) {
		return v.App.Following.PlayerOffer(v.Ctx, v.Viewer, other)
	},
	"followClubOffer": func(v *ui.Visit, id string) (following.Offer, error) {
		return v.App.Following.ClubOffer(v.Ctx, v.Viewer, id)
	},
	"contactsOnline": func(v *ui.Visit) (paging.List[following.Contact], error) {
		return v.App.Following.Online(v.Ctx, v.Viewer, paging.Request{Limit: onlineInLobby})
	},
}}

func routes(r ui.Router) {
	r.Get(path, ui.SignedIn(showOnline))
	r.Get(path+"/players", ui.SignedIn(showPlayers))
	r.Get(path+"/clubs", ui.SignedIn(showClubs))
	r.Post("/players/:handle/follow", ui.SignedIn(followPlayer))
	r.Post("/clubs/:id/follow", ui.SignedIn(followClub))
}

type followingPage struct {
	// Tab is "online", "players" or "clubs".
	Tab      string
	Contacts paging.List[following.Contact]
	Clubs    []clubNews
}

type clubNews struct {
	following.FollowedClub
	Coming []events.Summary
}

func showOnline(v *ui.Visit) error {
	contacts, err := v.App.Following.Online(v.Ctx, v.Viewer, v.Paging(paging.DefaultLimit))
	if err != nil {
		return err
	}
	return v.Render("following", followingPage{Tab: "online", Contacts: contacts})
}

func showPlayers(v *ui.Visit) error {
	contacts, err := v.App.Following.Players(v.Ctx, v.Viewer, v.Paging(paging.DefaultLimit))
	if err != nil {
		return err
	}
	return v.Render("following", followingPage{Tab: "players", Contacts: contacts})
}

func showClubs(v *ui.Visit) error {
	clubs, err := v.App.Following.Clubs(v.Ctx, v.Viewer)
	if err != nil {
		return err
	}
	page := followingPage{Tab: "clubs"}
	for _, club := range clubs {
		var query reading.ListQuery
		query.Club, query.Status, query.Order, query.Limit = club.ID, storage.Pending, reading.ByStart, eventsOfAClub
		coming, err := v.App.Events.Reading.List(v.Ctx, v.Viewer, query)
		if err != nil {
			return err
		}
		page.Clubs = append(page.Clubs, clubNews{club, coming.Items})
	}
	return v.Render("following", page)
}

func followPlayer(v *ui.Visit) error {
	return done(v, v.App.Following.Follow(v.Ctx, v.Viewer, v.Param("handle"), v.Form.Checked("follow")))
}

func followClub(v *ui.Visit) error {
	return done(v, v.App.Following.FollowClub(v.Ctx, v.Viewer, v.Param("id"), v.Form.Checked("follow")))
}

func done(v *ui.Visit, err error) error {
	switch {
	case err != nil:
		return v.Refuse(err, showPlayers)
	case v.Form.Checked("follow"):
		return v.Done(v.HereOr(path), "follow.begun")
	}
	return v.Done(v.HereOr(path), "follow.ended")
}
