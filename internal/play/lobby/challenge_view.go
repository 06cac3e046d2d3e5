package lobby

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

const maxRatingFilter = 10_000

// Challenge is the offer of a match.
type Challenge struct {
	ID               string                `json:"id"`
	Kind             storage.ChallengeKind `json:"kind" enum:"direct,open,link,quick"`
	Status           storage.Status        `json:"status" enum:"pending,finished,cancelled" doc:"Finished means accepted."`
	Reason           string                `json:"reason,omitempty" enum:"declined,withdrawn,expired" doc:"Why it was cancelled."`
	Challenger       string                `json:"challenger"`
	ChallengerPlayer players.Card          `json:"challenger_player"`
	Rating           int                   `json:"rating" doc:"The challenger's."`
	Provisional      bool                  `json:"provisional" doc:"Whether that rating is."`
	Opponent         *string               `json:"opponent" doc:"Who was challenged, or who accepted."`
	OpponentPlayer   *players.Card         `json:"opponent_player,omitempty"`
	Rules            match.Rules           `json:"rules"`
	Colour           string                `json:"colour,omitempty" enum:"white,black" doc:"The challenger's in game 1, unless it is drawn by lot."`
	Speed            match.Speed           `json:"speed" enum:"bullet,blitz,rapid,classical,correspondence,untimed"`
	Requirements     players.Requirements  `json:"requirements,omitzero" required:"false"`
	MatchID          *string               `json:"match_id"`
	Version          int64                 `json:"version"`
	CreatedAt        time.Time             `json:"created_at"`
	ExpiresAt        time.Time             `json:"expires_at"`
}

// Filter narrows the open challenges. Empty fields allow anything.
type Filter struct {
	Variant   string `query:"variant" enum:"$variants"`
	Speed     string `query:"speed" enum:"bullet,blitz,rapid,classical,correspondence,untimed"`
	Rated     string `query:"rated" enum:"true,false"`
	MinRating int    `query:"min_rating"`
	MaxRating int    `query:"max_rating"`
}

// Summary is the snapshot of the topic lobby, which says that its lists are worth reading again.
type Summary struct {
	Online    int       `json:"online"`
	ChangedAt time.Time `json:"changed_at"`
}

func challengesOf(r storage.Reader, stored ...*storage.Challenge) ([]*Challenge, error) {
	var playerIDs []string
	for _, c := range stored {
		playerIDs = append(playerIDs, c.ChallengerID, c.OpponentID)
	}
	cards, err := players.Cards(r, playerIDs...)
	views := make([]*Challenge, len(stored))
	for i, c := range stored {
		challenger := cards[c.ChallengerID]
		views[i] = &Challenge{
			ID: c.ID, Kind: c.Kind, Status: c.Status, Reason: c.Reason, Challenger: challenger.Username,
			ChallengerPlayer: challenger, Rating: c.Rating, Provisional: c.Provisional,
			Rules: c.Rules, Colour: c.Colour, Speed: c.Speed, Requirements: players.Requirements(c.Requirements), Version: c.Version,
			CreatedAt: c.CreatedAt.Time(), ExpiresAt: c.ExpiresAt.Time(),
		}
		if opponent, named := cards[c.OpponentID]; named {
			views[i].Opponent, views[i].OpponentPlayer = &opponent.Username, &opponent
		}
		if c.MatchID != "" {
			views[i].MatchID = &c.MatchID
		}
	}
	return views, err
}

// Challenge finds a challenge. Its id is all that an invitation's reader needs.
func (s *Service) Challenge(ctx context.Context, id string) (*Challenge, error) {
	r := s.DB.Read(ctx)
	stored, err := r.Challenge(id)
	if err != nil {
		return nil, err
	}
	views, err := challengesOf(r, stored)
	return views[0], err
}

func (f Filter) check() error {
	optional := func(field, value string, choices ...string) error {
		return fault.CheckChoice(field, cmp.Or(value, choices[0]), choices...)
	}
	return cmp.Or(
		optional("variant", f.Variant, engine.VariantNames()...),
		optional("speed", f.Speed, "bullet", "blitz", "rapid", "classical", "correspondence", "untimed"),
		optional("rated", f.Rated, "true", "false"),
		fault.CheckRange("min_rating", f.MinRating, 0, maxRatingFilter),
		fault.CheckRange("max_rating", f.MaxRating, 0, maxRatingFilter),
	)
}

// OpenChallenges lists the open challenges that the actor made or may accept, newest first.
func (s *Service) OpenChallenges(
	ctx context.Context, actor auth.Actor, filter Filter, page paging.Request,
) (paging.List[*Challenge], error) {
	return paging.ByKey(page, func(c *Challenge) string { return c.ID }, func(w paging.Window) ([]*Challenge, error) {
		if err := filter.check(); err != nil {
			return nil, err
		}
		wanted := storage.ChallengeFilter{
			Variant: filter.Variant, Speed: match.Speed(filter.Speed),
			MinRating: filter.MinRating, MaxRating: filter.MaxRating, ViewerID: actor.PlayerID,
		}
		if filter.Rated != "" {
			wanted.Rated = new(filter.Rated == "true")
		}
		r := s.DB.Read(ctx)
		met, err := players.RequirementsMet(r, actor.PlayerID, s.DB.Estimate().Wall)
		if err != nil {
			return nil, err
		}
		wanted.Met = storage.Requirements(met)
		stored, err := r.OpenChallenges(wanted, w)
		if err != nil {
			return nil, err
		}
		return challengesOf(r, stored...)
	})
}

func theOnlyOne(_ context.Context, _ auth.Actor, asked string) (string, error) {
	if asked != "" {
		return "", fault.NotFound("topic")
	}
	return "", nil
}

func (s *Service) lobbySnapshot(ctx context.Context, _ string) (live.Snapshot, error) {
	online, err := s.DB.Read(ctx).CountOnline()
	return live.Snapshot{Data: Summary{Online: online, ChangedAt: s.stamp().Time()}}, err
}

// stamp never repeats, even if the clock stands still, because the hub does not send a snapshot equal to the last.
func (s *Service) stamp() instant.Wall {
	s.stamping.Lock()
	defer s.stamping.Unlock()
	s.lastStamp = max(s.DB.Estimate().Wall, s.lastStamp+1)
	return s.lastStamp
}
