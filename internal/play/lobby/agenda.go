package lobby

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
)

const noticesShown = 20

// Agenda is everything that awaits a player.
type Agenda struct {
	Incoming []*Challenge  `json:"incoming"`
	Outgoing []*Challenge  `json:"outgoing" doc:"Their own challenges, and their wait for quick pairing."`
	Games    []AgendaGame  `json:"games" doc:"The games in progress."`
	Matches  []*play.Match `json:"matches" doc:"The scheduled matches still to begin."`
	Notices  []Notice      `json:"notices"`
}

// AgendaGame is a game as one of its players sees it.
type AgendaGame struct {
	play.GameSummary
	Colour   string `json:"colour" enum:"white,black"`
	YourTurn bool   `json:"your_turn"`
	Realtime bool   `json:"realtime" doc:"Whether its clock counts minutes. The moves of such a game do not refresh the topic me."`
}

// Notice is a message to a player: the translation "notice.CODE" with Args.
type Notice struct {
	ID        string            `json:"id"`
	Code      string            `json:"code"`
	Args      map[string]string `json:"args,omitempty"`
	Link      string            `json:"link" doc:"The path of the page it is about."`
	CreatedAt time.Time         `json:"created_at"`
}

// Agenda returns what awaits the actor.
func (s *Service) Agenda(ctx context.Context, actor auth.Actor) (*Agenda, error) {
	if err := actor.RequireOrVisitor(auth.ScopeRead); err != nil {
		return nil, err
	}
	return s.agenda(s.DB.Read(ctx), actor.PlayerID)
}

func (s *Service) agenda(r storage.Reader, playerID string) (*Agenda, error) {
	agenda := &Agenda{Incoming: []*Challenge{}, Outgoing: []*Challenge{}, Games: []AgendaGame{}, Notices: []Notice{}}
	for _, fill := range []func(storage.Reader, string, *Agenda) error{addChallenges, s.addGames, addMatches, addNotices} {
		if err := fill(r, playerID, agenda); err != nil {
			return nil, err
		}
	}
	return agenda, nil
}

func addChallenges(r storage.Reader, playerID string, agenda *Agenda) error {
	pending, err := r.PendingChallengesOf(playerID)
	if err != nil {
		return err
	}
	challenges, err := challengesOf(r, pending...)
	for _, c := range challenges {
		if c.ChallengerPlayer.ID == playerID {
			agenda.Outgoing = append(agenda.Outgoing, c)
		} else {
			agenda.Incoming = append(agenda.Incoming, c)
		}
	}
	return err
}

func (s *Service) addGames(r storage.Reader, playerID string, agenda *Agenda) error {
	games, err := r.OpenGamesOf(playerID)
	if err != nil {
		return err
	}
	summaries, err := s.play.Summaries(r, games)
	for i, g := range games {
		colour, _ := g.ColorOf(playerID)
		agenda.Games = append(agenda.Games, AgendaGame{
			GameSummary: summaries[i], Colour: colour.String(),
			YourTurn: g.Turn() == colour && g.Status == storage.Active, Realtime: g.Realtime(),
		})
	}
	return err
}

func addMatches(r storage.Reader, playerID string, agenda *Agenda) error {
	pending, err := r.PendingMatchesOf(playerID)
	if err != nil {
		return err
	}
	var scheduled []*storage.Match
	for _, m := range pending {
		if m.Terms.Scheduled && !m.Terms.Held {
			scheduled = append(scheduled, m)
		}
	}
	agenda.Matches, err = play.MatchesOf(r, scheduled)
	return err
}

func addNotices(r storage.Reader, playerID string, agenda *Agenda) error {
	notices, err := r.Notices(playerID, noticesShown)
	if err != nil {
		return err
	}
	var namedIDs []string
	for _, n := range notices {
		if id, names := n.Args[storage.NamedPlayer]; names {
			namedIDs = append(namedIDs, id)
		}
	}
	named, err := players.Cards(r, namedIDs...)
	for _, n := range notices {
		if card, names := named[n.Args[storage.NamedPlayer]]; names {
			n.Args["Name"] = card.Name
		}
		agenda.Notices = append(agenda.Notices, Notice{ID: n.ID, Code: n.Code, Args: n.Args, Link: n.Link, CreatedAt: n.CreatedAt.Time()})
	}
	return err
}

// DismissNotice removes one of the actor's notices, if it is still there.
func (s *Service) DismissNotice(ctx context.Context, actor auth.Actor, id string) error {
	if err := actor.RequireOrVisitor(auth.ScopePlay); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error { return s.DropNotice(tx, actor.PlayerID, id) })
}

func theActorsOwn(_ context.Context, actor auth.Actor, asked string) (string, error) {
	if asked != "" {
		return "", fault.NotFound("topic")
	}
	return actor.PlayerID, actor.RequireOrVisitor(auth.ScopeRead)
}

func (s *Service) agendaSnapshot(ctx context.Context, playerID string) (live.Snapshot, error) {
	agenda, err := s.agenda(s.DB.Read(ctx), playerID)
	return live.Snapshot{Data: agenda}, err
}
