// Package friendlies sets up a match between two clubs in one step. What it makes is an ordinary team event.
package friendlies

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/plans"
	"github.com/damiera/damiera/internal/events/rosters"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
	"github.com/damiera/damiera/tournament/team"
)

// Friendly is a match between two clubs. Only the two sides are needed.
type Friendly struct {
	Home FriendlySide `json:"home" doc:"Its players move first on the odd boards."`
	Away FriendlySide `json:"away"`

	Name         string             `json:"name,omitempty" doc:"By default, those of the two sides."`
	Boards       int                `json:"boards,omitempty" doc:"2 to 20. By default, as many as the smaller side has players."`
	ReturnLeg    bool               `json:"return_leg,omitempty" doc:"They meet twice, with the colours changed."`
	OverTheBoard bool               `json:"over_the_board,omitempty"`
	Rules        match.Options      `json:"rules,omitzero" required:"false"`
	StartsAt     *time.Time         `json:"starts_at,omitempty" doc:"It starts by itself then. Without it, an organiser starts it."`
	ClubID       string             `json:"club_id,omitempty" maxLength:"100" doc:"A club of which you are an officer, which hosts it."`
	Visibility   storage.Visibility `json:"visibility,omitempty" enum:"public,unlisted,private"`
}

// FriendlySide is one club's team.
type FriendlySide struct {
	Name          string             `json:"name" doc:"The club's."`
	Players       []teams.TeamPlayer `json:"players" doc:"In board order, then the reserves. A name is taken for a known person's as in a roster."`
	CaptainNumber int                `json:"captain_number,omitempty" doc:"Which of them is the captain, from 1."`
}

// Service makes friendlies.
type Service struct{ plans *plans.Service }

// New returns the service.
func New(planner *plans.Service) *Service { return &Service{planner} }

// sideFields name the two sides in a refusal.
var sideFields = [2]string{"home", "away"}

// Create makes the event with both its teams, or nothing.
func (s *Service) Create(ctx context.Context, actor auth.Actor, f Friendly) (events.Tournament, error) {
	f.Home.Name, f.Away.Name = strings.TrimSpace(f.Home.Name), strings.TrimSpace(f.Away.Name)
	sides := [2]FriendlySide{f.Home, f.Away}
	if err := cmp.Or(actor.Require(auth.ScopeOrganise), sides[0].check(sideFields[0]), sides[1].check(sideFields[1])); err != nil {
		return events.Tournament{}, err
	}
	return s.plans.CreateWith(ctx, actor, f.plan(), func(c *running.Change) error {
		inputs, err := teamsOf(c, sides)
		if err != nil {
			return err
		}
		for i, input := range inputs {
			entry, err := teams.Add(c, input)
			if err != nil {
				return onSide(sideFields[i], err)
			}
			c.EditEntry(entry).Seed = i + 1
		}
		return nil
	})
}

func (side FriendlySide) check(field string) error {
	if count := len(side.Players); count < team.MinBoards || count > events.MaxTeamPlayers {
		return fault.Invalid(field+".players", "friendly_players", "Min", team.MinBoards, "Max", events.MaxTeamPlayers)
	}
	return fault.CheckLine(field+".name", side.Name, 1, events.MaxName)
}

func (f Friendly) plan() events.Plan {
	both := []rune(f.Home.Name + " – " + f.Away.Name)
	plan := events.Plan{
		Name: cmp.Or(strings.TrimSpace(f.Name), string(both[:min(len(both), events.MaxName)])), Format: tournament.RoundRobin,
		Seeding: tournament.ByHand, MaxEntrants: len(sideFields),
		OverTheBoard: f.OverTheBoard, Rules: f.Rules, StartsAt: f.StartsAt, ClubID: f.ClubID, Visibility: f.Visibility,
	}
	plan.Boards = cmp.Or(f.Boards, min(len(f.Home.Players), len(f.Away.Players), team.MaxBoards))
	if f.ReturnLeg {
		plan.Cycles = 2
	}
	return plan
}

// teamsOf names the known people by their handles, so that a club's member gets no second record.
func teamsOf(c *running.Change, sides [2]FriendlySide) (inputs [2]teams.TeamInput, err error) {
	var rows []lists.RosterRow
	for _, side := range sides {
		for _, p := range side.Players {
			rows = append(rows, lists.RosterRow{Name: p.Name, Account: p.Username, Card: p.Card, BirthYear: p.BirthYear, Club: side.Name})
		}
	}
	if err := rosters.Recognise(c.State, c.Tx.Reader, c.Actor, rows); err != nil {
		return inputs, err
	}
	for i, side := range sides {
		inputs[i] = teams.TeamInput{Name: side.Name, Club: side.Name, CaptainNumber: side.CaptainNumber}
		for _, p := range side.Players {
			if rows[0].Player != "" && p.Level == 0 {
				p = teams.TeamPlayer{Username: rows[0].Player, Category: p.Category, Rating: p.Rating}
			}
			inputs[i].Players, rows = append(inputs[i].Players, p), rows[1:]
		}
	}
	return inputs, nil
}

// onSide makes a refusal of a team name the side's field.
func onSide(side string, err error) error {
	refusal := fault.From(err)
	if refusal.Kind == fault.KindInternal || refusal.Field == "" {
		return err
	}
	refusal.Field = side + "." + refusal.Field
	return refusal
}
