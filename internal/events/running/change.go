package running

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// ActOnEach is Act, by the server, on each tournament that find gives for a player.
func (s *Runner) ActOnEach(
	ctx context.Context, playerID string, find func(storage.Reader, string) ([]string, error), act func(*Change) error,
) error {
	tournamentIDs, err := find(s.DB.Read(ctx), playerID)
	for _, id := range tournamentIDs {
		if err := unlessDeleted(s.Act(ctx, auth.Actor{}, id, act)); err != nil {
			return err
		}
	}
	return err
}

// AdvanceFallback is when a job advances the event, should the process that
// changed it die before doing so itself.
const AdvanceFallback = 2 * time.Second

// ErrUnchanged ends a change that finds nothing to do.
var ErrUnchanged = errors.New("nothing to change")

// Change is a tournament being altered under its row's lock. It has a state of
// its own, in which rows are copied before they are edited.
type Change struct {
	*state.State
	// Before is the state from which the change began.
	Before *state.State
	Runner *Runner
	Tx     *storage.Tx
	// actor is the zero value when the server acts by itself.
	Actor auth.Actor

	editedEntries  map[int]*storage.Entry
	editedPairings map[int]*storage.Pairing
	editedBoards   map[int]*storage.Pairing
	acts           []storage.DeskAct
}

// Write runs an act on a tournament and stores its next version.
func (s *Runner) Write(ctx context.Context, actor auth.Actor, id string, act func(*Change) error) error {
	if err := s.States.Warm(ctx, id); err != nil {
		return err
	}
	err := s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
		row, err := tx.LockTournament(id)
		if err != nil {
			return err
		}
		stored, err := s.States.Load(tx.Reader, row)
		if err != nil {
			return err
		}
		if err := tx.Expect(stored.Weight()); err != nil {
			return err
		}
		c := s.NewChange(tx, actor, stored)
		if err := act(c); err != nil {
			return err
		}
		return c.Save()
	})
	if errors.Is(err, ErrUnchanged) {
		return nil
	}
	return err
}

// Act is write for an act that may make matches due. It sees every result, and
// the event has advanced when it returns.
func (s *Runner) Act(ctx context.Context, actor auth.Actor, id string, act func(*Change) error) error {
	running := false
	err := s.Write(ctx, actor, id, func(c *Change) error {
		if c.Started() && !c.Row.Status.Over() {
			matches, err := c.Tx.OpenPairingMatches(id)
			if err != nil {
				return err
			}
			c.adopt(c.News(matches))
		}
		if err := act(c); err != nil {
			return err
		}
		if running = c.Row.Status == storage.Active || c.Row.Status == storage.Paused; !running {
			return nil
		}
		return s.Jobs.Schedule(c.Tx, AdvanceJob, id, c.Tx.Now.Wall.Add(AdvanceFallback))
	})
	if err == nil && running {
		// The act stands whatever happens here, and the job will try again.
		s.Report("advance", s.Advance(ctx, id))
	}
	return err
}

// Organise is act for the tournament's organisers.
func (s *Runner) Organise(ctx context.Context, actor auth.Actor, id string, act func(*Change) error) error {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return err
	}
	return s.Act(ctx, actor, id, func(c *Change) error {
		if err := state.RequireOrganiser(c.Tx.Reader, actor, id); err != nil {
			return err
		}
		return act(c)
	})
}

// NewChange begins a change in a transaction that has locked the tournament, or makes it.
func (s *Runner) NewChange(tx *storage.Tx, actor auth.Actor, stored *state.State) *Change {
	return &Change{
		State: stored.Editable(), Before: stored, Runner: s, Tx: tx, Actor: actor,
		editedEntries: map[int]*storage.Entry{}, editedPairings: map[int]*storage.Pairing{},
		editedBoards: map[int]*storage.Pairing{},
	}
}

// EditEntry returns the copy of an entry that will be stored.
func (c *Change) EditEntry(e *storage.Entry) *storage.Entry {
	return edit(c.Entries, c.editedEntries, e.Position)
}

// StoreEntry adds an entry at its position, or replaces the one that is there.
func (c *Change) StoreEntry(e *storage.Entry) {
	c.PutEntry(e)
	c.editedEntries[e.Position] = e
}

// EditPairing returns the copy of a pairing that will be stored.
func (c *Change) EditPairing(p *storage.Pairing) *storage.Pairing {
	if state.IsTeamBoard(p) {
		return edit(c.TeamBoards, c.editedBoards, p.Position)
	}
	return edit(c.Pairings, c.editedPairings, p.Position)
}

func edit[T any](rows []*T, edited map[int]*T, position int) *T {
	if edited[position] == nil {
		rows[position] = new(*rows[position])
		edited[position] = rows[position]
	}
	return edited[position]
}

