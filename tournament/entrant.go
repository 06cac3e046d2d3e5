package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Entrant is a participant, who need not have an account.
type Entrant struct {
	// ID is any non-empty string that is unique in the event.
	ID   string
	Name string
	// Rating is 0 for the unrated.
	Rating int
	// Lot is a number drawn at random on entry; the lower one wins.
	Lot int
	// Seed counts from 1. Before the draw it is the organiser's choice, or 0.
	Seed int
	// Group counts from 1 where the format has groups.
	Group int
	Exit  Exit
	// Disqualified entrants have also left, and rank last.
	Disqualified bool
	// Paused entrants are not paired in an arena.
	Paused bool
	// ByeRounds are the rounds for which a bye was requested.
	ByeRounds []int
	// AbsentRound is a round to which they have not come, where [Traits.Attendance] counts.
	AbsentRound int
	// Club is the same for club-mates, and empty for an entrant without one.
	Club string
}

// Exit is how an entrant left. It is fixed at that moment by [Event.Withdraw],
// so that nothing which happens later changes a finished stage.
type Exit string

// The exits. The zero value means that the entrant has not left.
const (
	// ExitRetired keeps the results so far and forfeits the rest.
	ExitRetired Exit = "retired"
	// ExitStruck takes the entrant's results out of a round robin's table.
	ExitStruck Exit = "struck"
	// ExitAfterGroups forfeits the knockout and leaves the groups as they ended.
	ExitAfterGroups Exit = "after_groups"
)

// Left reports whether the entrant has withdrawn or been disqualified.
func (e Entrant) Left() bool { return e.Exit != "" }

// Seeding is how the entrants are ordered for the draw.
type Seeding string

// The ways of seeding.
const (
	// ByRating keeps equal ratings in the order given; the unrated come last, by name.
	ByRating Seeding = "rating"
	ByLot    Seeding = "lot"
	// ByHand follows the entrants' seeds; those without one follow by rating.
	ByHand Seeding = "manual"
)

// ErrFieldSize reports too few or too many entrants for the format.
var ErrFieldSize = errors.New("wrong number of entrants")

// Draw returns the entrants in seed order, with their seeds and groups.
func Draw(s Settings, seeding Seeding, entrants []Entrant) ([]Entrant, error) {
	least := 2
	if s.Format.Traits().Continuous {
		least = 0 // anyone can join later
	}
	if most := s.Format.MaxField(); len(entrants) < least || len(entrants) > most {
		return nil, fmt.Errorf("%w: %s takes %d to %d, not %d", ErrFieldSize, s.Format, least, most, len(entrants))
	}
	drawn := slices.Clone(entrants)
	slices.SortStableFunc(drawn, seeding.Compare)
	separateClubMates(s, drawn)
	for i := range drawn {
		drawn[i].Seed, drawn[i].Group = i+1, 0
		if s.Format.Traits().Groups {
			drawn[i].Group = snakeGroup(i, groupCount(s, len(drawn)))
		}
	}
	return drawn, nil
}

// Compare orders two entrants as the draw would, the higher seed first.
func (s Seeding) Compare(a, b Entrant) int {
	if s == ByLot {
		return cmp.Compare(a.Lot, b.Lot)
	}
	if s == ByHand && a.Seed != b.Seed {
		return cmp.Compare(cmp.Or(a.Seed, math.MaxInt), cmp.Or(b.Seed, math.MaxInt))
	}
	if a.Rating == 0 && b.Rating == 0 {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	}
	return cmp.Compare(b.Rating, a.Rating)
}

func bySeed(a, b Entrant) int { return cmp.Compare(a.Seed, b.Seed) }

// nextSeed returns a seed below all those given out.
func (e Event) nextSeed() int {
	last := 0
	for _, entrant := range e.Entrants {
		last = max(last, entrant.Seed)
	}
	return last + 1
}
