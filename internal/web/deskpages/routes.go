// Package deskpages is the pages of a tournament's organisers: its plan, its entrants, its rounds and its results.
package deskpages

import (
	"html/template"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/rosterform"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"deskOffers":     desk.OffersOf,
	"draftID":        events.DraftID,
	"entrantOffers":  entrantOffers,
	"gameOptions":    gameOptions,
	"levelOptions":   levelOptions,
	"mayDelete":      mayDelete,
	"needsWinner":    needsWinner,
	"resultOptions":  resultOptions,
	"resultButtons":  resultButtons,
	"forfeitButtons": forfeitButtons,
	"reportText":     reportText,
	"seenResult":     seenResult,
	"swissEntrants":  swissEntrants,
	"swissForbidden": swissdesk.ForbiddenPairs,
	"unchosen":       unchosen,
}}

func routes(r ui.Router) {
	r.Get("/tournaments/new", ui.Organising(showNewPlan))
	r.Upload("/tournaments/new", planFormBytes, ui.SignedIn(createEvent))
	r.Repeatable().Upload("/tournaments/estimate", planFormBytes, ui.SignedIn(estimatePlan))
	r.Get("/tournaments/import", ui.Organising(showSwissImport))
	r.Upload("/tournaments/import", swissdesk.MaxTRFBytes+ui.MaxFormBytes, ui.Organising(importSwiss))
	r.Get("/tournaments/:id/edit", showPlanEditor)
	r.Upload("/tournaments/:id/edit", planFormBytes, atDesk("edit", updateEvent))
	r.Get("/schedules/:id/edit", ui.SignedIn(showScheduleEditor))
	r.Upload("/schedules/:id/edit", planFormBytes, updateSchedule)

	const desk = "/tournaments/:id/desk"
	r.Get(desk, showDesk)
	r.Post(desk+"/start", overviewAct("desk.done.started", startEvent))
	r.Post(desk+"/release", overviewAct("desk.done.released", releaseRound))
	r.Post(desk+"/pause", overviewAct("desk.done.paused", pauseEvent))
	r.Post(desk+"/resume", overviewAct("desk.done.resumed", resumeEvent))
	r.Post(desk+"/announce", overviewAct("desk.done.announced", announce))

	r.Post(desk+"/reports/confirm-all", atDesk("desk", confirmReports))
	r.Post(desk+"/reports/:report/confirm", atDesk("desk", chooseReport))
	r.Post(desk+"/reports/:report/dismiss", atDesk("desk", dismissReport))

	r.Get(desk+"/settings", showDeskSettings)
	r.Post(desk+"/organisers", settingAct("desk.done.saved", addOrganiser))
	r.Post(desk+"/organisers/remove", settingAct("desk.done.saved", removeOrganiser))
	r.Post(desk+"/invitation", settingAct("desk.done.invitation", renewInvitation))
	r.Post(desk+"/forbid", settingAct("desk.done.saved", setForbidden(true)))
	r.Post(desk+"/allow", settingAct("desk.done.saved", setForbidden(false)))
	r.Post(desk+"/step-down", deskAct(showDeskSettings, "", "desk.done.stepped_down", stepDown))
	r.Post(desk+"/finish", deskAct(showDeskSettings, "/desk", "desk.done.closed", finishEvent))
	r.Post(desk+"/cancel", deskAct(showDeskSettings, "", "desk.done.cancelled", cancelEvent))
	r.Get(desk+"/delete", showDeletion)
	r.Post(desk+"/delete", ui.SignedIn(deleteEvent))

	r.Get(desk+"/entrants", showDeskEntrants)
	r.Post(desk+"/entrants", deskAct(showDeskEntrants, "/desk/entrants", "desk.done.added", addEntrant))
	r.Post(desk+"/entrants/:handle/check-in", ui.SignedIn(checkInAtDesk))
	r.Post(desk+"/entrants/:handle/edit", deskAct(eventpages.ShowEntrantCard, "/desk/entrants", "desk.done.saved", editEntrant))
	r.Post(desk+"/entrants/:handle/status", ui.SignedIn(changeEntrantStatus))
	r.Get(desk+"/teams/new", showTeamForm)
	r.Upload(desk+"/teams/new", ticksFormBytes, atDesk("entrants", saveTeam))
	r.Get(desk+"/teams/:handle", showTeamForm)
	r.Upload(desk+"/teams/:handle", ticksFormBytes, atDesk("entrants", saveTeam))
	r.Get(desk+"/roster", rosterStep(rosterform.Importer.Show))
	r.Upload(desk+"/roster", rosterform.MaxBytes, rosterStep(rosterform.Importer.Preview))
	r.Upload(desk+"/roster/import", rosterform.MaxBytes, rosterStep(rosterform.Importer.Confirm))
	r.Get(desk+"/members", showTicks)
	r.Upload(desk+"/members", ticksFormBytes, atDesk("entrants", saveTicks))
	r.Get(desk+"/seeds", showSeeds)
	r.Upload(desk+"/seeds", seedsFormBytes, deskAct(showSeeds, "/desk/seeds", "desk.done.seeded", setSeeds))

	r.Get(desk+"/attendance", showRoll)
	r.Upload(desk+"/attendance", rollFormBytes, deskAct(showRoll, "/desk", "roll.done", callRoll))
	r.Get(desk+"/pairing", showSwissDraftEditor)
	r.Post(desk+"/pairing", deskAct(showSwissDraftEditor, "/desk", "swiss.done.edited", withSwissBoards((*swissdesk.Service).PairByHand)))
	r.Post(desk+"/pairing/discard", deskAct(showSwissDraftEditor, "/desk", "swiss.done.discarded", discardEdits))
	r.Get(desk+"/amend", showSwissAmendment)
	r.Post(desk+"/amend", deskAct(showSwissAmendment, "/desk", "swiss.done.amended", withSwissBoards((*swissdesk.Service).Amend)))

	const match = desk + "/matches/:match"
	r.Get(match, showDeskMatch)
	r.Post(match+"/result", atDesk("match", ruleOnMatch))
	r.Post(match+"/quick-result", ui.SignedIn(typeResult))
	r.Post(match+"/adjudicate", boardAct("desk.done.adjudicated", adjudicateGame))
	r.Post(match+"/time", boardAct("desk.done.time_added", addClockTime))
	r.Post(match+"/extend", boardAct("desk.done.extended", extendDeadline))
	r.Post(match+"/cap", boardAct("desk.done.saved", capMatch))
	r.Post(match+"/pause", boardAct("desk.done.saved", pauseMatch))
	r.Post(match+"/resume", boardAct("desk.done.saved", resumeMatch))
	r.Post(match+"/sheets", boardAct("desk.done.sheet", addScoreSheet))
	r.Post(match+"/seat", boardAct("team.done.seated", seatEncounter))
	r.Post(match+"/substitute", boardAct("team.done.substituted", substitute))
	r.Post(match+"/line-up", boardAct("team.done.line_up", reseat))
}
