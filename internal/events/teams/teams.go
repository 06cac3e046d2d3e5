package teams

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/pupils"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// TeamPlayer is someone whom an organiser puts in a team.
type TeamPlayer entries.Named

// TeamInput is all that an organiser says of a team.
type TeamInput struct {
	Name          string       `json:"name" doc:"Up to 100 characters, and not that of another team."`
	Club          string       `json:"club,omitempty" doc:"A club may enter several teams."`
	Captain       string       `json:"captain,omitempty" doc:"The handle of an account, or of one of the players. An account can give line-ups."`
	CaptainNumber int          `json:"captain_number,omitempty" doc:"Instead, the captain's place among the players, from 1."`
	Players       []TeamPlayer `json:"players" doc:"1 to 40, in board order, with the reserves last."`
	TeamID        string       `json:"team_id,omitempty" maxLength:"100" doc:"In an update, the team's as you read it: 409 if it has changed."`
	Reason        string       `json:"reason,omitempty"`
}

// Add enters a team. After the draw it is a latecomer.
func (s *Service) Add(ctx context.Context, actor auth.Actor, id string, in TeamInput) (events.Team, error) {
	return s.keep(ctx, actor, id, func(c *running.Change) (*storage.Entry, error) { return Add(c, in) })
}

// Update replaces all that is said of a team. The boards that are already seated stay as they are.
func (s *Service) Update(ctx context.Context, actor auth.Actor, id, handle string, in TeamInput) (events.Team, error) {
	return s.keep(ctx, actor, id, func(c *running.Change) (*storage.Entry, error) {
		entry, err := teamOf(c, handle)
		if err != nil {
			return nil, err
		}
		return entry, update(c, entry, in)
	})
}

// keep runs an organiser's act on a team, and shows the team.
func (s *Service) keep(ctx context.Context, actor auth.Actor, id string, act func(*running.Change) (*storage.Entry, error)) (events.Team, error) {
	var team *storage.Entry
	err := s.Organise(ctx, actor, id, func(c *running.Change) (err error) {
		team, err = act(c)
		return err
	})
	if err != nil {
		return events.Team{}, err
	}
	snap, err := s.reading.Read(ctx, id)
	if err != nil {
		return events.Team{}, err
	}
	return snap.Team(snap.Cards[team.PlayerID].Username)
}

// Add is Service.Add as part of an organiser's change.
func Add(c *running.Change, in TeamInput) (*storage.Entry, error) {
	if err := in.check(c, ""); err != nil {
		return nil, err
	}
	if c.NoRoom() {
		return nil, fault.Conflict("tournament_full")
	}
	team := players.NewTeam(in.Name, c.Tx.Now.Wall)
	if err := players.Add(c.Tx, team); err != nil {
		return nil, err
	}
	entry := storage.Entry{PlayerID: team.ID}
	if err := fill(c, &entry, team, in); err != nil {
		return nil, err
	}
	if err := entries.EnterTeam(c, entry); err != nil {
		return nil, err
	}
	return c.Entry(team.ID), c.Log(storage.DeskAct{Act: events.ActEntrantAdded, PlayerID: team.ID, Text: in.Reason})
}

func update(c *running.Change, entry *storage.Entry, in TeamInput) error {
	team, err := c.Tx.Player(entry.PlayerID)
	if err = cmp.Or(err, in.check(c, entry.PlayerID)); err != nil {
		return err
	}
	if entry.State == storage.EntryBarred {
		return fault.Conflict("already_out")
	}
	before := state.TeamMark(team.Name, entry, c.Members(team.ID))
	if in.TeamID != "" && in.TeamID != before {
		return fault.Conflict("team_changed")
	}
	if err := players.RenameTeam(c.Tx, team.ID, in.Name); err != nil {
		return err
	}
	if err := fill(c, entry, team, in); err != nil {
		return err
	}
	if state.TeamMark(in.Name, entry, c.Members(team.ID)) == before {
		return running.ErrUnchanged
	}
	if in.Name != team.Name && c.Started() { // The archive's games carry it.
		if err := c.Runner.ScheduleFor(c.Tx, c.Row.ID, events.RenamedJob); err != nil {
			return err
		}
	}
	return c.Log(storage.DeskAct{Act: events.ActTeamChanged, PlayerID: team.ID, Text: in.Reason})
}

