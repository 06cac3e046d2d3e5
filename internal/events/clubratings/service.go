// Package clubratings rates a club's players by its results over the board.
//
// Ratings are never adjusted: after any change, a job works them out again from all
// the club's results. It does so twice, once for members and once from public events
// alone, so that no figure which an outsider sees depends on an event that they may not.
package clubratings

import (
	"slices"
	"time"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// rateJob has a club's id as its subject.
	rateJob = "club.rate"
	// While more than busyBoards of an event are open, its results are rated once in each busyPause.
	busyBoards = 20
	busyPause  = 30 * time.Second
)

// Service keeps the clubs' ratings.
type Service struct {
	*running.Runner
}

// New returns the service, which from then on follows every tournament. A merge changes those too.
func New(runner *running.Runner) *Service {
	s := &Service{Runner: runner}
	s.Jobs.Handle(rateJob, s.rate)
	s.Saved.Add(s.followChange)
	s.EventDeleted.Add(s.followDeletion)
	return s
}

// source says which ratings a tournament's results go into. The zero value is none.
type source struct {
	clubID, variant string
	public          bool
}

func sourceOf(row *storage.Tournament, overTheBoard bool) source {
	if row.ClubID == "" || !overTheBoard || row.Status == storage.Cancelled {
		return source{}
	}
	return source{row.ClubID, row.Rules.Variant.String(), row.Visibility == storage.Public}
}

func storedSourceOf(row *storage.Tournament) (source, error) {
	terms, err := state.TermsOf(row)
	return sourceOf(row, terms.Plan.OverTheBoard), err
}

func (s *Service) followChange(tx *storage.Tx, c *running.Change) error {
	was, is := sourceOf(c.Before.Row, c.Before.Plan.OverTheBoard), sourceOf(c.Row, c.Plan.OverTheBoard)
	switch {
	case !c.Started() || was == is && (is == source{} || !resultsDiffer(c)):
		return nil
	case was == is && len(c.OpenMatches()) > busyBoards:
		// Jobs that fall due together are served by one call.
		return s.outdateAt(tx, is.clubID, instant.WallOf(tx.Now.Wall.Time().Truncate(busyPause).Add(busyPause)))
	case was == is:
		return s.outdate(tx, is.clubID)
	}
	if err := s.withdraw(tx, was); err != nil {
		return err
	}
	return s.outdate(tx, is.clubID)
}

func resultsDiffer(c *running.Change) bool {
	before := c.Before.Pairings
	// An edited row is a copy. A new one has a result only if it was imported, or is a bye.
	return !slices.Equal(before, c.Pairings[:len(before)]) ||
		slices.ContainsFunc(c.Pairings[len(before):], func(p *storage.Pairing) bool { return p.SecondID != "" && p.Outcome != "" })
}

func (s *Service) followDeletion(tx *storage.Tx, id string) error {
	row, err := tx.Tournament(id)
	if err != nil || row.StartedAt == 0 {
		return err
	}
	was, err := storedSourceOf(row)
	if err != nil {
		return err
	}
	return s.withdraw(tx, was)
}

// withdraw is outdate for a tournament whose results leave some ratings. It may
// have become private, so the public ones go at once, and come back with the job.
func (s *Service) withdraw(tx *storage.Tx, was source) error {
	if err := s.outdate(tx, was.clubID); err != nil || !was.public {
		return err
	}
	return tx.DeleteClubRatings(storage.ClubRating{ClubID: was.clubID, Audience: storage.ForEveryone, Variant: was.variant})
}

// outdate has the ratings of a club, if one is given, worked out again.
func (s *Service) outdate(tx *storage.Tx, clubID string) error { return s.outdateAt(tx, clubID, 0) }

func (s *Service) outdateAt(tx *storage.Tx, clubID string, at instant.Wall) error {
	if clubID == "" {
		return nil
	}
	if err := tx.RaiseClubRatingVersion(clubID); err != nil {
		return err
	}
	return s.Jobs.Schedule(tx, rateJob, clubID, at)
}
