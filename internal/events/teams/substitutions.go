package teams

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Reseating is another line-up for a team whose boards are seated.
type Reseating struct {
	Team    string   `json:"team" maxLength:"100" doc:"Its handle."`
	Players []string `json:"players" maxItems:"40" doc:"Handles, from board 1. An empty one leaves its board empty."`
	Seen    []string `json:"seen,omitempty" maxItems:"21" doc:"The encounter's matches as you read them: 409 if this line-up would undo a later change."`
	Reason  string   `json:"reason,omitempty"`
}

// Substitution puts a player on a board, in place of whoever of their team is there.
type Substitution struct {
	Board  int    `json:"board"`
	Player string `json:"player" maxLength:"100" doc:"Their handle."`
	Reason string `json:"reason,omitempty"`
}

// actOnEncounter runs an organiser's act on an encounter that is not over.
func (s *Service) actOnEncounter(
	ctx context.Context, actor auth.Actor, id, encounterID string, act func(*running.Change, *storage.Pairing) error,
) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		p, err := c.EncounterByID(encounterID)
		if err = cmp.Or(err, c.RequireRunning()); err != nil {
			return err
		}
		if !state.IsOpen(p) {
			return fault.Conflict("encounter_over")
		}
		return act(c, p)
	})
}

// Seat ends an encounter's wait for line-ups before its deadline.
func (s *Service) Seat(ctx context.Context, actor auth.Actor, id, encounterID string) error {
	return s.actOnEncounter(ctx, actor, id, encounterID, func(c *running.Change, p *storage.Pairing) error {
		if !state.AwaitsLineUps(p) {
			return running.ErrUnchanged
		}
		if c.StillPlaying(p) {
			return fault.Conflict("team_busy")
		}
		return cmp.Or(c.Seat(p), c.Log(events.LogLine(events.ActSeated, p.MatchID, "")))
	})
}

// Reseat changes a team's line-up once the boards are seated. Each board that differs gets a new match.
func (s *Service) Reseat(ctx context.Context, actor auth.Actor, id, encounterID string, in Reseating) error {
	return s.actOnEncounter(ctx, actor, id, encounterID, func(c *running.Change, p *storage.Pairing) error {
		entry, err := teamOf(c, in.Team)
		if fault.Is(err, "not_found") || err == nil && !state.Plays(p, entry.PlayerID) {
			return fault.Invalid("team", "not_in_encounter", "Name", in.Team)
		} else if err != nil {
			return err
		}
		side := sideOf(c, p, entry.PlayerID)
		lineUp, err := checkedLineUp(c, side.list(), in.Players)
		if err != nil {
			return err
		}
		lineUp = append(lineUp, make([]string, c.Plan.Boards-len(lineUp))...)
		unseen := func(board *storage.Pairing) bool { return !slices.Contains(in.Seen, board.MatchID) }
		if len(in.Seen) > 0 && slices.ContainsFunc(c.BoardsOf(p), unseen) && !slices.Equal(lineUp, side.seated) {
			return fault.Conflict("encounter_changed")
		}
		return side.reseat(lineUp, in.Reason)
	})
}

// Substitute is Reseat for one board.
func (s *Service) Substitute(ctx context.Context, actor auth.Actor, id, encounterID string, in Substitution) error {
	return s.actOnEncounter(ctx, actor, id, encounterID, func(c *running.Change, p *storage.Pairing) error {
		if err := cmp.Or(fault.CheckRange("board", in.Board, 1, c.Plan.Boards), fault.CheckLine("player", in.Player, 1, events.MaxName)); err != nil {
			return err
		}
		member, err := c.EntryOf(in.Player)
		if fault.Is(err, "not_found") || err == nil && (!state.InTeam(member) || !state.Plays(p, member.TeamID)) {
			return fault.Invalid("player", "not_in_encounter", "Name", in.Player)
		} else if err != nil {
			return err
		}
		side := sideOf(c, p, member.TeamID)
		lineUp, list := slices.Clone(side.seated), side.list()
		lineUp[in.Board-1] = member.PlayerID
		cards, err := players.Cards(c.Tx.Reader, list...)
		if err = cmp.Or(err, lineUpFault(c, c.TeamRules().Check(list, lineUp), cards)); err != nil {
			return err
		}
		return side.reseat(lineUp, in.Reason)
	})
}

