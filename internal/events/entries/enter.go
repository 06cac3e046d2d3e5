package entries

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/pupils"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

// EnteringRate limits how often a player enters events, or changes their own entry.
var EnteringRate = limits.Rate{Name: "entry", Burst: 60, Every: 10 * time.Second}

// Enter enters the actor, or puts them on the waiting list. In a running arena
// or Swiss it also lets in a latecomer, or brings back someone who withdrew.
func (s *Service) Enter(ctx context.Context, actor auth.Actor, id, code string) (events.Entry, error) {
	if err := actor.Require(auth.ScopePlay); err != nil {
		return events.Entry{}, err
	}
	// Refusals count too, so that codes cannot be guessed.
	if err := s.Limits.Attempt(ctx, EnteringRate, actor.PlayerID); err != nil {
		return events.Entry{}, err
	}
	if r := s.DB.Read(ctx); r.RequireInvited(id, code) != nil {
		if err := r.RequireVisible(actor, id); err != nil {
			return events.Entry{}, err
		}
	}
	var view events.Entry
	err := s.Act(ctx, actor, id, func(c *running.Change) error {
		player, err := c.Tx.Player(actor.PlayerID)
		if err = cmp.Or(err, c.RefuseEntry(c.Entry(actor.PlayerID))); err != nil {
			return err
		}
		if err := cmp.Or(pupils.CheckOwnEntry(c.Tx.Reader, c.Row, actor), c.RefuseOutsider(c.Tx.Reader, player.ID)); err != nil {
			return err
		}
		if err := c.RefuseUnproven(c.Tx.Reader, player.ID, c.Tx.Now.Wall); err != nil {
			return err
		}
		entry := c.Entry(player.ID)
		if entry != nil && entry.State == storage.EntryDrawn {
			err = bringBack(c, c.EditEntry(entry), "")
		} else {
			err = enterSelf(c, player, code)
		}
		if err == nil {
			view = state.EntryView(c.Entry(player.ID), players.CardOf(player))
		}
		return err
	})
	return view, err
}

func enterSelf(c *running.Change, player *storage.Player, code string) error {
	organisers, err := c.Tx.Organisers(c.Row.ID)
	if err != nil {
		return err
	}
	earlier := c.Entry(player.ID)
	if c.NeedsCode(earlier, state.MayOrganise(c.Actor, organisers)) && !c.Row.InvitedBy(code) {
		refusal := fault.Forbidden("wrong_invitation")
		refusal.Field = "code"
		return refusal
	}
	ratings, err := c.Tx.Ratings(c.Rules.Variant.String(), player.ID)
	if err != nil {
		return err
	}
	if err := c.RefuseRating(ratings[player.ID]); err != nil && !state.Admitted(earlier) {
		return err
	}
	// Whoever enters once a timed check-in has opened is evidently there.
	present := c.CheckInOpensAt() != 0 && c.CheckInOpen(c.Tx.Now.Wall)
	records, err := c.Tx.People(player.ID)
	if err != nil {
		return err
	}
	entry := Enrolment{Player: player}.completed(c, records[player.ID]).entry(c, ratings[player.ID])
	if entry.CheckedIn = present; entry.Club == "" {
		if entry.Club, err = onlyClub(c, player.ID); err != nil {
			return err
		}
	}
	if err := addEntries(c, entry); err != nil || !c.Started() {
		return err
	}
	if c.Traits().Continuous {
		return nil // Joining at any time is how an arena works, and no news.
	}
	return c.Log(storage.DeskAct{Act: events.ActJoinedLate, PlayerID: player.ID})
}

// addEntries enters participants: on the waiting list if the event is full, and
// as latecomers if it has started.
func addEntries(c *running.Change, entries ...storage.Entry) error {
	lots := make(map[int]bool, len(c.Entries))
	for _, entry := range c.Entries {
		lots[entry.Lot] = true
	}
	taken := c.PlacesTaken()
	for _, entry := range entries {
		entry.TournamentID, entry.EnteredAt, entry.State = c.Row.ID, c.Tx.Now.Wall, storage.EntryEntered
		if taken++; taken > c.Capacity() {
			entry.State = storage.EntryWaiting
		}
		if earlier := c.Entry(entry.PlayerID); earlier != nil {
			// The lot stays, or leaving and coming back would draw it again.
			entry.Position, entry.Lot = earlier.Position, earlier.Lot
		} else {
			for entry.Position = len(c.Entries); entry.Lot == 0 || lots[entry.Lot]; {
				entry.Lot = 1 + rand.IntN(state.MaxLot)
			}
			lots[entry.Lot] = true
		}
		c.StoreEntry(&entry)
		if c.Started() {
			if err := admit(c, &entry); err != nil {
				return err
			}
		}
	}
	return nil
}

// FillPlaces gives free places to the waiting list.
func FillPlaces(c *running.Change) error {
	if c.Started() {
		return nil
	}
	waiting := c.EntriesIn(storage.EntryWaiting)
	var promoted []string
	for _, entry := range waiting[:min(len(waiting), max(0, c.Capacity()-c.PlacesTaken()))] {
		c.EditEntry(entry).State = storage.EntryEntered
		promoted = append(promoted, entry.PlayerID)
	}
	return c.Notify(storage.Notice{Code: "tournament_place"}, promoted...)
}
