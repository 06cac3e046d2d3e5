package teams

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// LineUpInput is who is to sit at a team's boards.
type LineUpInput struct {
	Players []string `json:"players" maxItems:"40" doc:"Handles, from board 1. An empty one leaves its board empty. None at all restores the default."`
}

// requireCaptain refuses anyone but a team's captain, with a scope, and the organisers.
func requireCaptain(r storage.Reader, actor auth.Actor, scope auth.Scope, entry *storage.Entry) error {
	if actor.SignedIn() && actor.PlayerID == entry.CaptainID && actor.Require(scope) == nil {
		return nil
	}
	err := state.RequireOrganiser(r, actor, entry.TournamentID)
	if fault.Is(err, "not_organiser") {
		return fault.Forbidden("not_captain")
	}
	return err
}

// LineUps returns a team's line-up for each round for which one can still be given.
func (s *Service) LineUps(ctx context.Context, actor auth.Actor, id, handle string) ([]events.LineUp, error) {
	snap, err := s.reading.Read(ctx, id)
	if err != nil {
		return nil, err
	}
	view, err := snap.Team(handle)
	if err != nil {
		return nil, err
	}
	entry := snap.Entry(view.Participant.ID)
	if err := requireCaptain(s.DB.Read(ctx), actor, auth.ScopeRead, entry); err != nil {
		return nil, err
	}
	lineUps := []events.LineUp{}
	for _, next := range roundsToCome(snap.State, entry) {
		seats, given := snap.LineUp(entry, snap.Members(entry.PlayerID), next.round)
		lineUp := events.LineUp{Round: next.round, Opponent: snap.Cards[next.opponentID], Given: given}
		for _, playerID := range seats {
			lineUp.Players = append(lineUp.Players, snap.Cards[playerID])
		}
		if next.encounter != nil {
			lineUp.EncounterID, lineUp.Deadline = next.encounter.MatchID, next.encounter.LineUpBy.Optional()
		}
		lineUps = append(lineUps, lineUp)
	}
	return lineUps, nil
}

// A roundToCome is one in which a team may play, and is not seated yet.
type roundToCome struct {
	round      int
	opponentID string
	// encounter is nil until it is published.
	encounter *storage.Pairing
}

func roundsToCome(s *state.State, entry *storage.Entry) (rounds []roundToCome) {
	if !state.TakesPart(entry) || s.Row.Status.Over() || s.Row.Closed {
		return nil
	}
	id, traits := entry.PlayerID, s.Traits()
	for _, p := range s.Pairings {
		if state.AwaitsLineUps(p) && state.Plays(p, id) {
			rounds = append(rounds, roundToCome{state.LineUpRound(state.SlotOf(p)), state.PairingOf(p).Opponent(id), p})
		}
	}
	for _, fixture := range s.Fixtures() {
		if fixture.Has(id) {
			rounds = append(rounds, roundToCome{round: fixture.Round, opponentID: fixture.Opponent(id)})
		}
	}
	switch {
	case traits.Fixtures && !s.Started():
		rounds = append(rounds, roundToCome{round: 1}) // The draw will say how many more there are.
	case !traits.Fixtures && !traits.Bracket:
		for round := s.LastRound() + 1; round <= s.Settings.Rounds; round++ {
			rounds = append(rounds, roundToCome{round: round})
		}
	}
	slices.SortStableFunc(rounds, func(a, b roundToCome) int { return cmp.Compare(a.round, b.round) })
	if traits.Bracket && (len(rounds) == 0 || rounds[0].round != 0) && mayPlayInBracket(s, id) {
		rounds = append(rounds, roundToCome{})
	}
	return rounds
}

