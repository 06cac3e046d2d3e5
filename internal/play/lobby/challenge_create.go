package lobby

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/pupils"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

const (
	maxPendingChallenges = 20
	maxHandleLength      = 40

	// An offer to play now is soon stale. An invitation may wait for its reader.
	quickLifetime    = 10 * time.Minute
	realtimeLifetime = time.Hour
	longLifetime     = 14 * 24 * time.Hour
)

var challengeRate = limits.Rate{Name: "challenge", Burst: 60, Every: 5 * time.Second}

// ChallengeRequest offers a match.
type ChallengeRequest struct {
	Opponent string        `json:"opponent,omitempty" doc:"A username. Without one, the challenge is open to anyone."`
	Rules    match.Options `json:"rules,omitzero" required:"false"`
	Unlisted bool          `json:"unlisted,omitempty" doc:"Keeps an open challenge out of the lobby, for an invitation link."`
	Colour   string        `json:"colour,omitempty" enum:"white,black" doc:"The challenger's in game 1 of an unrated match. By lot without one."`

	Requirements players.Requirements `json:"requirements,omitzero" required:"false" doc:"What its opponent must meet."`
}

// CreateChallenge offers a match to a named player, to the lobby, or to whoever gets its link.
func (s *Service) CreateChallenge(ctx context.Context, actor auth.Actor, request ChallengeRequest) (*Challenge, error) {
	if err := actor.RequireOrVisitor(auth.ScopePlay); err != nil {
		return nil, err
	}
	if actor.Visitor {
		request.Rules.Rated, request.Unlisted = cmp.Or(request.Rules.Rated, new(false)), true
	}
	rules, err := play.ResolveRules(request.Rules)
	if err != nil {
		return nil, err
	}
	challenge := &storage.Challenge{Kind: storage.OpenChallenge, ChallengerID: actor.PlayerID, Rules: rules, Colour: request.Colour}
	if err := request.Requirements.Check(); err != nil {
		return nil, err
	}
	challenge.Requirements = storage.Requirements(request.Requirements)
	switch handle := strings.TrimSpace(request.Opponent); {
	case handle != "":
		opponent, err := s.findOpponent(ctx, actor, handle)
		if err != nil {
			return nil, err
		}
		if err := request.Requirements.Admit(s.DB.Read(ctx), opponent.ID, s.DB.Estimate().Wall); err != nil {
			return nil, err
		}
		if opponent.Kind == storage.Computer {
			return s.challengeComputer(ctx, actor, opponent, request)
		}
		if opponent.Kind == storage.Visitor && request.Rules.Rated == nil {
			challenge.Rules.Rated = false
		}
		challenge.Kind, challenge.OpponentID = storage.DirectChallenge, opponent.ID
	case request.Unlisted:
		challenge.Kind = storage.LinkChallenge
	}
	if err := s.DB.Write(ctx, func(tx *storage.Tx) error { return s.offer(tx, challenge) }); err != nil {
		return nil, err
	}
	return s.Challenge(ctx, challenge.ID)
}

func (s *Service) findOpponent(ctx context.Context, actor auth.Actor, handle string) (*storage.Player, error) {
	if err := fault.CheckLine("opponent", handle, 1, maxHandleLength); err != nil {
		return nil, err
	}
	opponent, err := s.DB.Read(ctx).PlayerByHandle(handle)
	switch {
	case fault.Is(err, "not_found") || err == nil && opponent.Kind == storage.Team:
		return nil, fault.Invalid("opponent", "unknown_player", "Name", handle)
	case err != nil:
		return nil, err
	case opponent.ID == actor.PlayerID:
		return nil, fault.Invalid("opponent", "challenge_self")
	}
	return opponent, nil
}

