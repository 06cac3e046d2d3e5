package api

import (
	"context"
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/paging"
)

const (
	deskTag = "Organiser's desk"
	// maxSeedsBody holds the handles of the largest field.
	maxSeedsBody = 256 << 10
)

type (
	announcementRequest struct {
		Text string `json:"text" doc:"Up to 2,000 characters."`
	}
	seedsRequest struct {
		Players []string `json:"players" doc:"Handles, from the top seed down. Anyone left out follows by rating."`
		SeedsID string   `json:"seeds_id,omitempty" maxLength:"100" doc:"The tournament's, as you read it: 409 if it has changed."`
	}
	seenPlan struct {
		PlanID string `json:"plan_id,omitempty" maxLength:"100" doc:"The tournament's, as you read it: 409 if it has changed."`
	}
	seenDraft struct {
		DraftID string `json:"draft_id,omitempty" maxLength:"100" doc:"The draft's, as you read it: 409 if it has changed."`
	}
	finishRequest struct {
		Round int `json:"round,omitempty" doc:"The tournament's, as you read it: 409 if another has been published."`
		events.DeskReason
	}
	draftPage struct {
		paging.List[events.Pairing]
		DraftID string `json:"draft_id" doc:"Names the whole draft, for the acts on it."`
	}
	planEdit struct {
		events.Plan
		ClubID *string `json:"club_id,omitempty" maxLength:"100" doc:"Left out, the club stays. Empty takes the event from its club."`
		PlanID string  `json:"plan_id,omitempty" maxLength:"100" doc:"The tournament's, as you read it: 409 if it has changed."`
	}
	entrantWithBody[B any] struct {
		ID       string `path:"id"`
		Username string `path:"username"`
		Body     B
	}
)

func (e planEdit) plan() events.Plan {
	plan := e.Plan
	if e.ClubID != nil {
		plan.ClubID, plan.LeavesClub = *e.ClubID, *e.ClubID == ""
	}
	return plan
}

func atDesk(at, id, summary string) route {
	return route{at: at, id: id, tag: deskTag, summary: summary, scope: auth.ScopeOrganise}
}

func creating(r route) route {
	r.status = http.StatusCreated
	return r
}

// tournamentAfter answers an act with the tournament as it now stands.
func (s *server) tournamentAfter(c *call, id string, actErr error) (events.Tournament, error) {
	if actErr != nil {
		return events.Tournament{}, actErr
	}
	return s.Events.Reading.Get(c, c.actor, id)
}

func handleTournamentAct(s *server, r route, act func(context.Context, auth.Actor, string) error) {
	handle(s, r, func(c *call, in *byID) (events.Tournament, error) {
		return s.tournamentAfter(c, in.ID, act(c, c.actor, in.ID))
	})
}

