package swissdesk

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// HandPairing is a board that an organiser makes.
type HandPairing struct {
	First   string `json:"first" maxLength:"100" doc:"The handle of who moves first in game 1."`
	Second  string `json:"second,omitempty" maxLength:"100" doc:"Without one, first has the allocated bye."`
	SitsOut bool   `json:"sits_out,omitempty" doc:"Instead, first misses the round. That scores only as a bye they had asked for."`
}

// PairByHand edits the draft of a Swiss, or makes one at a dead end. The boards
// replace those of the draft on which their entrants sat. Release publishes it.
func (s *Service) PairByHand(
	ctx context.Context, actor auth.Actor, id string, boards []HandPairing, reason string, guards ...state.Guard,
) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		pairings, err := handPairings(c, boards)
		if err = cmp.Or(err, c.Pass(guards)); err != nil {
			return err
		}
		if len(c.Row.Draft) == 0 && events.Attention(c.Row.Attention) != events.DeadEnd {
			return fault.Conflict(string(tournament.NoRoundDue))
		}
		round, err := c.Event().CheckRound(replaceBoards(c.Row.Draft, pairings))
		if err != nil {
			return boardFault(c, err)
		}
		c.Row.Draft, c.Row.DraftEdited, c.Row.Attention = round, true, string(events.NeedsRelease)
		return c.Log(events.LogLine(events.ActPairedByHand, "", reason, "round", strconv.Itoa(round[0].Round)))
	})
}

// replaceBoards puts new boards in the places of those whose entrants they take.
func replaceBoards(draft, boards []tournament.Pairing) (round []tournament.Pairing) {
	moved := map[string]bool{}
	for _, p := range boards {
		moved[p.First], moved[p.Second] = true, true
	}
	delete(moved, "")
	for _, p := range draft {
		switch {
		case !moved[p.First] && !moved[p.Second]:
			round = append(round, p)
		case len(boards) > 0:
			round, boards = append(round, boards[0]), boards[1:]
		}
	}
	return append(round, boards...)
}

// DiscardEdits returns to the draft that the rules give. If there is none, the
// event is at its dead end again.
func (s *Service) DiscardEdits(ctx context.Context, actor auth.Actor, id string, guards ...state.Guard) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if err := cmp.Or(requireTrait(c.Row.Format.PairsByHand()), c.RequireRunning()); err != nil {
			return err
		}
		if !c.Row.DraftEdited {
			return running.ErrUnchanged
		}
		if err := c.Pass(guards); err != nil {
			return err
		}
		c.Row.Draft, c.Row.DraftEdited, c.Row.Attention = nil, false, ""
		return c.Log(storage.DeskAct{Act: events.ActEditsDropped})
	})
}

// handPairings turns handles into entrants, in a running Swiss.
func handPairings(c *running.Change, boards []HandPairing) ([]tournament.Pairing, error) {
	err := cmp.Or(requireTrait(c.Row.Format.PairsByHand()), c.RequireRunning(), fault.CheckRange("boards", len(boards), 1, c.Row.Format.MaxField()))
	if err != nil {
		return nil, err
	}
	var handles []string
	for _, board := range boards {
		if handles = append(handles, board.First); board.Second != "" {
			handles = append(handles, board.Second)
		}
		if board.SitsOut && board.Second != "" {
			return nil, fault.Invalid("boards", "sits_out_with_opponent")
		}
	}
	entries, err := c.EntriesOf("boards", handles)
	if err != nil {
		return nil, err
	}
	pairings := make([]tournament.Pairing, len(boards))
	for i, board := range boards {
		pairings[i], entries = tournament.Pairing{First: entries[0].PlayerID, Requested: board.SitsOut}, entries[1:]
		if board.Second != "" {
			pairings[i].Second, entries = entries[0].PlayerID, entries[1:]
		}
	}
	return pairings, nil
}

// boardFault names the entrants whom a refusal concerns.
func boardFault(c *running.Change, err error) error {
	bad, ok := errors.AsType[*tournament.BoardError](err)
	if !ok {
		return err
	}
	cards, err := players.Cards(c.Tx.Reader, bad.Entrants...)
	if err != nil {
		return err
	}
	var names [2]string
	handles := []string{}
	for i, id := range bad.Entrants {
		names[i], handles = cards[id].Name, append(handles, cards[id].Username)
	}
	refusal := fault.Invalid("boards", string(bad.Problem), "First", names[0], "Second", names[1])
	if bad.Problem == tournament.NoRoundDue || bad.Problem == tournament.BoardBegun {
		refusal.Kind, refusal.Field = fault.KindConflict, ""
	}
	return refusal.With("players", handles)
}