// A side is one team of an encounter under an organiser's hand.
type side struct {
	*running.Change
	encounter *storage.Pairing
	teamID    string
	// index is 0 for the first team. seated are its players by board.
	index  int
	seated []string
}

func sideOf(c *running.Change, encounter *storage.Pairing, teamID string) side {
	played := c.Played(encounter)
	s := side{c, encounter, teamID, slices.Index(played.Teams[:], teamID), make([]string, c.Plan.Boards)}
	for i, board := range played.Boards {
		s.seated[i] = board.Players[s.index]
	}
	return s
}

// list has those who can be fielded and, in their old places, any who were seated and have left.
func (s side) list() (playerIDs []string) {
	members := slices.Clone(s.Members(s.teamID))
	slices.SortStableFunc(members, func(a, b *storage.Entry) int { return cmp.Compare(a.TeamOrder, b.TeamOrder) })
	for _, member := range members {
		if state.InTeam(member) || slices.Contains(s.seated, member.PlayerID) {
			playerIDs = append(playerIDs, member.PlayerID)
		}
	}
	return playerIDs
}

func (s side) reseat(lineUp []string, reason string) error {
	if state.AwaitsLineUps(s.encounter) {
		return fault.Conflict("encounter_not_seated")
	}
	var seatings []running.Seating
	for i, p := range s.BoardsOf(s.encounter)[:s.Plan.Boards] {
		if lineUp[i] == s.seated[i] {
			continue
		}
		if err := cmp.Or(s.refuseBusy(lineUp[i]), s.vacate(p)); err != nil {
			return err
		}
		seating := running.Seating{Encounter: s.encounter, Board: i + 1, Players: s.BoardOf(s.encounter, p).Players}
		seating.Players[s.index] = lineUp[i]
		for at, playerID := range seating.Players {
			if !state.InTeam(s.Entry(playerID)) {
				seating.Players[at] = ""
			}
		}
		seatings = append(seatings, seating)
	}
	if len(seatings) == 0 {
		return running.ErrUnchanged
	}
	first := len(s.TeamBoards)
	if err := s.AddBoards(seatings...); err != nil {
		return err
	}
	for _, p := range s.TeamBoards[first:] {
		line := events.LogLine(events.ActSubstituted, p.MatchID, reason, "team_board", strconv.Itoa(p.TeamBoard))
		line.PlayerID = cmp.Or(lineUp[p.TeamBoard-1], s.teamID)
		if err := s.Log(line); err != nil {
			return err
		}
	}
	return nil
}

// refuseBusy keeps a player from having two clocks running, in an encounter that was set back.
func (s side) refuseBusy(playerID string) error {
	elsewhere := func(p *storage.Pairing) bool { return p.EncounterID != s.encounter.MatchID && state.Plays(p, playerID) }
	if s.Plan.OverTheBoard || s.IsLeague() || !slices.ContainsFunc(s.OpenMatches(), elsewhere) {
		return nil
	}
	player, err := s.Tx.Player(playerID)
	if err != nil {
		return err
	}
	return fault.Conflict("player_busy", "Name", players.CardOf(player).Name)
}

// vacate voids a board on which nothing has been played.
func (s side) vacate(p *storage.Pairing) error {
	begun, err := s.LockBegun(p)
	if err != nil {
		return err
	}
	if begun || s.DeciderOf(s.encounter) != nil {
		return fault.Conflict("board_played", "Board", p.TeamBoard).With("board", p.TeamBoard)
	}
	return s.Void(p)
}
