package rosters

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// PreviewRoster reads a roster, and says what is wrong with each row. It changes
// nothing. A file in which it finds no names is refused, but its reading is returned too.
func (s *Service) PreviewRoster(ctx context.Context, actor auth.Actor, id string, file lists.RosterFile) (lists.RosterPreview, error) {
	snap, err := s.reading.ReadAsOrganiser(ctx, actor, id)
	if err != nil {
		return lists.RosterPreview{}, err
	}
	if err := snap.RequireStatus(storage.Pending); err != nil {
		return lists.RosterPreview{}, err
	}
	file.Choices.Teams = snap.HasTeams()
	preview, err := file.ReadEntrants(snap.Now.Wall)
	if err != nil {
		return preview, err
	}
	_, err = Check(snap.State, s.DB.Read(ctx), actor, &preview)
	return preview, err
}

// ImportRoster is ImportRosterFile without corrections.
func (s *Service) ImportRoster(ctx context.Context, actor auth.Actor, id string, data []byte) error {
	_, err := s.ImportRosterFile(ctx, actor, id, lists.RosterFile{Data: data})
	return err
}

// ImportRosterFile enters everyone on a roster or, if any row is bad, nobody.
func (s *Service) ImportRosterFile(ctx context.Context, actor auth.Actor, id string, file lists.RosterFile) ([]events.Warning, error) {
	snap, err := s.reading.ReadAsOrganiser(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	file.Choices.Teams = snap.HasTeams()
	read, err := file.ReadEntrants(snap.Now.Wall)
	if err != nil {
		return nil, err
	}
	return read.Warnings, s.Organise(ctx, actor, id, func(c *running.Change) error {
		if c.HasTeams() != file.Choices.Teams {
			return fault.Conflict("plan_changed")
		}
		if err := c.Tx.Expect(storage.Many); err != nil {
			return err
		}
		preview := lists.RosterPreview{Rows: slices.Clone(read.Rows)}
		found, err := Check(c.State, c.Tx.Reader, actor, &preview)
		if err = cmp.Or(c.RequireStatus(storage.Pending), err, preview.Refusal()); err != nil {
			return err
		}
		return Enter(c, preview.Rows, found)
	})
}

// Enter imports rows in which Check found no problem, with the participants that it returned.
func Enter(c *running.Change, rows []lists.RosterRow, found []*storage.Player) error {
	if err := enrol(c, rows, found); err != nil {
		return err
	}
	if err := completeRecords(c, rows); err != nil {
		return err
	}
	return c.Log(events.LogLine(events.ActRosterImported, "", "", "count", strconv.Itoa(len(rows))))
}

// enrol enters the participant who was found for each row, or a new one.
func enrol(c *running.Change, rows []lists.RosterRow, found []*storage.Player) error {
	var unknown []persons.Details
	for i, row := range rows {
		if found[i] == nil {
			unknown = append(unknown, row.Details())
		}
	}
	made, err := persons.Add(c.Tx, entries.KeeperOf(c), unknown...)
	if err != nil {
		return err
	}
	enrolments := make([]entries.Enrolment, len(rows))
	for i, row := range rows {
		enrolments[i] = entries.Enrolment{Player: found[i], Club: row.Club, Category: row.Category, Rating: row.Rating}
		if found[i] == nil {
			enrolments[i].Player, made = made[0], made[1:]
		}
	}
	if c.HasTeams() {
		return entries.EnrolTeams(c, teamsOf(rows, enrolments))
	}
	return entries.Enrol(c, enrolments)
}

// completeRecords gives the known people whom the organiser keeps the card and the birth year that they lack.
func completeRecords(c *running.Change, rows []lists.RosterRow) error {
	completed := map[string]persons.Details{}
	for _, row := range rows {
		if row.Known == nil {
			continue
		}
		d := persons.DetailsOf(&row.Known.Person)
		if d.Card, d.BirthYear = cmp.Or(d.Card, row.Card), cmp.Or(d.BirthYear, row.BirthYear); d != persons.DetailsOf(&row.Known.Person) {
			completed[row.Known.PlayerID] = d
		}
	}
	kept, err := c.Tx.Unaffected().KnownAmong(c.Actor.PlayerID, "", slices.Collect(maps.Keys(completed)))
	if err != nil {
		return err
	}
	allowed := make(map[string]persons.Details, len(kept))
	for _, playerID := range kept {
		allowed[playerID] = completed[playerID]
	}
	return persons.Set(c.Runner.Core, c.Tx, allowed)
}