// CheckCanMeet refuses a match against someone who cannot play, of a pupil outside their club, or where one blocks the other.
func CheckCanMeet(r storage.Reader, playerID, opponentID string) error {
	opponent, err := r.Player(opponentID)
	if err != nil {
		return err
	}
	if err := pupils.CheckMatch(r, playerID, opponent); err != nil {
		return err
	}
	blocked, err := r.EitherBlocks(playerID, opponentID)
	if blocked || opponent.Suspended || opponent.Kind == storage.Guest || opponent.Kind == storage.Deleted {
		return fault.Forbidden("cannot_play_them", "Name", opponent.Handle)
	}
	return err
}

// WithinReach is false for someone whom the actor may not play because one of the two is a pupil.
func (s *Service) WithinReach(ctx context.Context, actor auth.Actor, other players.Card) (bool, error) {
	err := pupils.CheckMatch(s.DB.Read(ctx), actor.PlayerID, &storage.Player{ID: other.ID, Kind: other.Kind})
	if fault.Is(err, "pupils_play_in_club") {
		return false, nil
	}
	return true, err
}

func checkColour(c *storage.Challenge) error {
	switch {
	case c.Colour == "":
		return nil
	case c.Rules.Rated:
		return fault.Invalid("colour", "colour_rated")
	}
	return fault.CheckChoice("colour", c.Colour, engine.White.String(), engine.Black.String())
}

// offer stores a challenge of which the kind, the players and the rules are filled in.
func (s *Service) offer(tx *storage.Tx, c *storage.Challenge) error {
	if err := checkColour(c); err != nil {
		return err
	}
	if c.OpponentID != "" {
		if err := CheckCanMeet(tx.Reader, c.ChallengerID, c.OpponentID); err != nil {
			return err
		}
	}
	if err := checkUnratedForVisitors(tx.Reader, c, c.OpponentID); err != nil {
		return err
	}
	if err := s.checkMayOffer(tx, c.ChallengerID); err != nil {
		return err
	}
	c.Variant, c.Speed, c.Rated = c.Rules.Variant.String(), c.Rules.Speed(), c.Rules.Rated
	ratings, err := tx.Ratings(c.Variant, c.ChallengerID)
	if err != nil {
		return err
	}
	strength := players.StrengthOf(ratings[c.ChallengerID])
	c.ID, c.Rating, c.Provisional = ids.New(), strength.Rating, strength.Provisional
	if c.Kind == storage.LinkChallenge {
		c.ID += ids.Random(12) // Knowing the id is the invitation.
	}
	c.Status, c.Version, c.CreatedAt, c.ExpiresAt = storage.Pending, 1, tx.Now.Wall, tx.Now.Wall.Add(lifetime(c))
	s.announce(tx, c)
	return tx.Insert(c)
}

func (s *Service) checkMayOffer(tx *storage.Tx, playerID string) error {
	if !s.Limits.On() {
		return nil
	}
	if err := s.Limits.Take(tx, challengeRate, playerID); err != nil {
		return err
	}
	pending, err := tx.PendingChallengesOf(playerID)
	if err != nil {
		return err
	}
	sent := 0
	for _, c := range pending {
		if c.ChallengerID == playerID {
			sent++
		}
	}
	return s.Limits.Quota("challenges", sent, maxPendingChallenges)
}

func lifetime(c *storage.Challenge) time.Duration {
	switch {
	case c.Kind == storage.LinkChallenge || !isRealtime(c):
		return longLifetime
	case c.Kind == storage.QuickChallenge:
		return quickLifetime
	}
	return realtimeLifetime
}

func (s *Service) announce(tx *storage.Tx, c *storage.Challenge) {
	s.Hub.ChangedBy(tx, core.ChallengeTopic, c.ID)
	s.Hub.ChangedBy(tx, core.AgendaTopic, c.ChallengerID)
	if c.OpponentID != "" {
		s.Hub.ChangedBy(tx, core.AgendaTopic, c.OpponentID)
	}
	if c.Kind == storage.OpenChallenge {
		s.Hub.ChangedBy(tx, core.LobbyTopic, "")
	}
}
