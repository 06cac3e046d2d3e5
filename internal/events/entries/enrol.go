package entries

import (
	"cmp"
	"context"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/pupils"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

const maxComputers = 16

// Named is whom an organiser means: an account or a known person by handle,
// a computer by its level or, over the board, anyone by name.
type Named struct {
	Username  string `json:"username,omitempty" doc:"The handle of an account, of a member of the event's club, or of a person whom you keep."`
	Level     int    `json:"level,omitempty" doc:"Instead, the level of a computer: 1 to 8. A level can be entered more than once."`
	Name      string `json:"name,omitempty" doc:"Instead, over the board, for someone without an account."`
	FirstName string `json:"first_name,omitempty" doc:"The part of the name that is the first name, if that is not its first word."`
	Category  string `json:"category,omitempty"`
	Card      string `json:"card,omitempty" doc:"With a name. If a known person has this card and name, that person is entered. Never public."`
	BirthYear int    `json:"birth_year,omitempty" doc:"With a name. Never public."`
	Rating    int    `json:"rating,omitempty" doc:"An outside rating, for seeding."`
}

// NewEntrant is someone whom an organiser enters.
type NewEntrant struct {
	Named
	Club     string         `json:"club,omitempty"`
	Reason   string         `json:"reason,omitempty"`
	Tolerate []EntryWarning `json:"tolerate,omitempty" enum:"same_name,name_unused,username_unused" maxItems:"3" doc:"If given, any other warning is a refusal."`
}

// AddedEntrant is a new entry, with whatever about it may be a slip.
type AddedEntrant struct {
	events.Entry
	Warnings []EntryWarning `json:"warnings,omitempty" enum:"same_name,name_unused,username_unused"`
}

// AddEntrant enters someone, whatever the rating limits and the invitation
// code. After the draw they are a latecomer.
func (s *Service) AddEntrant(ctx context.Context, actor auth.Actor, id string, entrant NewEntrant) (view AddedEntrant, err error) {
	err = s.Organise(ctx, actor, id, func(c *running.Change) (err error) {
		view, err = Add(c, entrant)
		return err
	})
	return view, err
}

// Add is AddEntrant as part of an organiser's change.
func Add(c *running.Change, entrant NewEntrant) (view AddedEntrant, err error) {
	if err = cmp.Or(c.RequireUnfinished(), c.RefuseTeams(), entrant.tidy()); err != nil {
		return view, err
	}
	player, err := participant(c, entrant)
	if err != nil {
		return view, err
	}
	if c.NoRoom() {
		return view, fault.Conflict("tournament_full")
	}
	if view.Warnings, err = warnings(c, entrant, player.ID); err != nil {
		return view, err
	}
	if err := Enrol(c, []Enrolment{{Player: player, Club: entrant.Club, Category: entrant.Category, Rating: entrant.Rating}}); err != nil {
		return view, err
	}
	view.Entry = state.EntryView(c.Entry(player.ID), players.CardOf(player))
	return view, c.Log(storage.DeskAct{Act: events.ActEntrantAdded, PlayerID: player.ID, Text: entrant.Reason})
}

// tidy trims what was typed, and checks it.
func (e *NewEntrant) tidy() error {
	e.Name, e.Club = strings.TrimSpace(e.Name), strings.TrimSpace(e.Club)
	e.Username, e.Category = strings.TrimSpace(e.Username), strings.TrimSpace(e.Category)
	return cmp.Or(fault.CheckLine("category", e.Category, 0, persons.MaxCategory),
		fault.CheckLine("club", e.Club, 0, roster.MaxText), fault.CheckRange("rating", e.Rating, 0, events.MaxRating))
}

// participant finds whom an organiser names, or makes a guest.
func participant(c *running.Change, entrant NewEntrant) (*storage.Player, error) {
	if entrant.Level != 0 {
		return nextComputer(c, entrant.Level)
	}
	if entrant.Username == "" {
		return describedPerson(c, entrant)
	}
	player, err := c.Tx.PlayerByHandle(entrant.Username)
	if err != nil {
		return nil, err
	}
	return player, refuseStored(c, player)
}

// nextComputer returns the first copy of a level that is not in the event.
func nextComputer(c *running.Change, level int) (*storage.Player, error) {
	if c.Plan.OverTheBoard {
		return nil, fault.Conflict("computer_is_online")
	}
	if c.Plan.Required().PeopleOnly {
		return nil, fault.Conflict("people_only")
	}
	for number := 1; ; number++ {
		player, err := computer.Participant(c.Tx, level, number)
		if err != nil || RefuseParticipant(c.State, player) == "" {
			return player, err
		}
	}
}

// refuseComputers keeps one event from filling the pool that plays every computer.
func refuseComputers(c *running.Change, enrolments []Enrolment) error {
	computers := 0
	for _, entry := range c.Entries {
		if (state.TakesPart(entry) || state.InTeam(entry)) && state.IsComputer(entry.PlayerID) {
			computers++
		}
	}
	for _, e := range enrolments {
		if e.Player.Kind == storage.Computer {
			if err := c.Runner.Limits.Quota("computer_entrants", computers, maxComputers); err != nil {
				return err
			}
			computers++
		}
	}
	return nil
}

// RefuseParticipant returns the code of why an organiser cannot enter someone, or "".
func RefuseParticipant(s *state.State, player *storage.Player) string {
	entry := s.Entry(player.ID)
	switch {
	case entry != nil && (entry.State == storage.EntryEntered || entry.State == storage.EntryDrawn || entry.State == storage.EntryMember):
		return "entered_already"
	case player.Kind == storage.Guest && entry != nil:
		return "" // This event's own guest, who missed the check-in.
	case player.Suspended || player.Kind != storage.Account && player.Kind != storage.Computer:
		return "cannot_be_entered"
	case player.Kind == storage.Computer && s.Plan.OverTheBoard:
		return "computer_is_online"
	case s.Plan.Required().Bars(players.CardOf(player)):
		return "people_only"
	}
	return ""
}

// Enrolment is a stored participant to enter, with what the organiser says of them.
// What is left out comes from their record.
type Enrolment struct {
	Player         *storage.Player
	Club, Category string
	Rating         int
}

// Enrol enters stored participants on an organiser's word, and tells them.
func Enrol(c *running.Change, enrolments []Enrolment) error {
	if err := c.RefuseTeams(); err != nil {
		return err
	}
	return enrol(c, enrolments, addEntries)
}

// enrol leaves it to store to give the entries their places.
func enrol(c *running.Change, enrolments []Enrolment, store func(*running.Change, ...storage.Entry) error) error {
	if err := holdGuests(c, enrolments); err != nil {
		return err
	}
	playerIDs, entrants := make([]string, len(enrolments)), make([]*storage.Player, len(enrolments))
	for i, e := range enrolments {
		playerIDs[i], entrants[i] = e.Player.ID, e.Player
	}
	if err := pupils.CheckEntrants(c.Tx.Reader, c.Row, entrants...); err != nil {
		return err
	}
	ratings, err := c.Tx.Ratings(c.Rules.Variant.String(), playerIDs...)
	if err != nil {
		return err
	}
	records, err := c.Tx.People(playerIDs...)
	if err = cmp.Or(err, refuseComputers(c, enrolments)); err != nil {
		return err
	}
	entries := make([]storage.Entry, len(enrolments))
	for i, e := range enrolments {
		entries[i] = e.completed(c, records[e.Player.ID]).entry(c, ratings[e.Player.ID])
	}
	if err := store(c, entries...); err != nil {
		return err
	}
	return c.Notify(storage.Notice{Code: "tournament_entered"}, playerIDs...)
}

func (e Enrolment) entry(c *running.Change, online *storage.Rating) storage.Entry {
	return storage.Entry{
		PlayerID: e.Player.ID, Club: e.Club, Category: e.Category, CheckedIn: e.Player.Kind == storage.Computer,
		Rating: cmp.Or(e.Rating, c.SeedingRating(e.Player, online)), RatingGiven: e.Rating != 0,
	}
}
