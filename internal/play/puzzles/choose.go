package puzzles

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	tactics "github.com/damiera/damiera/engine/puzzles"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/puzzledb"
)

const (
	// nextAmong is how many of the nearest puzzles the next is drawn from.
	nextAmong = 12
	// levelStep is how far below or above the solver's rating an easy or a hard puzzle is.
	levelStep = 300
)

// Levels lists the levels, the easiest first.
func Levels() []string { return []string{"easy", "medium", "hard"} }

// Themes lists the themes.
func Themes() (names []string) {
	for _, theme := range tactics.Themes() {
		names = append(names, string(theme))
	}
	return names
}

// Choice narrows the puzzles.
type Choice struct {
	Variant string `query:"variant" doc:"$default_variant (the default) or $other_variants."`
	Theme   string `query:"theme" doc:"One of those at /puzzles/themes; any by default."`
	Level   string `query:"level" doc:"easy, medium or hard."`
}

func (c Choice) check() (engine.Variant, error) {
	variant, err := play.ParseVariant(c.Variant)
	if c.Theme != "" {
		err = cmp.Or(err, fault.CheckChoice("theme", c.Theme, Themes()...))
	}
	if c.Level != "" {
		err = cmp.Or(err, fault.CheckChoice("level", c.Level, Levels()...))
	}
	return variant, err
}

// Next returns a puzzle near the actor's rating that they have neither solved nor failed. Asking again does not skip it.
func (s *Service) Next(ctx context.Context, actor auth.Actor, choice Choice) (*Puzzle, error) {
	variant, err := choice.check()
	if err != nil {
		return nil, err
	}
	r := s.DB.Read(ctx)
	solver, err := puzzledb.Solver(r, actor.PlayerID, variant.String())
	if err != nil {
		return nil, err
	}
	// The less sure a rating is, the gentler the puzzle, so a newcomer does not begin by failing.
	wanted := puzzledb.Wanted{PlayerID: actor.PlayerID, Variant: variant.String(), Theme: choice.Theme, Rating: solver.Value - solver.Deviation}
	wanted.Rating += levelStep * float64(slices.Index(Levels(), cmp.Or(choice.Level, "medium"))-1)
	mined, err := puzzledb.MinedNear(r, wanted, nextAmong)
	if err != nil {
		return nil, err
	}
	shipped, err := freshOn(shelfOf(variant), r, wanted)
	if err != nil {
		return nil, err
	}
	candidates := slices.Concat(mined, shipped)
	if len(candidates) == 0 {
		return nil, errNone()
	}
	slices.SortStableFunc(candidates, func(a, b puzzledb.Rated) int {
		return cmp.Compare(math.Abs(a.Value-wanted.Rating), math.Abs(b.Value-wanted.Rating))
	})
	// Strangers have no id, and get another each day.
	seed := cmp.Or(actor.PlayerID, s.today().String())
	drawn := slices.MinFunc(candidates[:min(len(candidates), nextAmong)], func(a, b puzzledb.Rated) int {
		return cmp.Compare(lot(seed+a.ID), lot(seed+b.ID))
	})
	return s.Puzzle(ctx, actor, drawn.ID)
}

func errNone() error { return fault.Conflict("no_puzzles") }

// freshOn lists the shipped puzzles of the wanted theme that are new to the solver, with their present ratings.
func freshOn(shipped *shelf, r storage.Reader, wanted puzzledb.Wanted) (fresh []puzzledb.Rated, err error) {
	rated, err := puzzledb.ShippedRatings(r, wanted.Variant)
	if err != nil {
		return nil, err
	}
	ratings := make(map[string]float64, len(rated))
	for _, p := range rated {
		ratings[p.ID] = p.Value
	}
	spent, err := puzzledb.Spent(r, wanted.PlayerID, wanted.Variant)
	slices.Sort(spent)
	for _, e := range shipped.rated {
		if _, tried := slices.BinarySearch(spent, e.id); !tried && e.has(wanted.Theme) {
			fresh = append(fresh, puzzledb.Rated{ID: e.id, Value: cmp.Or(ratings[e.id], float64(e.Rating))})
		}
	}
	return fresh, err
}

const day = 24 * time.Hour

// today is the last midnight UTC, by the database's clock.
func (s *Service) today() time.Time { return s.DB.Estimate().Wall.Time().UTC().Truncate(day) }

// Daily returns the puzzle of the day. It is a shipped one, so nothing that happens on the site changes it.
func (s *Service) Daily(ctx context.Context, actor auth.Actor, variantName string) (*Puzzle, error) {
	variant, err := play.ParseVariant(variantName)
	if err != nil {
		return nil, err
	}
	rated := shelfOf(variant).rated
	if len(rated) == 0 {
		return nil, errNone()
	}
	days := int(s.today().Sub(time.Unix(0, 0)) / day)
	return s.Puzzle(ctx, actor, rated[days%len(rated)].id)
}

// PuzzleTheme is a kind of puzzle.
type PuzzleTheme struct {
	Name    string `json:"name"`
	Shipped int    `json:"shipped" doc:"How many of the shipped puzzles that can be rated have it."`
}

// ThemesOf lists the themes of a variant's puzzles.
func ThemesOf(variantName string) ([]PuzzleTheme, error) {
	variant, err := play.ParseVariant(variantName)
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	for _, e := range shelfOf(variant).rated {
		for _, name := range e.themes {
			counts[name]++
		}
	}
	var themes []PuzzleTheme
	for _, name := range Themes() {
		themes = append(themes, PuzzleTheme{name, counts[name]})
	}
	return themes, nil
}