func deskRoutes(s *server) {
	e := s.Events
	withReason := func(r route, act func(context.Context, auth.Actor, string, string) error) {
		handle(s, r, func(c *call, in *idWithBody[*events.DeskReason]) (events.Tournament, error) {
			return s.tournamentAfter(c, in.ID, act(c, c.actor, in.ID, orEmpty(in.Body).Reason))
		})
	}
	withOrganiser := func(r route, act func(context.Context, auth.Actor, string, string) error) {
		handle(s, r, func(c *call, in *entrantOfTournament) (events.Tournament, error) {
			return s.tournamentAfter(c, in.ID, act(c, c.actor, in.ID, in.Username))
		})
	}
	handle(s, creating(atDesk("POST /tournaments", "createTournament", "Create a tournament")),
		func(c *call, in *withBody[events.Plan]) (events.Tournament, error) {
			return e.Plans.Create(c, c.actor, in.Body)
		})
	handle(s, atDesk("PUT /tournaments/{id}", "updateTournament", "Replace its plan"),
		func(c *call, in *idWithBody[planEdit]) (events.Tournament, error) {
			return s.tournamentAfter(c, in.ID, e.Plans.Update(c, c.actor, in.ID, in.Body.plan(), state.SawPlan(in.Body.PlanID)))
		})
	handleAct(s, creating(atDesk("POST /tournaments/{id}/copy", "copyTournament", "Create another with its plan")), e.Plans.Copy)
	handle(s, atDesk("POST /tournaments/{id}/start", "startTournament", "Make the draw and start"),
		func(c *call, in *idWithBody[*seenPlan]) (events.Tournament, error) {
			return s.tournamentAfter(c, in.ID, e.Plans.Start(c, c.actor, in.ID, state.SawPlan(orEmpty(in.Body).PlanID)))
		})
	handle(s, atDesk("GET /tournaments/{id}/draft", "listDraft", "List the pairings that await release"),
		func(c *call, in *pageOfID) (draftPage, error) {
			draft, err := e.Desk.Draft(c, c.actor, in.ID)
			page, err := pageOf[events.Pairing](in.Request)(draft, err)
			return draftPage{page, events.DraftID(draft)}, err
		})
	handle(s, atDesk("POST /tournaments/{id}/release", "releaseRound", "Release the next round"),
		func(c *call, in *idWithBody[*seenDraft]) (events.Tournament, error) {
			return s.tournamentAfter(c, in.ID, e.Desk.Release(c, c.actor, in.ID, state.SawDraft(orEmpty(in.Body).DraftID)))
		})
	withReason(atDesk("POST /tournaments/{id}/pause", "pauseTournament", "Stop every clock"), e.Desk.Pause)
	withReason(atDesk("POST /tournaments/{id}/resume", "resumeTournament", "Resume after a pause"), e.Desk.Resume)
	handle(s, atDesk("POST /tournaments/{id}/finish", "finishTournament", "Pair no more, and finish"),
		func(c *call, in *idWithBody[*finishRequest]) (events.Tournament, error) {
			body := orEmpty(in.Body)
			return s.tournamentAfter(c, in.ID, e.Desk.FinishIn(c, c.actor, in.ID, body.Reason, body.Round))
		})
	withReason(atDesk("POST /tournaments/{id}/cancel", "cancelTournament", "Call it off"), e.Desk.Cancel)
	handle(s, creating(atDesk("POST /tournaments/{id}/announcements", "announce", "Make an announcement")),
		func(c *call, in *idWithBody[announcementRequest]) (events.Tournament, error) {
			return s.tournamentAfter(c, in.ID, e.Desk.Announce(c, c.actor, in.ID, in.Body.Text))
		})
	handleTournamentAct(s, atDesk("POST /tournaments/{id}/invitation", "renewInvitation", "Replace the invitation code"),
		e.Plans.RenewInvitation)
	withOrganiser(atDesk("PUT /tournaments/{id}/organisers/{username}", "addOrganiser", "Add a co-organiser"), e.Plans.AddOrganiser)
	withOrganiser(atDesk("DELETE /tournaments/{id}/organisers/{username}", "removeOrganiser", "Remove a co-organiser"),
		e.Plans.RemoveOrganiser)
}

func deskEntryRoutes(s *server) {
	e := s.Events
	const entry = "/tournaments/{id}/entries/{username}"
	withReason := func(r route, act func(context.Context, auth.Actor, string, string, string) error) {
		handle(s, r, func(c *call, in *entrantWithBody[*events.DeskReason]) (events.PlayerCard, error) {
			if err := act(c, c.actor, in.ID, in.Username, orEmpty(in.Body).Reason); err != nil {
				return events.PlayerCard{}, err
			}
			return s.entrantCard(c, in.ID, in.Username)
		})
	}
	handle(s, creating(atDesk("POST /tournaments/{id}/entrants", "addEntrant", "Enter an account, a computer or a guest")),
		func(c *call, in *idWithBody[entries.NewEntrant]) (entries.AddedEntrant, error) {
			return e.Entries.AddEntrant(c, c.actor, in.ID, in.Body)
		})
	handle(s, atDesk("PATCH "+entry, "editEntry", "Check someone in, or change their entry"),
		func(c *call, in *entrantWithBody[entries.EntryEdit]) (events.PlayerCard, error) {
			if err := e.Entries.EditEntry(c, c.actor, in.ID, in.Username, in.Body); err != nil {
				return events.PlayerCard{}, err
			}
			return s.entrantCard(c, in.ID, in.Username)
		})
	withReason(atDesk("POST "+entry+"/withdraw", "withdrawEntrant", "Withdraw an entrant"), e.Entries.Withdraw)
	withReason(atDesk("POST "+entry+"/disqualify", "disqualifyEntrant", "Disqualify an entrant"), e.Entries.Disqualify)
	withReason(atDesk("POST "+entry+"/reinstate", "reinstateEntrant", "Bring an entrant back"), e.Entries.Reinstate)

	seeds := atDesk("PUT /tournaments/{id}/seeds", "setSeeds", "Seed by hand")
	seeds.maxBody = maxSeedsBody
	handle(s, seeds, func(c *call, in *idWithBody[seedsRequest]) (events.Tournament, error) {
		return s.tournamentAfter(c, in.ID, e.Plans.SetSeeds(c, c.actor, in.ID, in.Body.Players, state.SawSeeds(in.Body.SeedsID)))
	})
}
