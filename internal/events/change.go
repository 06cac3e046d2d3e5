package events

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// advanceFallback is when a job advances the event, should the process that
// changed it die before doing so itself.
const advanceFallback = 2 * time.Second

// errUnchanged ends a change that finds nothing to do.
var errUnchanged = errors.New("nothing to change")

// change is a tournament being altered under its row's lock. It has a state of
// its own, in which rows are copied before they are edited.
type change struct {
	*state
	service *Service
	tx      *storage.Tx
	// actor is the zero value when the server acts by itself.
	actor auth.Actor

	editedEntries  map[int]*storage.Entry
	editedPairings map[int]*storage.Pairing
	acts           []storage.DeskAct
}

// write runs an act on a tournament and stores its next version.
func (s *Service) write(ctx context.Context, actor auth.Actor, id string, act func(*change) error) error {
	// A first load can be long, and must not hold up SQLite's one writer.
	if known := s.cache.get(id); known == nil || known.era != s.DB.Era() {
		err := s.DB.Snapshot(ctx, func(r storage.Reader) error { _, _, err := s.read(r, id); return err })
		if err != nil {
			return err
		}
	}
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		row, err := tx.LockTournament(id)
		if err != nil {
			return err
		}
		stored, err := s.cache.load(tx.Reader, row)
		if err != nil {
			return err
		}
		c := s.newChange(tx, actor, stored)
		if err := act(c); err != nil {
			return err
		}
		return c.save()
	})
	if errors.Is(err, errUnchanged) {
		return nil
	}
	return err
}

// act is write for an act that may make matches due. It sees every result, and
// the event has advanced when it returns.
func (s *Service) act(ctx context.Context, actor auth.Actor, id string, act func(*change) error) error {
	running := false
	err := s.write(ctx, actor, id, func(c *change) error {
		if c.started() && !c.row.Status.Over() {
			matches, err := c.tx.OpenPairingMatches(id)
			if err != nil {
				return err
			}
			c.adopt(c.news(matches))
		}
		if err := act(c); err != nil {
			return err
		}
		if running = c.row.Status == storage.Active || c.row.Status == storage.Paused; !running {
			return nil
		}
		return s.Jobs.Schedule(c.tx, advanceJob, id, c.tx.Now.Wall.Add(advanceFallback))
	})
	if err == nil && running {
		// The act stands whatever happens here, and the job will try again.
		s.Report("advance", s.advance(ctx, id))
	}
	return err
}

// organise is act for the tournament's organisers.
func (s *Service) organise(ctx context.Context, actor auth.Actor, id string, act func(*change) error) error {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return err
	}
	return s.act(ctx, actor, id, func(c *change) error {
		if err := requireOrganiser(c.tx.Reader, actor, id); err != nil {
			return err
		}
		return act(c)
	})
}

func requireOrganiser(r storage.Reader, actor auth.Actor, id string) error {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return err
	}
	organisers, err := r.Organisers(id)
	if err != nil || mayOrganise(actor, organisers) {
		return err
	}
	_, err = r.Tournament(id)
	return cmp.Or(err, error(fault.Forbidden("not_organiser")))
}

func (s *Service) newChange(tx *storage.Tx, actor auth.Actor, stored *state) *change {
	own := &state{
		terms: stored.terms, row: new(*stored.row), era: stored.era,
		entries: slices.Clone(stored.entries), pairings: slices.Clone(stored.pairings), entryAt: map[string]int{},
	}
	maps.Copy(own.entryAt, stored.entryAt)
	own.row.Rounds = slices.Clone(own.row.Rounds)
	own.event, own.standings, own.slots, own.matches = own.buildEvent, own.rank, own.indexSlots, own.indexMatches
	return &change{
		state: own, service: s, tx: tx, actor: actor,
		editedEntries: map[int]*storage.Entry{}, editedPairings: map[int]*storage.Pairing{},
	}
}

// editEntry returns the copy of an entry that will be stored.
func (c *change) editEntry(e *storage.Entry) *storage.Entry {
	return edit(c.entries, c.editedEntries, e.Position)
}

// editPairing returns the copy of a pairing that will be stored.
func (c *change) editPairing(p *storage.Pairing) *storage.Pairing {
	return edit(c.pairings, c.editedPairings, p.Position)
}

func edit[T any](rows []*T, edited map[int]*T, position int) *T {
	if edited[position] == nil {
		rows[position] = new(*rows[position])
		edited[position] = rows[position]
	}
	return edited[position]
}

// adopt takes in rows that were brought up to date outside the change.
func (c *change) adopt(entries []*storage.Entry, pairings []*storage.Pairing) {
	for _, entry := range entries {
		*c.editEntry(entry) = *entry
	}
	for _, p := range pairings {
		*c.editPairing(p) = *p
	}
}

// entryOf returns the entry of the participant with a handle, ready to be edited.
func (c *change) entryOf(handle string) (*storage.Entry, error) {
	player, err := c.tx.PlayerByHandle(handle)
	if err != nil {
		return nil, err
	}
	entry := c.entry(player.ID)
	if entry == nil || entry.State == storage.EntryLeft {
		return nil, fault.NotFound("entry")
	}
	return c.editEntry(entry), nil
}

// log adds a line to the public log, in the name of the change's actor.
func (c *change) log(act storage.DeskAct) error {
	act.Text = strings.TrimSpace(act.Text)
	if act.Act != actAnnounced {
		if err := fault.CheckLine("reason", act.Text, 0, MaxReason); err != nil {
			return err
		}
	}
	act.TournamentID, act.AuthorID, act.CreatedAt = c.row.ID, c.actor.PlayerID, c.tx.Now.Wall
	c.acts = append(c.acts, act)
	return nil
}

func (c *change) save() error {
	c.row.Version++
	c.row.Entrants = c.placesTaken()
	for _, entry := range c.editedEntries {
		entry.Version = c.row.Version
	}
	for _, p := range c.editedPairings {
		p.Version = c.row.Version
	}
	c.service.Hub.ChangedBy(c.tx, core.TournamentTopic, c.row.ID)
	// In order of position, a voided pairing frees its slot before its successor takes it.
	if err := upsert(c.tx, c.editedPairings); err != nil {
		return err
	}
	if err := upsert(c.tx, c.editedEntries); err != nil {
		return err
	}
	if err := c.saveLog(); err != nil {
		return err
	}
	return c.tx.Update(c.row)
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

func (s *state) placesTaken() int {
	taken := 0
	for _, entry := range s.entries {
		if entry.State == storage.EntryEntered || entry.State == storage.EntryDrawn {
			taken++
		}
	}
	return taken
}

// require refuses an act unless the tournament has one of the given statuses.
func (s *state) require(statuses ...storage.Status) error {
	if slices.Contains(statuses, s.row.Status) {
		return nil
	}
	codes := map[storage.Status]string{
		storage.Pending: "tournament_not_started", storage.Active: "tournament_started", storage.Paused: "tournament_paused",
	}
	return fault.Conflict(cmp.Or(codes[s.row.Status], "tournament_over"))
}

func (s *state) requireRunning() error { return s.require(storage.Active, storage.Paused) }

func (s *state) requireUnfinished() error {
	return s.require(storage.Pending, storage.Active, storage.Paused)
}
