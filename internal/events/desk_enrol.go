package events

import (
	"cmp"
	"context"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

const maxComputers = 16

// NewEntrant is someone whom an organiser enters: an account by its handle, a
// computer by its level or, over the board, anyone by name.
type NewEntrant struct {
	Username string         `json:"username,omitempty" doc:"The handle of an account."`
	Level    int            `json:"level,omitempty" doc:"Instead, the level of a computer: 1 to 8. A level can be entered more than once."`
	Name     string         `json:"name,omitempty" doc:"Instead, for someone without an account."`
	Club     string         `json:"club,omitempty"`
	Rating   int            `json:"rating,omitempty" doc:"An outside rating, for seeding."`
	Reason   string         `json:"reason,omitempty"`
	Tolerate []EntryWarning `json:"tolerate,omitempty" enum:"same_name,name_unused,username_unused" maxItems:"3" doc:"If given, any other warning is a refusal."`
}

// AddedEntrant is a new entry, with whatever about it may be a slip.
type AddedEntrant struct {
	Entry
	Warnings []EntryWarning `json:"warnings,omitempty" enum:"same_name,name_unused,username_unused"`
}

// AddEntrant enters someone, whatever the rating limits and the invitation
// code. After the draw they are a latecomer.
func (s *Service) AddEntrant(ctx context.Context, actor auth.Actor, id string, entrant NewEntrant) (AddedEntrant, error) {
	entrant.Name, entrant.Club = strings.TrimSpace(entrant.Name), strings.TrimSpace(entrant.Club)
	entrant.Username = strings.TrimSpace(entrant.Username)
	var view AddedEntrant
	err := s.organise(ctx, actor, id, func(c *change) error {
		err := cmp.Or(c.requireUnfinished(),
			fault.CheckLine("club", entrant.Club, 0, roster.MaxText), fault.CheckRange("rating", entrant.Rating, 0, MaxRating))
		if err != nil {
			return err
		}
		player, err := c.participant(entrant)
		if err != nil {
			return err
		}
		if c.noRoom() {
			return fault.Conflict("tournament_full")
		}
		if view.Warnings, err = c.warnings(entrant); err != nil {
			return err
		}
		if err := c.enrol([]enrolment{{player, entrant.Club, entrant.Rating}}); err != nil {
			return err
		}
		view.Entry = entryView(c.entry(player.ID), players.CardOf(player))
		return c.log(storage.DeskAct{Act: actEntrantAdded, PlayerID: player.ID, Text: entrant.Reason})
	})
	return view, err
}

func (s *state) noRoom() bool { return s.full() || len(s.entries) >= maxEntries }

// participant finds the account or computer that an organiser names, or makes a guest.
func (c *change) participant(entrant NewEntrant) (*storage.Player, error) {
	if entrant.Level != 0 {
		return c.nextComputer(entrant.Level)
	}
	if entrant.Username == "" {
		if !c.plan.OverTheBoard {
			return nil, fault.Invalid("username", "account_needed")
		}
		if err := fault.CheckLine("name", entrant.Name, 1, roster.MaxText); err != nil {
			return nil, err
		}
		guest := players.NewGuest(entrant.Name, c.tx.Now.Wall)
		return guest, c.tx.AddPlayers(guest)
	}
	player, err := c.tx.PlayerByHandle(entrant.Username)
	if err != nil {
		return nil, err
	}
	if code := c.refuseParticipant(player); code != "" {
		return nil, fault.Conflict(code)
	}
	blocked, err := c.tx.EitherBlocks(c.actor.PlayerID, player.ID)
	if blocked {
		return nil, fault.Conflict("cannot_be_entered")
	}
	return player, err
}

// nextComputer returns the first copy of a level that is not in the event.
func (c *change) nextComputer(level int) (*storage.Player, error) {
	if c.plan.OverTheBoard {
		return nil, fault.Conflict("computer_is_online")
	}
	for number := 1; ; number++ {
		player, err := computer.Participant(c.tx, level, number)
		if err != nil || c.refuseParticipant(player) == "" {
			return player, err
		}
	}
}

func isComputer(playerID string) bool { return strings.HasPrefix(playerID, storage.ComputerPrefix) }

// refuseComputers keeps one event from filling the pool that plays every computer.
func (c *change) refuseComputers(enrolments []enrolment) error {
	computers := 0
	for _, entry := range c.entries {
		if takesPart(entry) && isComputer(entry.PlayerID) {
			computers++
		}
	}
	for _, e := range enrolments {
		if e.player.Kind == storage.Computer {
			if err := c.service.Limits.Quota("computer_entrants", computers, maxComputers); err != nil {
				return err
			}
			computers++
		}
	}
	return nil
}

// refuseParticipant returns the code of why an organiser cannot enter someone, or "".
func (s *state) refuseParticipant(player *storage.Player) string {
	entry := s.entry(player.ID)
	switch {
	case entry != nil && (entry.State == storage.EntryEntered || entry.State == storage.EntryDrawn):
		return "entered_already"
	case player.Kind == storage.Guest && entry != nil:
		return "" // This event's own guest, who missed the check-in.
	case player.Suspended || player.Kind != storage.Account && player.Kind != storage.Computer:
		return "cannot_be_entered"
	case player.Kind == storage.Computer && s.plan.OverTheBoard:
		return "computer_is_online"
	}
	return ""
}

type enrolment struct {
	player *storage.Player
	club   string
	rating int
}

// enrol enters stored participants on an organiser's word, and tells them.
func (c *change) enrol(enrolments []enrolment) error {
	playerIDs := make([]string, len(enrolments))
	for i, e := range enrolments {
		playerIDs[i] = e.player.ID
	}
	ratings, err := c.tx.Ratings(c.rules.Variant.String(), playerIDs...)
	if err = cmp.Or(err, c.refuseComputers(enrolments)); err != nil {
		return err
	}
	entries := make([]storage.Entry, len(enrolments))
	for i, e := range enrolments {
		// Someone who waited or missed the check-in keeps what was said of them.
		if earlier := c.entry(e.player.ID); earlier != nil && earlier.State != storage.EntryLeft {
			if e.club = cmp.Or(e.club, earlier.Club); earlier.RatingGiven {
				e.rating = cmp.Or(e.rating, earlier.Rating)
			}
		}
		entries[i] = storage.Entry{
			PlayerID: e.player.ID, Club: e.club, CheckedIn: e.player.Kind == storage.Computer,
			Rating: cmp.Or(e.rating, c.seedingRating(e.player, ratings[e.player.ID])), RatingGiven: e.rating != 0,
		}
	}
	if err := c.addEntries(entries...); err != nil {
		return err
	}
	return c.notify(storage.Notice{Code: "tournament_entered"}, playerIDs...)
}