// check trims the input, for a team that may be stored already.
func (in *TeamInput) check(c *running.Change, teamID string) error {
	in.Name, in.Club, in.Captain = strings.TrimSpace(in.Name), strings.TrimSpace(in.Club), strings.TrimSpace(in.Captain)
	if !c.HasTeams() {
		return fault.Conflict("not_a_team_event")
	}
	err := cmp.Or(c.RequireUnfinished(), fault.CheckLine("name", in.Name, 1, events.MaxName),
		fault.CheckLine("club", in.Club, 0, roster.MaxText), fault.CheckLine("captain", in.Captain, 0, events.MaxName))
	if err == nil && (len(in.Players) == 0 || len(in.Players) > events.MaxTeamPlayers) {
		return fault.Invalid("players", "team_size", "Max", events.MaxTeamPlayers)
	}
	if err = cmp.Or(err, fault.CheckRange("captain_number", in.CaptainNumber, 0, len(in.Players))); err != nil {
		return err
	}
	return refuseName(c, teamID, in.Name)
}

func refuseName(c *running.Change, teamID, name string) error {
	var otherIDs []string
	for _, entry := range c.Entries {
		if c.IsTeam(entry) && entry.PlayerID != teamID {
			otherIDs = append(otherIDs, entry.PlayerID)
		}
	}
	others, err := c.Tx.Players(otherIDs...)
	key := cmp.Or(words.Key(name), name)
	for _, other := range others {
		if cmp.Or(words.Key(other.Name), other.Name) == key {
			return &fault.Error{Kind: fault.KindConflict, Field: "name", Code: "team_name_taken", Args: []any{"Name", other.Name}}
		}
	}
	return err
}

// fill gives a team's entry its club, players, captain and rating.
func fill(c *running.Change, entry *storage.Entry, team *storage.Player, in TeamInput) error {
	listed := make([]entries.NewEntrant, len(in.Players))
	for i, p := range in.Players {
		listed[i] = entries.NewEntrant{Named: entries.Named(p), Club: in.Club}
	}
	earlier := entry.CaptainID
	playerIDs, err := entries.SetMembers(c, team.ID, listed)
	if err != nil {
		return err
	}
	if entry.Club = in.Club; !entry.RatingGiven && entry.State != storage.EntryDrawn {
		entry.Rating = c.TeamRating(c.Members(team.ID))
	}
	if entry.CaptainID, err = captainOf(c, in, playerIDs, earlier); err != nil || entry.CaptainID == "" || entry.CaptainID == earlier {
		return err
	}
	return c.Notify(storage.Notice{Code: "team_captain", Link: events.TeamPath(c.Row.ID, team.Handle)}, entry.CaptainID)
}

// captainOf accepts one of the players, or an account that the organiser could enter.
func captainOf(c *running.Change, in TeamInput, playerIDs []string, earlier string) (string, error) {
	if in.Captain == "" {
		return append([]string{""}, playerIDs...)[in.CaptainNumber], nil
	}
	refusal := fault.Invalid("captain", "bad_captain", "Name", in.Captain)
	captain, err := c.Tx.Unaffected().PlayerByHandle(in.Captain)
	switch {
	case fault.Is(err, "not_found"):
		return "", refusal
	case err != nil:
		return "", err
	case slices.Contains(playerIDs, captain.ID):
		return captain.ID, nil
	case captain.Kind != storage.Account:
		return "", refusal
	case captain.ID == earlier:
		return earlier, nil
	}
	blocked, err := c.Tx.EitherBlocks(c.Actor.PlayerID, captain.ID)
	if blocked || captain.Suspended {
		return "", refusal
	}
	return captain.ID, cmp.Or(err, pupils.CheckEntrants(c.Tx.Reader, c.Row, captain))
}