// mayPlayInBracket is false once a team is out of a bracket that has its field.
func mayPlayInBracket(s *state.State, teamID string) bool {
	nodes := s.Event().Bracket()
	if !slices.ContainsFunc(nodes, func(n tournament.Node) bool { return n.Sides[0].Entrant+n.Sides[1].Entrant != "" }) {
		return true
	}
	return slices.ContainsFunc(nodes, func(n tournament.Node) bool {
		return (n.Pairing == nil || n.Pairing.Open()) && (n.Sides[0].Entrant == teamID || n.Sides[1].Entrant == teamID)
	})
}

// SetLineUp gives a team's line-up for one of the rounds of LineUps. Nobody else sees it until the boards are seated.
func (s *Service) SetLineUp(ctx context.Context, actor auth.Actor, id, handle string, round int, in LineUpInput) error {
	if actor.Require(auth.ScopeOrganise) != nil {
		if err := actor.Require(auth.ScopePlay); err != nil {
			return err
		}
	}
	return s.Act(ctx, actor, id, func(c *running.Change) error {
		entry, err := teamOf(c, handle)
		if err != nil {
			return err
		}
		if err := cmp.Or(requireCaptain(c.Tx.Reader, actor, auth.ScopePlay, entry), c.RequireUnfinished()); err != nil {
			return err
		}
		inTime := func(next roundToCome) bool {
			return next.round == round && (next.encounter == nil || c.Tx.Now.Wall < next.encounter.LineUpBy || c.Row.Status == storage.Paused)
		}
		if !slices.ContainsFunc(roundsToCome(c.State, entry), inTime) {
			return fault.Conflict("line_up_closed")
		}
		if entry.CaptainID == actor.PlayerID { // Each one refreshes everybody's pages.
			if err := s.Limits.Take(c.Tx, entries.EnteringRate, actor.PlayerID); err != nil {
				return err
			}
		}
		playerIDs, err := checkedLineUp(c, state.Available(c.Members(entry.PlayerID)), in.Players)
		if err == nil {
			c.KeepLineUp(entry, round, playerIDs)
		}
		return err
	})
}

// checkedLineUp turns handles into the ids of a line-up that a team with the given list may field.
func checkedLineUp(c *running.Change, list, handles []string) ([]string, error) {
	if err := fault.CheckRange("players", len(handles), 0, events.MaxTeamPlayers); err != nil {
		return nil, err
	}
	cards, err := players.Cards(c.Tx.Reader, list...)
	if err != nil {
		return nil, err
	}
	playerIDs := make([]string, len(handles))
	for i, handle := range handles {
		if err := fault.CheckLine("players", handle, 0, events.MaxName); err != nil {
			return nil, err
		}
		handle = strings.TrimSpace(handle)
		if at := slices.IndexFunc(list, func(id string) bool { return strings.EqualFold(cards[id].Username, handle) }); at >= 0 {
			playerIDs[i] = list[at]
		} else if handle != "" {
			return nil, strangerFault(c, handle, i+1)
		}
	}
	return playerIDs[:min(len(playerIDs), c.Plan.Boards)], lineUpFault(c, c.TeamRules().Check(list, playerIDs), cards)
}

// strangerFault names someone who is not in a team: by their handle, unless they are in the event.
func strangerFault(c *running.Change, handle string, board int) error {
	card := players.Card{Username: handle, Name: handle}
	if player, err := c.Tx.PlayerByHandle(handle); err == nil && c.Entry(player.ID) != nil {
		card = players.CardOf(player)
	}
	return lineUpFault(c, &team.LineUpError{Breach: team.NotInTeam, Board: board, Player: handle}, map[string]players.Card{handle: card})
}

// lineUpFault names the player and the rule.
func lineUpFault(c *running.Change, err error, cards map[string]players.Card) error {
	breach, broken := errors.AsType[*team.LineUpError](err)
	if !broken {
		return err
	}
	player := cards[breach.Player]
	return fault.Invalid("players", string(breach.Breach),
		"Name", player.Name, "Other", cards[breach.Other].Name, "Board", breach.Board, "Max", c.Plan.Boards,
	).With("player", player.Username).With("board", breach.Board)
}
