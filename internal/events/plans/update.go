package plans

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Update replaces a tournament's plan. After the draw, only what cannot alter
// a result may differ.
func (s *Service) Update(ctx context.Context, actor auth.Actor, id string, plan events.Plan, guards ...state.Guard) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if err := c.Pass(guards); err != nil {
			return err
		}
		if c.Started() {
			plan.ApartRounds = cmp.Or(plan.ApartRounds, c.Plan.ApartRounds)
		}
		plan.Swiss.Acceleration = cmp.Or(plan.Swiss.Acceleration, c.Plan.Swiss.Acceleration)
		return Replace(c, keepAudience(plan.KeepingNotice(c.Plan).KeepingTeams(c.Plan), c.Plan))
	})
}

// Replace gives a tournament another plan, as part of a change whose author may.
func Replace(c *running.Change, plan events.Plan) error {
	t, err := plan.Resolve()
	if err != nil {
		return err
	}
	if t, err = checkUpdate(c, t); err != nil {
		return err
	}
	if err := noteName(c, t.Plan.Name); err != nil {
		return err
	}
	if err := noteVisibility(c, cmp.Or(t.Plan.Visibility, storage.Public)); err != nil {
		return err
	}
	if err := setTerms(c, t); err != nil {
		return err
	}
	if err := entries.FillPlaces(c); err != nil {
		return err
	}
	return c.Log(storage.DeskAct{Act: events.ActChanged})
}

// keepAudience spares a program that knows nothing of clubs or visibility from publishing a private event.
func keepAudience(plan, stored events.Plan) events.Plan {
	plan.Visibility = cmp.Or(plan.Visibility, stored.Visibility)
	plan.SeriesID = cmp.Or(plan.SeriesID, stored.SeriesID)
	if !plan.Format.Traits().Bracket {
		plan.ClubRanking = cmp.Or(plan.ClubRanking, stored.ClubRanking)
	}
	if !plan.LeavesClub {
		plan.ClubID, plan.MembersOnly = cmp.Or(plan.ClubID, stored.ClubID), cmp.Or(plan.MembersOnly, stored.MembersOnly)
	} else if plan.ClubID == "" && stored.ClubID != "" {
		plan.SeedByClubRating = false
	}
	return plan
}

func checkUpdate(c *running.Change, t events.Terms) (events.Terms, error) {
	t.Settings.SwissLimits = c.Settings.SwissLimits // They name entrants, and have acts of their own.
	switch taken := c.PlacesTaken(); {
	case c.Row.Status == storage.Cancelled:
		return t, c.RequireUnfinished()
	case t.Capacity() < taken:
		return t, fault.Invalid("max_entrants", "below_entrants", "Count", taken)
	case c.Row.Status != storage.Pending && fixed(t) != fixed(c.Terms):
		return t, fault.Conflict("plan_fixed")
	case t.Settings.Rounds != c.Settings.Rounds && (c.Row.Status.Over() || c.Row.Closed):
		return t, fault.Conflict("plan_fixed")
	case t.Settings.Rounds != c.Settings.Rounds && t.Settings.Rounds < c.LastRound():
		return t, fault.Invalid("rounds", "round_already_paired", "Round", c.LastRound())
	case c.Plan.OverTheBoard != t.Plan.OverTheBoard && len(c.EntriesIn(storage.EntryEntered)) > 0:
		// Guests could not play online, nor computers in a room.
		return t, fault.Invalid("over_the_board", "venue_fixed")
	case c.HasTeams() != t.HasTeams() && slices.ContainsFunc(c.Entries, state.Admitted):
		return t, fault.Invalid("boards", "teams_fixed")
	}
	if c.Started() {
		t.Plan.StartsAt = c.Plan.StartsAt
	}
	return t, refusePrograms(c, t.Plan.Required())
}

// refusePrograms keeps an event from being declared for people only while a bot or a computer is in it.
func refusePrograms(c *running.Change, required players.Requirements) error {
	if !required.PeopleOnly || c.Plan.Required().PeopleOnly {
		return nil
	}
	var playerIDs []string
	for _, entry := range c.Entries {
		if state.TakesPart(entry) || state.InTeam(entry) {
			playerIDs = append(playerIDs, entry.PlayerID)
		}
	}
	cards, err := players.Cards(c.Tx.Reader, playerIDs...)
	for _, id := range playerIDs {
		if required.Bars(cards[id]) {
			return fault.Invalid("requirements.people_only", "program_entered", "Name", cards[id].Name)
		}
	}
	return err
}

// fixed is the part of the terms that the draw settles, with its defaults
// filled in, so that saying a default aloud is no change.
func fixed(t events.Terms) string {
	if t.Traits().Attendance {
		t.Settings.Rounds = 0 // A season can be made longer or shorter.
	}
	encoded, _ := json.Marshal([]any{ // Plain values always encode.
		t.Settings, t.Rules, t.OpeningRules(), append([]events.LongerMatch{}, t.Plan.LongerMatches...),
		t.Plan.SharedOpening, t.Plan.ArenaMinutes, t.Plan.OverTheBoard, t.Plan.DaysPerRound,
		t.Plan.Boards, t.TeamRules().Points, t.TeamRules().CountedGames,
	})
	return string(encoded)
}

// noteName comes before the tournament is given a name.
func noteName(c *running.Change, name string) error {
	if name == c.Row.Name {
		return nil
	}
	return c.Runner.ScheduleFor(c.Tx, c.Row.ID, events.RenamedJob)
}

// noteVisibility comes before the tournament is given a visibility.
func noteVisibility(c *running.Change, visibility storage.Visibility) error {
	c.Runner.Hub.ScreenAfter(c.Tx, c.Row.ID)
	switch visibility {
	case c.Row.Visibility:
		return nil
	case storage.Public:
		return c.Runner.ScheduleFor(c.Tx, c.Row.ID, events.RenamedJob) // It has the games archived afresh.
	}
	return c.Runner.EventHidden.Run(c.Tx, c.Row.ID)
}
