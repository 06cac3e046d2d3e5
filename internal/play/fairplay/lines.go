package fairplay

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/play/fairplay/method"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/fairplaydb"
	"github.com/damiera/damiera/tournament/match"
)

// normMeasures is how many of a band's latest measures make its norm.
const normMeasures = 3000

// FairPlayLine is one player's games in one variant and at one speed.
type FairPlayLine struct {
	Player  players.Card `json:"player"`
	Variant string       `json:"variant" enum:"$variants"`
	Speed   match.Speed  `json:"speed" enum:"bullet,blitz,rapid,classical,correspondence,untimed"`
	Rating  int          `json:"rating" doc:"The mean of their ratings before these games."`
	From    int          `json:"norm_from" doc:"The lowest rating of those with whom they are compared."`
	To      int          `json:"norm_to" doc:"The highest."`
	Games   int          `json:"games"`
	method.Comparison
	Latest []MeasuredGame `json:"latest" doc:"Up to 100 of the games, newest first."`
}

// MeasuredGame is a player's figures in one game.
type MeasuredGame struct {
	GameID     string    `json:"game_id"`
	Choices    int       `json:"choices"`
	Loss       float64   `json:"loss"`
	Variation  *float64  `json:"variation"`
	FinishedAt time.Time `json:"finished_at"`
}

// Shown rounds a stored measure.
func Shown(m fairplaydb.Measure) MeasuredGame {
	game := MeasuredGame{GameID: m.GameID, Choices: m.Choices, Loss: method.Rounded(m.Loss), FinishedAt: m.FinishedAt.Time()}
	if m.Timed > 0 {
		game.Variation = new(method.Rounded(m.Variation))
	}
	return game
}

// A pool is the games that are played alike.
type pool struct {
	variant string
	speed   match.Speed
}

func sampleOf(m fairplaydb.Measure) method.Sample {
	return method.Sample{Choices: m.Choices, Loss: m.Loss, Timed: m.Timed, Variation: m.Variation}
}

// linesOf puts the flagged lines first, and the others by name, so that their order suggests nothing.
func linesOf(r storage.Reader, measures []fairplaydb.Measure) (lines []FairPlayLine, err error) {
	type key struct {
		pool
		playerID string
	}
	groups, playerIDs := map[key][]fairplaydb.Measure{}, []string{}
	for _, m := range measures {
		k := key{pool{m.Variant, m.Speed}, m.PlayerID}
		if groups[k] = append(groups[k], m); len(groups[k]) == 1 {
			playerIDs = append(playerIDs, m.PlayerID)
		}
	}
	cards, err := players.Cards(r, playerIDs...)
	if err != nil {
		return nil, err
	}
	site := norms{r, map[band]map[string]method.Total{}}
	for k, group := range groups {
		line, total := FairPlayLine{Player: cards[k.playerID], Variant: k.variant, Speed: k.speed, Games: len(group)}, method.Total{}
		for i, m := range group {
			total.Add(sampleOf(m))
			if line.Rating += m.Rating; i < latestGames {
				line.Latest = append(line.Latest, Shown(m))
			}
		}
		line.Rating /= len(group)
		line.From = method.BandOf(line.Rating)
		others, err := site.others(band{k.pool, line.From}, k.playerID)
		if err != nil {
			return nil, err
		}
		line.To, line.Comparison = line.From+method.BandWidth-1, method.Compare(total, others)
		lines = append(lines, line)
	}
	slices.SortFunc(lines, func(a, b FairPlayLine) int { return cmp.Compare(a.order(), b.order()) })
	return lines, nil
}

func (l *FairPlayLine) order() string {
	place := "2"
	if l.Finding == method.Flagged {
		place = "1"
	}
	return strings.ToLower(strings.Join([]string{place, l.Player.Name, l.Player.ID, l.Variant, string(l.Speed)}, " "))
}

type band struct {
	pool
	from int
}

// norms reads each band once, and keeps its totals by player.
type norms struct {
	r    storage.Reader
	read map[band]map[string]method.Total
}

func (n norms) others(b band, playerID string) (others []method.Total, err error) {
	if n.read[b] == nil {
		measures, err := fairplaydb.OfBand(n.r, b.variant, b.speed, b.from, normMeasures)
		if err != nil {
			return nil, err
		}
		n.read[b] = map[string]method.Total{}
		for _, m := range measures {
			total := n.read[b][m.PlayerID]
			total.Add(sampleOf(m))
			n.read[b][m.PlayerID] = total
		}
	}
	for id, total := range n.read[b] {
		if id != playerID && total.Games >= method.MinGames {
			others = append(others, total)
		}
	}
	return others, nil
}
