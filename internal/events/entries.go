package events

import (
	"cmp"
	"context"
	"crypto/subtle"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

const (
	// maxEntries bounds a tournament's entries, those who wait or have left included.
	maxEntries = 20_000
	maxLot     = 99_999
)

var entering = limits.Rate{Name: "entry", Burst: 60, Every: 10 * time.Second}

// takesPart reports whether an entrant is in the event, or hopes to be.
func takesPart(e *storage.Entry) bool {
	return e.State == storage.EntryEntered || e.State == storage.EntryWaiting ||
		e.State == storage.EntryDrawn && e.Departure == ""
}

// refuseEntry says why a player with the given entry, or nil, cannot enter by themselves.
func (s *state) refuseEntry(entry *storage.Entry) error {
	joinsLate := s.isArena() || s.row.Format == tournament.Swiss
	returning := entry != nil && entry.State == storage.EntryDrawn
	switch {
	case s.row.Status.Over():
		return s.requireUnfinished()
	case entry != nil && entry.Disqualified:
		return fault.Forbidden("disqualified")
	case entry != nil && takesPart(entry) && (returning || !s.started()):
		return fault.Conflict("already_entered")
	case s.started() && (!joinsLate || s.row.Closed):
		return fault.Conflict("entries_closed")
	case !returning && s.full() && (s.started() || !s.plan.WaitingList), len(s.entries) >= maxEntries:
		return fault.Conflict("tournament_full")
	case s.started() && !returning:
		if _, err := s.event().Admit(tournament.Entrant{}); err != nil {
			return fault.Conflict("no_place_for_latecomer")
		}
	}
	return nil
}

// admitted reports whether an entry, which may be nil, was accepted and not taken
// back. Its holder has met the conditions of entry, even if the draw left them out.
func admitted(entry *storage.Entry) bool { return entry != nil && entry.State != storage.EntryLeft }

// needsCode spares the organisers, who hand out the code.
func (s *state) needsCode(entry *storage.Entry, organiser bool) bool {
	return s.plan.ByInvitation && !organiser && !admitted(entry)
}

func (s *state) refuseRating(stored *storage.Rating) error {
	rating, most := players.StrengthOf(stored).Rating, cmp.Or(s.plan.MaxRating, MaxRating)
	if rating < s.plan.MinRating || rating > most {
		return fault.Forbidden("rating_outside_limits", "Rating", rating, "Min", s.plan.MinRating, "Max", most)
	}
	return nil
}

func (s *state) full() bool { return s.placesTaken() >= s.capacity() }

// Enter enters the actor, or puts them on the waiting list. In a running arena
// or Swiss it also lets in a latecomer, or brings back someone who withdrew.
func (s *Service) Enter(ctx context.Context, actor auth.Actor, id, code string) (Entry, error) {
	if err := actor.Require(auth.ScopePlay); err != nil {
		return Entry{}, err
	}
	// Refusals count too, so that codes cannot be guessed.
	if err := s.Limits.Attempt(ctx, entering, actor.PlayerID); err != nil {
		return Entry{}, err
	}
	var view Entry
	err := s.act(ctx, actor, id, func(c *change) error {
		player, err := c.tx.Player(actor.PlayerID)
		if err = cmp.Or(err, c.refuseEntry(c.entry(actor.PlayerID))); err != nil {
			return err
		}
		entry := c.entry(player.ID)
		if entry != nil && entry.State == storage.EntryDrawn {
			err = c.bringBack(c.editEntry(entry), "")
		} else {
			err = c.enterSelf(player, code)
		}
		if err == nil {
			view = entryView(c.entry(player.ID), players.CardOf(player))
		}
		return err
	})
	return view, err
}

func (c *change) enterSelf(player *storage.Player, code string) error {
	organisers, err := c.tx.Organisers(c.row.ID)
	if err != nil {
		return err
	}
	earlier, code := c.entry(player.ID), strings.ToLower(strings.TrimSpace(code))
	if c.needsCode(earlier, mayOrganise(c.actor, organisers)) && subtle.ConstantTimeCompare([]byte(code), []byte(c.row.InvitationCode)) != 1 {
		refusal := fault.Forbidden("wrong_invitation")
		refusal.Field = "code"
		return refusal
	}
	ratings, err := c.tx.Ratings(c.rules.Variant.String(), player.ID)
	if err != nil {
		return err
	}
	if err := c.refuseRating(ratings[player.ID]); err != nil && !admitted(earlier) {
		return err
	}
	// Whoever enters once a timed check-in has opened is evidently there.
	present := c.checkInOpensAt() != 0 && c.checkInOpen(c.tx.Now.Wall)
	entry := storage.Entry{PlayerID: player.ID, Rating: c.seedingRating(player, ratings[player.ID]), CheckedIn: present}
	if err := c.addEntries(entry); err != nil || !c.started() {
		return err
	}
	if c.isArena() {
		return nil // Joining at any time is how an arena works, and no news.
	}
	return c.log(storage.DeskAct{Act: actJoinedLate, PlayerID: player.ID})
}

// addEntries enters participants: on the waiting list if the event is full, and
// as latecomers if it has started.
func (c *change) addEntries(entries ...storage.Entry) error {
	lots := make(map[int]bool, len(c.entries))
	for _, entry := range c.entries {
		lots[entry.Lot] = true
	}
	taken := c.placesTaken()
	for _, entry := range entries {
		entry.TournamentID, entry.EnteredAt, entry.State = c.row.ID, c.tx.Now.Wall, storage.EntryEntered
		if taken++; taken > c.capacity() {
			entry.State = storage.EntryWaiting
		}
		if earlier := c.entry(entry.PlayerID); earlier != nil {
			// The lot stays, or leaving and coming back would draw it again.
			entry.Position, entry.Lot = earlier.Position, earlier.Lot
		} else {
			for entry.Position = len(c.entries); entry.Lot == 0 || lots[entry.Lot]; {
				entry.Lot = 1 + rand.IntN(maxLot)
			}
			lots[entry.Lot], c.entryAt[entry.PlayerID] = true, entry.Position
			c.entries = append(c.entries, &entry)
		}
		c.entries[entry.Position], c.editedEntries[entry.Position] = &entry, &entry
		if c.started() {
			if err := c.admit(&entry); err != nil {
				return err
			}
		}
	}
	return nil
}

// fillPlaces gives free places to the waiting list.
func (c *change) fillPlaces() error {
	if c.started() {
		return nil
	}
	waiting := c.entriesIn(storage.EntryWaiting)
	var promoted []string
	for _, entry := range waiting[:min(len(waiting), max(0, c.capacity()-c.placesTaken()))] {
		c.editEntry(entry).State = storage.EntryEntered
		promoted = append(promoted, entry.PlayerID)
	}
	return c.notify(storage.Notice{Code: "tournament_place"}, promoted...)
}
