package festivals

import (
	"cmp"
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/rosters"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
)

func (a Admission) banded() bool { return a.MinRating+a.MaxRating > 0 }

// Used reports whether the section takes anyone from a roster.
func (a Admission) Used() bool { return len(a.Categories) > 0 || a.banded() || a.TakesRest }

// fit is 3 by category, 2 by rating alone, 1 as one of the rest, and 0 if the row does not fit.
func (a Admission) fit(category string, rating int) int {
	inBand := rating >= a.MinRating && rating <= cmp.Or(a.MaxRating, events.MaxRating)
	switch {
	case inBand && slices.ContainsFunc(a.Categories, func(own string) bool { return words.Key(own) == category }):
		return 3
	case inBand && a.banded() && len(a.Categories) == 0:
		return 2
	case a.TakesRest:
		return 1
	}
	return 0
}

// A part is the rows of a roster that go to one section.
type part struct {
	tournamentID string
	// places are the rows' indexes in the whole roster.
	places []int
	lists.RosterPreview
	found []*storage.Player
}

// split gives each row to the section that it fits best, the earlier of two, or else a problem.
func split(sections []Section, rows []lists.RosterRow) []*part {
	parts := make([]*part, len(sections))
	for i, section := range sections {
		parts[i] = &part{tournamentID: section.ID}
	}
	for i := range rows {
		row, category := &rows[i], words.Key(rows[i].Category)
		best, bestFit := 0, 0
		for at, section := range sections {
			if fit := section.Admission.fit(category, row.Rating); fit > bestFit {
				best, bestFit = at, fit
			}
		}
		if bestFit == 0 {
			row.Refuse(misfit(*row))
			continue
		}
		row.Section = sections[best].Name
		parts[best].places, parts[best].Rows = append(parts[best].places, i), append(parts[best].Rows, *row)
	}
	return slices.DeleteFunc(parts, func(p *part) bool { return len(p.Rows) == 0 })
}

// misfit is the problem of a row that no section takes.
func misfit(row lists.RosterRow) string {
	switch {
	case row.Category != "" && row.Rating != 0:
		return "no_section"
	case row.Category != "":
		return "no_section_for_category"
	case row.Rating != 0:
		return "no_section_for_rating"
	}
	return "no_section_without_details"
}

// check adds to the whole roster the problems of each part in its section.
// States are those of every section that takes anyone, by id.
func check(r storage.Reader, actor auth.Actor, states map[string]*state.State, parts []*part, whole *lists.RosterPreview) (err error) {
	taken := map[string]string{}
	for id, section := range states {
		for _, entry := range section.Entries {
			if state.TakesPart(entry) {
				taken[entry.PlayerID] = id
			}
		}
	}
	for _, p := range parts {
		section := states[p.tournamentID]
		if p.found, err = rosters.Check(section, r, actor, &p.RosterPreview); err != nil {
			return err
		}
		for i, row := range p.Rows {
			if player := p.found[i]; player != nil {
				if taken[player.ID] = cmp.Or(taken[player.ID], p.tournamentID); taken[player.ID] != p.tournamentID {
					row.Refuse("in_another_section")
				}
			}
			if section.Row.Status != storage.Pending {
				row.Refuse("section_started")
			}
			whole.Rows[p.places[i]] = row
		}
	}
	whole.CountProblems()
	return nil
}

// readRoster returns the sections that take anyone, and the file's rows.
func (s *Service) readRoster(ctx context.Context, actor auth.Actor, id string, file lists.RosterFile) ([]Section, lists.RosterPreview, error) {
	festival, err := s.GetAsOrganiser(ctx, actor, id)
	if err != nil {
		return nil, lists.RosterPreview{}, err
	}
	read, err := file.ReadEntrants(s.DB.Estimate().Wall)
	return slices.DeleteFunc(festival.Sections, func(section Section) bool { return !section.Admission.Used() }), read, err
}

// PreviewRoster says to which section each row of a roster would go, or why it cannot. It changes nothing.
func (s *Service) PreviewRoster(ctx context.Context, actor auth.Actor, id string, file lists.RosterFile) (lists.RosterPreview, error) {
	sections, preview, err := s.readRoster(ctx, actor, id, file)
	if err != nil {
		return preview, err
	}
	states := map[string]*state.State{}
	for _, section := range sections {
		states[section.ID] = section.Snapshot.State
	}
	err = check(s.DB.Read(ctx), actor, states, split(sections, preview.Rows), &preview)
	return preview, err
}

// ImportRoster enters everyone on a roster in their section or, if any row is bad, nobody.
func (s *Service) ImportRoster(ctx context.Context, actor auth.Actor, id string, file lists.RosterFile) ([]lists.Warning, error) {
	sections, read, err := s.readRoster(ctx, actor, id, file)
	if err != nil {
		return nil, err
	}
	tournamentIDs := make([]string, len(sections))
	for i, section := range sections {
		tournamentIDs[i] = section.ID
	}
	return read.Warnings, s.across(ctx, actor, id, tournamentIDs, func(tx *storage.Tx, changes map[string]*running.Change) error {
		if err := tx.Expect(storage.Many); err != nil {
			return err
		}
		whole, states := lists.RosterPreview{Rows: slices.Clone(read.Rows)}, map[string]*state.State{}
		for tournamentID, c := range changes {
			states[tournamentID] = c.State
		}
		parts := split(sections, whole.Rows)
		if err := cmp.Or(check(tx.Reader, actor, states, parts, &whole), whole.Refusal()); err != nil {
			return err
		}
		for _, p := range parts {
			if err := rosters.Enter(changes[p.tournamentID], p.Rows, p.found); err != nil {
				return err
			}
		}
		return nil
	})
}
