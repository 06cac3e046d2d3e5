package festivals

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/festivaldb"
	"github.com/damiera/damiera/tournament"
)

const (
	maxSections   = 20
	maxCategories = 20
	usualRounds   = 5
)

// Admission says which rows of a roster a section takes. Without any of it, it takes none.
type Admission struct {
	Categories []string `json:"categories,omitempty" doc:"Up to 20. Case and accents do not matter."`
	MinRating  int      `json:"min_rating,omitempty"`
	MaxRating  int      `json:"max_rating,omitempty" doc:"Without a minimum, the unrated fit too."`
	TakesRest  bool     `json:"takes_rest,omitempty" doc:"Also whoever fits no section."`
}

func (a Admission) section(festivalID, tournamentID string) (*festivaldb.FestivalSection, error) {
	section := &festivaldb.FestivalSection{
		FestivalID: festivalID, TournamentID: tournamentID,
		Categories: []string{}, MinRating: a.MinRating, MaxRating: a.MaxRating, TakesRest: a.TakesRest,
	}
	if len(a.Categories) > maxCategories {
		return nil, fault.Invalid("categories", "too_many_categories", "Max", maxCategories)
	}
	for _, category := range a.Categories {
		if category = strings.TrimSpace(category); category != "" {
			section.Categories = append(section.Categories, category)
		}
		if err := fault.CheckLine("categories", category, 0, persons.MaxCategory); err != nil {
			return nil, err
		}
	}
	return section, cmp.Or(
		fault.CheckRange("min_rating", a.MinRating, 0, events.MaxRating),
		fault.CheckRange("max_rating", cmp.Or(a.MaxRating, events.MaxRating), a.MinRating, events.MaxRating))
}

// NewSection creates a tournament in a festival, with the plan of its first
// section. The first is a Swiss over the board.
func (s *Service) NewSection(ctx context.Context, actor auth.Actor, id, name string, admission Admission) error {
	r := s.DB.Read(ctx)
	section, err := admission.section(id, "")
	if err = cmp.Or(requireOrganiser(r, actor, id), err); err != nil {
		return err
	}
	plan, err := modelPlan(r, actor, id)
	if err != nil {
		return err
	}
	plan.Name = name
	_, err = s.plans.CreateWith(ctx, actor, plan, func(c *running.Change) error {
		// Nobody else can hold the new tournament, so the festival may be locked after it.
		if _, err := festivaldb.Lock(c.Tx, id); err != nil {
			return err
		}
		section.TournamentID = c.Row.ID
		return place(c.Tx, actor, section)
	})
	return err
}

func modelPlan(r storage.Reader, actor auth.Actor, id string) (events.Plan, error) {
	plan := events.Plan{Format: tournament.Swiss, OverTheBoard: true}
	plan.Rounds = usualRounds
	sections, err := festivaldb.Sections(r, actor, id)
	if err != nil || len(sections) == 0 {
		return plan, err
	}
	row, err := r.Tournament(sections[0].TournamentID)
	if err != nil {
		return plan, err
	}
	terms, err := state.TermsOf(row)
	plan = terms.Plan
	plan.StartsAt, plan.SeriesID, plan.MinRating, plan.MaxRating = nil, "", 0, 0
	if plan.ClubID != "" && clubs.RequireOfficer(r, actor, plan.ClubID) != nil {
		plan.ClubID, plan.MembersOnly, plan.SeedByClubRating = "", nil, false
	}
	return plan, err
}

// SetSection changes whom a section takes, or adds a tournament. Adding gives it more organisers, so it takes its owner.
func (s *Service) SetSection(ctx context.Context, actor auth.Actor, id, tournamentID string, admission Admission) error {
	return s.organise(ctx, actor, id, func(tx *storage.Tx, _ *festivaldb.Festival) error {
		section, err := admission.section(id, tournamentID)
		if err = cmp.Or(err, fault.CheckLine("tournament", tournamentID, 1, events.MaxName)); err != nil {
			return err
		}
		if err := tx.RequireVisible(actor, tournamentID); err != nil {
			return err
		}
		row, err := tx.LockTournament(tournamentID)
		if err != nil {
			return err
		}
		switch holder, err := festivaldb.Holding(tx, tournamentID); {
		case err != nil:
			return err
		case holder == nil && !state.MayOwn(actor, row):
			return fault.Forbidden("not_section_owner")
		case holder != nil && holder.ID != id:
			return fault.Conflict("in_another_festival")
		}
		return place(tx, actor, section)
	})
}

// place stores a section where it was, or else last.
func place(tx *storage.Tx, actor auth.Actor, section *festivaldb.FestivalSection) error {
	sections, err := festivaldb.Sections(tx, actor, section.FestivalID)
	switch at := indexOf(sections, section.TournamentID); {
	case err != nil:
		return err
	case at >= 0:
		section.Position = sections[at].Position
		return tx.Update(section)
	case len(sections) >= maxSections:
		return fault.Conflict("too_many_sections", "Max", maxSections)
	case len(sections) > 0:
		section.Position = sections[len(sections)-1].Position + 1
	}
	return tx.Insert(section)
}

func indexOf(sections []*festivaldb.FestivalSection, tournamentID string) int {
	return slices.IndexFunc(sections, func(s *festivaldb.FestivalSection) bool { return s.TournamentID == tournamentID })
}

// RemoveSection leaves a tournament by itself, for an organiser of the festival or the tournament's owner.
func (s *Service) RemoveSection(ctx context.Context, actor auth.Actor, id, tournamentID string) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		_, err := festivaldb.Lock(tx, id)
		if err = cmp.Or(actor.Require(auth.ScopeOrganise), err, tx.RequireVisible(actor, tournamentID)); err != nil {
			return err
		}
		row, err := tx.Tournament(tournamentID)
		if err == nil && !state.MayOwn(actor, row) {
			err = requireOrganiser(tx.Reader, actor, id)
		}
		holder, holderErr := festivaldb.Holding(tx, tournamentID)
		if err = cmp.Or(err, holderErr); err != nil || holder == nil || holder.ID != id {
			return err
		}
		return tx.Delete(&festivaldb.FestivalSection{TournamentID: tournamentID})
	})
}

// across changes some sections in one transaction. It gives act their changes by id.
func (s *Service) across(
	ctx context.Context, actor auth.Actor, id string, tournamentIDs []string, act func(*storage.Tx, map[string]*running.Change) error,
) error {
	tournamentIDs = slices.Compact(slices.Sorted(slices.Values(tournamentIDs)))
	return s.organise(ctx, actor, id, func(tx *storage.Tx, _ *festivaldb.Festival) error {
		sections, err := festivaldb.Sections(tx, actor, id)
		if err != nil {
			return err
		}
		changes := map[string]*running.Change{}
		for _, tournamentID := range tournamentIDs {
			if indexOf(sections, tournamentID) < 0 {
				return fault.NotFound("section")
			}
			row, err := tx.LockTournament(tournamentID)
			if err != nil {
				return err
			}
			stored, err := s.States.Load(tx.Reader, row)
			if err != nil {
				return err
			}
			changes[tournamentID] = s.NewChange(tx, actor, stored)
		}
		if err := act(tx, changes); err != nil {
			return err
		}
		for _, tournamentID := range tournamentIDs {
			if err := changes[tournamentID].Save(); err != nil {
				return err
			}
		}
		return nil
	})
}