// adopt takes in rows that were brought up to date outside the change.
func (c *Change) adopt(entries []*storage.Entry, pairings []*storage.Pairing) {
	for _, entry := range entries {
		*c.EditEntry(entry) = *entry
	}
	for _, p := range pairings {
		*c.EditPairing(p) = *p
	}
}

// EntryOf returns the entry of the participant with a handle, ready to be edited.
func (c *Change) EntryOf(handle string) (*storage.Entry, error) {
	player, err := c.Tx.PlayerByHandle(handle)
	if err != nil {
		return nil, err
	}
	entry := c.Entry(player.ID)
	if entry == nil || entry.State == storage.EntryLeft {
		return nil, fault.NotFound("entry")
	}
	return c.EditEntry(entry), nil
}

// Save stores the change as the tournament's next version.
func (c *Change) Save() error {
	if err := c.settleEncounters(); err != nil {
		return err
	}
	c.Row.Version++
	c.Row.Entrants = c.PlacesTaken()
	c.Row.Index()
	for _, entry := range c.editedEntries {
		entry.Version = c.Row.Version
	}
	for _, p := range c.editedPairings {
		p.Version = c.Row.Version
	}
	for _, p := range c.editedBoards {
		p.Version = c.Row.Version
	}
	c.Runner.Hub.ChangedBy(c.Tx, core.TournamentTopic, c.Row.ID)
	// In order of position, a voided pairing frees its slot before its successor takes it.
	if err := upsert(c.Tx, c.editedPairings); err != nil {
		return err
	}
	if err := upsert(c.Tx, c.editedBoards); err != nil {
		return err
	}
	if err := upsert(c.Tx, c.editedEntries); err != nil {
		return err
	}
	if err := c.saveLog(); err != nil {
		return err
	}
	if err := c.dropAnsweredCalls(); err != nil {
		return err
	}
	if err := c.Tx.Update(c.Row); err != nil {
		return err
	}
	return c.Runner.Saved.Run(c.Tx, c)
}

func upsert[T any](tx *storage.Tx, edited map[int]*T) error {
	if len(edited) == 0 {
		return nil
	}
	rows := make([]*T, 0, len(edited))
	for _, position := range slices.Sorted(maps.Keys(edited)) {
		rows = append(rows, edited[position])
	}
	return tx.Upsert(rows)
}

// ScheduleAt runs a job of the tournament at each of some times that is still to come.
func (c *Change) ScheduleAt(kind string, times ...instant.Wall) error {
	done := map[instant.Wall]bool{}
	for _, at := range times {
		if at > c.Tx.Now.Wall && !done[at] {
			done[at] = true
			if err := c.Runner.Jobs.Schedule(c.Tx, kind, c.Row.ID, at); err != nil {
				return err
			}
		}
	}
	return nil
}

// EntriesOf finds the entries of distinct entrants, in the order of their handles.
func (c *Change) EntriesOf(field string, handles []string) ([]*storage.Entry, error) {
	if err := cmp.Or(fault.CheckRange(field, len(handles), 0, state.MaxEntries), c.Tx.Expect(len(handles))); err != nil {
		return nil, err
	}
	cards, err := state.EntrantCards(c.Tx.Reader, c.Row.ID)
	if err != nil {
		return nil, err
	}
	byHandle := make(map[string]*storage.Entry, len(cards))
	for playerID, card := range cards {
		if entry := c.Entry(playerID); entry.State != storage.EntryLeft && entry.State != storage.EntryMember {
			byHandle[strings.ToLower(card.Username)] = entry
		}
	}
	entries, seen := make([]*storage.Entry, len(handles)), map[*storage.Entry]bool{}
	for i, handle := range handles {
		if entries[i] = byHandle[strings.ToLower(handle)]; entries[i] == nil {
			return nil, fault.Invalid(field, "unknown_entrant", "Player", handle)
		}
		if seen[entries[i]] {
			return nil, fault.Invalid(field, "entrant_named_twice", "Player", handle)
		}
		seen[entries[i]] = true
	}
	return entries, nil
}

// OpeningPlies are played by the server where openings are drawn.
const OpeningPlies = 3

// EventWithPlay is event with its matches marked as begun or not.
func (c *Change) EventWithPlay() (tournament.Event, error) {
	event := c.Event()
	if c.Traits().Continuous {
		return event, nil
	}
	matchIDs, err := c.Tx.BegunMatches(c.Row.ID, OpeningPlies)
	begun := c.BegunSlots(matchIDs)
	for i, p := range event.Pairings {
		event.Pairings[i].Begun = begun[p.Slot]
	}
	return event, err
}
