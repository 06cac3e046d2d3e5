package rosters

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// RosterFile is a roster, with the organiser's corrections to how it is read.
type RosterFile struct {
	Data    []byte
	Choices roster.Choices
	// Language is that of the warnings.
	Language i18n.Language
}

// RosterPreview is what importing a roster would do.
type RosterPreview struct {
	Rows []RosterRow `json:"rows"`
	// Problems counts the rows that keep the roster from being imported.
	Problems int `json:"problems"`
	RosterReading
}

// RosterRow is one entrant of a roster.
type RosterRow struct {
	Line    int    `json:"line"`
	Name    string `json:"name"`
	Club    string `json:"club,omitempty"`
	Rating  int    `json:"rating,omitempty"`
	Account string `json:"account,omitempty"`
	Problem string `json:"problem,omitempty" doc:"The code of why the row cannot be imported."`
	Text    string `json:"text,omitempty" doc:"The cell at fault."`

	player *storage.Player
}

// Message explains a row's problem, or is empty.
func (r RosterRow) Message(lang i18n.Language) string {
	if r.Problem == "" {
		return ""
	}
	return r.fault().Message(lang)
}

func (r RosterRow) fault() *fault.Error {
	refusal := fault.Invalid("roster", "bad_roster_row", "Line", r.Line, "Text", r.Text)
	refusal.Key = "roster." + r.Problem
	return refusal.With("line", r.Line).With("problem", r.Problem)
}

// PreviewRoster reads a roster, and says what is wrong with each row. It changes
// nothing. A file in which it finds no names is refused, but its reading is returned too.
func (s *Service) PreviewRoster(ctx context.Context, actor auth.Actor, id string, file RosterFile) (RosterPreview, error) {
	snap, err := s.reading.ReadAsOrganiser(ctx, actor, id)
	if err != nil {
		return RosterPreview{}, err
	}
	if err := snap.RequireStatus(storage.Pending); err != nil {
		return RosterPreview{}, err
	}
	rows, reading, err := file.read()
	if err != nil {
		return RosterPreview{RosterReading: reading}, err
	}
	preview, err := checkRoster(snap.State, s.DB.Read(ctx), rows)
	preview.RosterReading = reading
	return preview, err
}

// ImportRoster is ImportRosterFile without corrections.
func (s *Service) ImportRoster(ctx context.Context, actor auth.Actor, id string, data []byte) error {
	_, err := s.ImportRosterFile(ctx, actor, id, RosterFile{Data: data})
	return err
}

// ImportRosterFile enters everyone on a roster or, if any row is bad, nobody.
func (s *Service) ImportRosterFile(ctx context.Context, actor auth.Actor, id string, file RosterFile) ([]events.Warning, error) {
	if err := state.RequireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return nil, err
	}
	rows, reading, err := file.read()
	if err != nil {
		return nil, err
	}
	return reading.Warnings, s.Organise(ctx, actor, id, func(c *running.Change) error {
		preview, err := checkRoster(c.State, c.Tx.Reader, rows)
		if err = cmp.Or(c.RequireStatus(storage.Pending), err); err != nil {
			return err
		}
		var guests []*storage.Player
		var enrolments []entries.Enrolment
		for _, row := range preview.Rows {
			if row.Problem != "" {
				return row.fault()
			}
			if row.player == nil {
				row.player = players.NewGuest(row.Name, c.Tx.Now.Wall)
				guests = append(guests, row.player)
			}
			enrolments = append(enrolments, entries.Enrolment{Player: row.player, Club: row.Club, Rating: row.Rating})
		}
		if len(guests) > 0 {
			if err := players.Add(c.Tx, guests...); err != nil {
				return err
			}
		}
		if err := entries.Enrol(c, enrolments); err != nil {
			return err
		}
		return c.Log(events.LogLine(events.ActRosterImported, "", "", "count", strconv.Itoa(len(rows))))
	})
}

// checkRoster adds the problems that depend on the event and on the accounts.
func checkRoster(s *state.State, r storage.Reader, rows []roster.Row) (RosterPreview, error) {
	var handles []string
	for _, row := range rows {
		handles = append(handles, strings.ToLower(row.Account))
	}
	accounts, err := r.PlayersByHandles(handles)
	if err != nil {
		return RosterPreview{}, err
	}
	guests, err := guestsEntered(s, r)
	preview, named := RosterPreview{}, map[string]bool{}
	free := min(s.Capacity()-s.PlacesTaken(), state.MaxEntries-len(s.Entries))
	for i, row := range rows {
		view := RosterRow{
			Line: row.Line, Name: row.Name, Club: row.Club, Rating: row.Rating, Account: row.Account,
			Problem: string(row.Problem), Text: cmp.Or(row.Text, row.Account, row.Name), player: accounts[handles[i]],
		}
		switch player := view.player; {
		case view.Problem != "":
		case row.Account == "" && !s.Plan.OverTheBoard:
			view.Problem = "account_needed"
		case row.Account == "" && guests[guestKey(row.Name, row.Club)]:
			view.Problem = "entered_already"
		case row.Account != "" && (player == nil || player.Kind == storage.Deleted):
			view.Problem = "unknown_account"
		case player != nil && named[player.ID]:
			view.Problem = string(roster.Duplicate)
		case player != nil:
			view.Problem, named[player.ID] = entries.RefuseParticipant(s, player), true
		}
		if view.Problem == "" && i >= free {
			view.Problem = "no_place"
		}
		if view.Problem != "" {
			preview.Problems++
		} else {
			view.Text = ""
		}
		preview.Rows = append(preview.Rows, view)
	}
	return preview, err
}

func guestKey(name, club string) [2]string {
	return [2]string{strings.ToLower(name), strings.ToLower(club)}
}

// guestsEntered keeps a roster that is imported twice from doubling the field.
func guestsEntered(s *state.State, r storage.Reader) (map[[2]string]bool, error) {
	cards, err := state.EntrantCards(r, s.Row.ID)
	guests := map[[2]string]bool{}
	for _, entry := range s.Entries {
		if card := cards[entry.PlayerID]; card != nil && card.Kind == storage.Guest && state.TakesPart(entry) {
			guests[guestKey(card.Name, entry.Club)] = true
		}
	}
	return guests, err
}
