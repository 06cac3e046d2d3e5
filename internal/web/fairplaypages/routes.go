// Package fairplaypages is the fair-play reports, and the administrators' acts on a cheat.
package fairplaypages

import (
	"net/url"

	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/fairplay"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(r ui.Router) {
	const account = "/admin/players/:handle"
	r.Get("/tournaments/:id/desk/fair-play", ui.SignedIn(eventpages.InEvent("fair-play", showEventReport)))
	r.Get("/games/:id/fair-play", ui.SignedIn(showGameReport))
	r.Get(account+"/fair-play", showPlayerReport)
	r.Post(account+"/mark", markCheat)
	r.Post(account+"/unmark", unmarkCheat)
	r.Post(account+"/give-back", giveBackPoints)
}

func showEventReport(v *ui.Visit, e eventpages.EventPage) error {
	report, err := v.App.FairPlay.OfTournament(v.Ctx, v.Viewer, e.ID, v.Paging(paging.DefaultLimit))
	if err != nil {
		return err
	}
	return v.Render("desk_fair_play", struct {
		eventpages.EventPage
		Report *fairplay.FairPlayReport
	}{e, report})
}

func showGameReport(v *ui.Visit) error {
	report, err := v.App.FairPlay.OfGame(v.Ctx, v.Viewer, v.Param("id"), paging.Request{})
	if err != nil {
		return err
	}
	return v.Render("game_fair_play", map[string]any{"ID": v.Param("id"), "Report": report})
}

func showPlayerReport(v *ui.Visit) (err error) {
	var page struct {
		*moderation.ManagedAccount
		Report *fairplay.FairPlayReport
		Mark   *moderation.CheatStanding
	}
	handle := v.Param("handle")
	if page.ManagedAccount, err = v.App.Moderation.Account(v.Ctx, v.Viewer, handle); err != nil {
		return err
	}
	if page.Report, err = v.App.FairPlay.OfPlayer(v.Ctx, v.Viewer, handle, paging.Request{}); err != nil {
		return err
	}
	if page.Mark, err = v.App.Moderation.CheatStanding(v.Ctx, v.Viewer, handle, v.Paging(paging.DefaultLimit)); err != nil {
		return err
	}
	return v.Render("admin_fair_play", page)
}

// answer ends an act on the account that the address names.
func answer(v *ui.Visit, err error, key string, args ...any) error {
	if err != nil {
		return v.Refuse(err, showPlayerReport)
	}
	return v.Done("/admin/players/"+url.PathEscape(v.Param("handle"))+"/fair-play", key, args...)
}

func markCheat(v *ui.Visit) error {
	finding := moderation.CheatFinding{Reason: v.Form.Text("reason"), Days: v.Form.Number("days", 0)}
	if v.Form.Err != nil {
		return v.Refuse(v.Form.Err, showPlayerReport)
	}
	return answer(v, v.App.Moderation.MarkCheat(v.Ctx, v.Viewer, v.Param("handle"), finding), "cheat.now_marked")
}

func unmarkCheat(v *ui.Visit) error {
	return answer(v, v.App.Moderation.UnmarkCheat(v.Ctx, v.Viewer, v.Param("handle")), "cheat.now_unmarked")
}

func giveBackPoints(v *ui.Visit) error {
	given, err := v.App.Moderation.GiveBackPoints(v.Ctx, v.Viewer, v.Param("handle"))
	return answer(v, err, "cheat.given_back", "Points", given.Points)
}
