package demo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/plans"
	"github.com/damiera/damiera/internal/events/rollcall"
	"github.com/damiera/damiera/internal/events/schedules"
	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

const (
	memberNames = "Alfa Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo Lima Mike November"
	// adults are the first members; the rest are juniors, whose names the club shortens.
	adults   = 11
	evenings = 4
)

// club is the demo club while its season is being made up.
type club struct {
	*site
	id      string
	members []string
	luck    *rand.Rand
}

// clubInMidSeason leaves a club with a series, a ladder, a team league and a weekly evening under way.
func (s *site) clubInMidSeason(ctx context.Context) error {
	founded, err := s.Clubs.Found(ctx, s.organiser, clubs.NewClub{
		Name: "Demo club", Place: "Demo hall", Description: "Its members and their results are made up.",
	})
	if err != nil {
		return err
	}
	c := &club{site: s, id: founded.ID, luck: rand.New(rand.NewPCG(1, 2))}
	for _, step := range []func(context.Context) error{c.addMembers, c.playSeries, c.playLadder, c.forgetCreations, c.playTeamLeague} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// forgetCreations leaves room, within the organiser's rate limit, for the last events and for a visitor's own.
func (c *club) forgetCreations(ctx context.Context) error {
	return c.DB.Write(ctx, func(tx *storage.Tx) error { return c.Limits.Forget(tx, plans.Creations, c.organiser.PlayerID) })
}

func (c *club) addMembers(ctx context.Context) error {
	for i, name := range strings.Fields(memberNames) {
		details := persons.Details{Name: "Demo " + name, Card: fmt.Sprint("DEMO-", i+1), Category: "Open", Rating: 1900 - 50*i}
		if i >= adults {
			details.Category, details.BirthYear = "Junior", c.DB.Estimate().Wall.Time().Year()-12
		}
		member, err := c.Clubs.AddMember(ctx, c.organiser, c.id, details)
		if err != nil {
			return err
		}
		c.members = append(c.members, member.Player)
	}
	return nil
}

// whoCame picks ten of the members.
func (c *club) whoCame() (handles []string) {
	for _, i := range c.luck.Perm(len(c.members))[:10] {
		handles = append(handles, c.members[i])
	}
	return handles
}

func (c *club) playSeries(ctx context.Context) error {
	season, err := c.Events.Series.Create(ctx, c.organiser, series.SeriesTerms{
		Name: "Demo season", ClubID: c.id, PointsByPlace: []float64{12, 9, 7, 5, 4, 3, 2, 1}, Best: evenings - 1,
	})
	if err != nil {
		return err
	}
	plan := events.Plan{Format: tournament.Swiss, Rounds: 3, OverTheBoard: true, ClubID: c.id, SeriesID: season.ID}
	for number := 1; number <= evenings; number++ {
		id, err := c.create(ctx, plan, fmt.Sprint("Demo club evening ", number), "")
		if err != nil {
			return err
		}
		if err := c.begin(ctx, id, c.whoCame()); err != nil {
			return err
		}
		for range plan.Rounds {
			if err := c.typeResults(ctx, id); err != nil {
				return err
			}
		}
	}
	plan.Name = "Demo club evening"
	_, err = c.Events.Schedules.Create(ctx, c.organiser, schedules.NewSchedule{Plan: plan, Timing: schedules.Timing{
		FirstStart: c.DB.Estimate().Wall.Time().AddDate(0, 0, 2).Format(time.DateOnly) + "T21:00", TimeZone: "Europe/Rome", Repeat: "weekly",
	}})
	return err
}

// playLadder leaves the next evening's roll for a visitor to call.
func (c *club) playLadder(ctx context.Context) error {
	plan := events.Plan{Format: tournament.Keizer, OverTheBoard: true, ManualRounds: true, ClubID: c.id}
	id, err := c.create(ctx, plan, "Demo club ladder", "As "+Organiser+", tick who has come this evening at the desk.")
	if err != nil {
		return err
	}
	if err := c.begin(ctx, id, c.members); err != nil {
		return err
	}
	for range evenings {
		if err := c.Events.Rolls.Call(ctx, c.organiser, id, rollcall.RollCall{Present: c.whoCame()}); err != nil {
			return err
		}
		if err := c.Events.Desk.Release(ctx, c.organiser, id); err != nil {
			return err
		}
		if err := c.typeResults(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

func (c *club) begin(ctx context.Context, id string, handles []string) error {
	if err := c.Events.Entries.Tick(ctx, c.organiser, id, entries.Ticks{Enter: handles}); err != nil {
		return err
	}
	return c.Events.Plans.Start(ctx, c.organiser, id)
}

// typeResults ends the round in play, mostly in favour of the higher rating.
func (c *club) typeResults(ctx context.Context, id string) error {
	snap, err := c.Events.Reading.Read(ctx, id)
	if err != nil {
		return err
	}
	form := func(e *storage.Entry) int { return (e.Rating + c.luck.IntN(600)) / 100 }
	for _, p := range snap.OpenMatches() {
		outcome := tournament.Drawn
		if lead := form(snap.Entry(p.FirstID)) - form(snap.Entry(p.SecondID)); lead > 0 {
			outcome = tournament.FirstWins
		} else if lead < 0 {
			outcome = tournament.SecondWins
		}
		if err := c.Events.Desk.SetResult(ctx, c.organiser, id, p.MatchID, desk.ResultInput{Outcome: outcome}); err != nil {
			return err
		}
	}
	return nil
}
