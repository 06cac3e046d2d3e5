package play

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

// Match is a match as the API and the pages show it.
type Match struct {
	ID           string         `json:"id"`
	Status       storage.Status `json:"status" enum:"pending,active,paused,finished,cancelled"`
	Players      []string       `json:"players" doc:"The usernames known so far; one for a bye."`
	Participants []players.Card `json:"participants" doc:"The same players, in the same order."`
	Wins         map[string]int `json:"wins" doc:"Games won, by username."`
	Draws        int            `json:"draws"`
	Winner       *string        `json:"winner"`
	Outcome      *string        `json:"outcome" enum:"first,second,draw,neither" doc:"By position in players; neither is a double forfeit."`
	Reason       *string        `json:"reason" enum:"resignation,abandonment,forfeit,arbiter,bye,agreement" doc:"Null if its games decided it."`
	Games        []string       `json:"games" doc:"Ids, in order."`
	CurrentGame  *string        `json:"current_game" doc:"The game being played."`
	Rules        match.Rules    `json:"rules"`
	TournamentID *string        `json:"tournament_id"`
	Scheduled    bool           `json:"scheduled" doc:"Whether it begins only when both players are ready together."`
	Held         bool           `json:"held" doc:"Whether its tournament is holding it back, so that it cannot begin yet."`
	OverTheBoard bool           `json:"over_the_board"`
	PlayAll      bool           `json:"play_all" doc:"Whether every game up to the cap is played, whatever the score."`
	// ReadyUntil has an entry for each player who has pressed Ready on a scheduled match.
	ReadyUntil map[string]time.Time `json:"ready_until,omitempty" doc:"Until when each username's Ready holds."`
	RematchID  *string              `json:"rematch_id" doc:"The latest challenge to a rematch."`
	Version    int64                `json:"version"`
	CreatedAt  time.Time            `json:"created_at"`
	FinishedAt *time.Time           `json:"finished_at"`
}

// optional is null for an empty value.
func optional[S ~string](value S) *string {
	if value == "" {
		return nil
	}
	return new(string(value))
}

// MatchOf shows a stored match, given the cards of its players.
func MatchOf(m *storage.Match, cards map[string]players.Card) *Match {
	view := &Match{
		ID: m.ID, Status: m.Status, Players: []string{}, Participants: []players.Card{}, Wins: map[string]int{},
		Draws: m.Draws, Winner: optional(cards[m.PlayerID(m.Outcome)].Username), Outcome: optional(m.Outcome),
		Reason: optional(m.Reason), Games: make([]string, len(m.Games)), CurrentGame: optional(CurrentGameID(m)),
		Rules: m.Rules, TournamentID: optional(m.TournamentID), Scheduled: m.Terms.Scheduled,
		OverTheBoard: m.Terms.OverTheBoard, ReadyUntil: map[string]time.Time{}, RematchID: optional(m.RematchID),
		Held: m.Terms.Held, PlayAll: m.Terms.PlayAll, Version: m.Version, CreatedAt: m.CreatedAt.Time(), FinishedAt: m.FinishedAt.Optional(),
	}
	for side, wins := range []int{m.FirstWins, m.SecondWins} {
		side := []match.Outcome{match.First, match.Second}[side]
		if m.PlayerID(side) == "" {
			continue
		}
		card := cards[m.PlayerID(side)]
		view.Players, view.Participants = append(view.Players, card.Username), append(view.Participants, card)
		view.Wins[card.Username] = wins
		if at := *readyAt(m, side); at != 0 && m.Status == storage.Pending {
			view.ReadyUntil[card.Username] = at.Add(readyHolds).Time()
		}
	}
	for i, game := range m.Games {
		view.Games[i] = game.ID
	}
	return view
}

// CurrentGameID returns the id of the game that a match is playing, or "".
func CurrentGameID(m *storage.Match) string {
	if m.Status.Over() || len(m.Games) == 0 || m.Games[len(m.Games)-1].Outcome != "" {
		return ""
	}
	return m.Games[len(m.Games)-1].ID
}

// MatchesOf shows stored matches, with one query for all their players.
func MatchesOf(r storage.Reader, matches []*storage.Match) ([]*Match, error) {
	var playerIDs []string
	for _, m := range matches {
		playerIDs = append(playerIDs, m.FirstID, m.SecondID)
	}
	cards, err := players.Cards(r, playerIDs...)
	views := make([]*Match, len(matches))
	for i, m := range matches {
		views[i] = MatchOf(m, cards)
	}
	return views, err
}

// Match finds a match.
func (s *Service) Match(ctx context.Context, id string) (*Match, error) {
	r := s.DB.Read(ctx)
	m, err := r.Match(id)
	if err != nil {
		return nil, err
	}
	views, err := MatchesOf(r, []*storage.Match{m})
	return views[0], err
}

// PlayerMatches lists a participant's matches, newest first.
func (s *Service) PlayerMatches(ctx context.Context, actor auth.Actor, handle string, page paging.Request) (paging.List[*Match], error) {
	return paging.ByKey(page, func(m *Match) string { return m.ID }, func(w paging.Window) ([]*Match, error) {
		r := s.DB.Read(ctx)
		player, err := r.PlayerByHandle(handle)
		if err != nil {
			return nil, err
		}
		matches, err := r.MatchesOf(actor, player.ID, w)
		if err != nil {
			return nil, err
		}
		return MatchesOf(r, matches)
	})
}
