package players

import (
	"cmp"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

const (
	maxRequiredGames = 10_000
	maxRequiredDays  = 3650
)

// Requirements are what a challenge or a tournament asks of its players. The zero value asks nothing.
type Requirements struct {
	PeopleOnly     bool `json:"people_only,omitempty" doc:"No bots and no computers."`
	MinRatedGames  int  `json:"min_rated_games,omitempty" doc:"Finished on this site, in any variant; up to 10,000."`
	MinAccountDays int  `json:"min_account_days,omitempty" doc:"Whole days since registering; up to 3,650."`
}

// IsZero reports whether they ask nothing.
func (q Requirements) IsZero() bool { return q == Requirements{} }

// Check refuses numbers that are out of range.
func (q Requirements) Check() error {
	return cmp.Or(
		fault.CheckRange("requirements.min_rated_games", q.MinRatedGames, 0, maxRequiredGames),
		fault.CheckRange("requirements.min_account_days", q.MinAccountDays, 0, maxRequiredDays),
	)
}

// Bars reports whether a participant is a program where only people are wanted.
func (q Requirements) Bars(player Card) bool {
	return q.PeopleOnly && (player.Bot || player.Kind == storage.Computer)
}

// Admit refuses a participant by the first requirement that they do not meet.
func (q Requirements) Admit(r storage.Reader, playerID string, now instant.Wall) error {
	if q.IsZero() {
		return nil
	}
	player, err := r.Player(playerID)
	if err != nil {
		return err
	}
	met, err := metBy(r, player, now)
	switch name := CardOf(player).Name; {
	case err != nil:
		return err
	case q.PeopleOnly && !met.PeopleOnly:
		return fault.Forbidden("people_only")
	case q.MinRatedGames > met.MinRatedGames:
		return fault.Forbidden("too_few_rated_games", "Count", q.MinRatedGames, "Name", name, "Has", met.MinRatedGames)
	case q.MinAccountDays > met.MinAccountDays:
		return fault.Forbidden("account_too_new", "Count", q.MinAccountDays, "Name", name, "Has", met.MinAccountDays)
	}
	return nil
}

// RequirementsMet returns the strictest that a participant meets. For "", they are those that a newcomer would.
func RequirementsMet(r storage.Reader, playerID string, now instant.Wall) (Requirements, error) {
	if playerID == "" {
		return Requirements{PeopleOnly: true}, nil
	}
	player, err := r.Player(playerID)
	if err != nil {
		return Requirements{}, err
	}
	return metBy(r, player, now)
}

func metBy(r storage.Reader, player *storage.Player, now instant.Wall) (Requirements, error) {
	met := Requirements{PeopleOnly: !Requirements{PeopleOnly: true}.Bars(CardOf(player))}
	if player.Kind != storage.Account {
		return met, nil
	}
	met.MinAccountDays = max(int(now.Sub(player.CreatedAt)/(24*time.Hour)), 0)
	ratings, err := r.RatingsOf(player.ID)
	for _, rating := range ratings {
		met.MinRatedGames += rating.Wins + rating.Draws + rating.Losses
	}
	return met, err
}
