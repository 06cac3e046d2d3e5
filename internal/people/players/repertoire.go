package players

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/openings"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// RepertoireGames is how many of the latest games with each colour a repertoire counts.
	RepertoireGames = 1000
	listedMeetings  = 10
	openingPlies    = len(openings.Opening{}.Moves)
)

// Repertoire is a player's results in public games played here, by colour and by opening.
type Repertoire struct {
	White    Record          `json:"white"`
	Black    Record          `json:"black"`
	Openings []OpeningRecord `json:"openings" doc:"The most played first. Games from a set position, or of under three plies, have none."`
	Partial  bool            `json:"partial" doc:"Only the latest 1,000 games with a colour were counted."`
	Against  *HeadToHead     `json:"against,omitempty" doc:"If an opponent was named. All the rest then counts only the games against them."`
}

// OpeningRecord is a player's results with one colour after the same first three plies.
type OpeningRecord struct {
	Variant string `json:"variant" enum:"$variants"`
	Colour  string `json:"colour" enum:"white,black"`
	Number  int    `json:"number,omitempty" doc:"In the variant's list of openings, if it is there."`
	Moves   string `json:"moves"`
	Record
}

// HeadToHead is a player's score in all public games against one opponent.
type HeadToHead struct {
	Rival
	Latest []Meeting `json:"latest" doc:"Up to 10 games, newest first."`
}

// Meeting is a game from one player's side.
type Meeting struct {
	GameID     string    `json:"game_id"`
	Variant    string    `json:"variant" enum:"$variants"`
	Colour     string    `json:"colour" enum:"white,black"`
	Outcome    string    `json:"outcome" enum:"won,drawn,lost"`
	FinishedAt time.Time `json:"finished_at"`
}

// Games counts them all.
func (r Record) Games() int { return r.Wins + r.Draws + r.Losses }

// Percent is the share of the points that were scored.
func (r Record) Percent() int { return (100*r.Wins + 50*r.Draws + r.Games()/2) / max(r.Games(), 1) }

// add counts a game that the player had with a colour, and names its outcome.
func (r *Record) add(result engine.Result, colour engine.Color) string {
	switch {
	case result == engine.Draw:
		r.Draws++
		return "drawn"
	case (result == engine.WhiteWins) == (colour == engine.White):
		r.Wins++
		return "won"
	}
	r.Losses++
	return "lost"
}

// Repertoire counts a player's results; only against one opponent if a handle is given. It is the same for every reader.
func (s *Service) Repertoire(ctx context.Context, actor auth.Actor, handle, against string) (*Repertoire, error) {
	r, all := s.DB.Read(ctx), &Repertoire{Openings: []OpeningRecord{}}
	player, err := r.PlayerByHandle(handle)
	if err != nil {
		return nil, err
	}
	var opponentID string
	if against = strings.TrimSpace(against); against != "" {
		if all.Against, err = headToHead(r, actor, player.ID, against); err != nil {
			return nil, err
		}
		opponentID = all.Against.Opponent.ID
	}
	for colour, record := range map[engine.Color]*Record{engine.White: &all.White, engine.Black: &all.Black} {
		games, err := r.LatestResults(player.ID, colour, opponentID, RepertoireGames+1)
		if err != nil {
			return nil, err
		}
		if len(games) > RepertoireGames {
			games, all.Partial = games[:RepertoireGames], true
		}
		for _, game := range games {
			if outcome := record.add(game.Result, colour); all.Against != nil {
				all.Against.Latest = append(all.Against.Latest, Meeting{game.ID, game.Variant, colour.String(), outcome, game.FinishedAt.Time()})
			}
		}
		all.Openings = append(all.Openings, byOpening(games, colour)...)
	}
	slices.SortFunc(all.Openings, func(a, b OpeningRecord) int {
		return cmp.Or(b.Games()-a.Games(), strings.Compare(b.Colour, a.Colour), strings.Compare(a.Variant+a.Moves, b.Variant+b.Moves))
	})
	if h := all.Against; h != nil {
		slices.SortFunc(h.Latest, func(a, b Meeting) int {
			return cmp.Or(b.FinishedAt.Compare(a.FinishedAt), strings.Compare(b.GameID, a.GameID))
		})
		h.Latest = h.Latest[:min(len(h.Latest), listedMeetings)]
	}
	return all, nil
}

func headToHead(r storage.Reader, actor auth.Actor, playerID, against string) (*HeadToHead, error) {
	if err := fault.CheckLine("against", against, 1, maxSearchLength); err != nil {
		return nil, err
	}
	if _, err := r.See(actor, storage.PlayerSubject, against); err != nil {
		return nil, unknownOpponent(err, against)
	}
	opponent, err := r.PlayerByHandle(against)
	if err != nil {
		return nil, unknownOpponent(err, against)
	}
	h := &HeadToHead{Rival: Rival{Opponent: CardOf(opponent)}, Latest: []Meeting{}}
	scores, err := r.Rivalries(auth.Actor{}, playerID, opponent.ID, 0, 1)
	for _, score := range scores {
		h.Record = Record{Wins: score.Wins, Draws: score.Draws, Losses: score.Losses}
	}
	return h, err
}

func unknownOpponent(err error, handle string) error {
	if fault.Is(err, "not_found") {
		return fault.Invalid("against", "unknown_player", "Name", handle)
	}
	return err
}

func byOpening(games []*storage.Game, colour engine.Color) (lines []OpeningRecord) {
	// named gives the opening of each order of moves, so that each is replayed once.
	named, records := map[string]OpeningRecord{}, map[OpeningRecord]Record{}
	for _, game := range games {
		moves := strings.Fields(game.Moves)
		if game.StartFEN != "" || len(moves) < openingPlies {
			continue
		}
		played := strings.Join(moves[:openingPlies], " ")
		opening, known := named[game.Variant+played]
		if !known {
			opening = OpeningRecord{Variant: game.Variant, Colour: colour.String(), Moves: played}
			if listed, found := listedOpening(game.Variant, moves[:openingPlies]); found {
				opening.Number, opening.Moves = listed.Number, listed.String()
			}
			named[game.Variant+played] = opening
		}
		record := records[opening]
		record.add(game.Result, colour)
		records[opening] = record
	}
	for opening, record := range records {
		opening.Record = record
		lines = append(lines, opening)
	}
	return lines
}

func listedOpening(variantName string, texts []string) (openings.Opening, bool) {
	variant, err := engine.ParseVariant(variantName)
	if err != nil {
		return openings.Opening{}, false
	}
	position, moves := variant.Start(), make([]engine.Move, len(texts))
	for i, text := range texts {
		if moves[i], err = position.ParseMove(text); err != nil {
			return openings.Opening{}, false
		}
		position = position.Play(moves[i])
	}
	return openings.Identify(variant, moves)
}
