package prizes

import (
	"context"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/prizedb"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/prize"
)

// Awards are a tournament's prizes in the order listed, with who has them.
type Awards struct {
	Items []Award
	Awarding
}

// Awarding is what holds for the whole list.
type Awarding struct {
	Rule        prize.Rule `json:"rule" enum:"highest,add_up,share"`
	Provisional bool       `json:"provisional" doc:"The event has not finished."`
	Payouts     []Payout   `json:"payouts" doc:"What each player is paid in all, in rank order."`
	ListID      string     `json:"list_id" doc:"Names the list as it stands."`
}

// Award is a prize, its winner, and why.
type Award struct {
	Prize
	Player      *string       `json:"player" doc:"The winner's handle, or null."`
	Participant *players.Card `json:"participant,omitempty"`
	Rank        int           `json:"rank,omitempty" doc:"The winner's, in the standings."`
	Points      float64       `json:"points,omitempty"`
	PassedOver  []PassedOver  `json:"passed_over,omitempty" doc:"Those placed better who took a prize of another list instead."`
	Tied        bool          `json:"tied,omitempty" doc:"The next in line has the same rank: the order of the standings decided."`
	SharedAmong int           `json:"shared_among,omitempty" doc:"How many divide its amount; payouts has their shares."`
}

// PassedOver is someone who has another prize.
type PassedOver struct {
	Participant players.Card `json:"participant"`
	Prize       string       `json:"prize" doc:"Its name."`
}

// Payout is all the money of one player.
type Payout struct {
	Player      string       `json:"player"`
	Participant players.Card `json:"participant"`
	Amount      float64      `json:"amount"`
}

// Awards gives out a tournament's prizes as its standings are now.
func (s *Service) Awards(ctx context.Context, id string) (Awards, error) {
	snap, err := s.reading.Read(ctx, id)
	if err != nil {
		return Awards{}, err
	}
	return s.AwardsIn(ctx, snap)
}

// AwardsIn is Awards for a tournament that has been read.
func (s *Service) AwardsIn(ctx context.Context, snap *reading.Snapshot) (Awards, error) {
	list, err := prizedb.ListOf(s.DB.Read(ctx), snap.Row.ID)
	if err != nil {
		return Awards{}, err
	}
	var placed []tournament.Standing
	if len(list.Prizes) > 0 && snap.Started() && snap.Row.Status != storage.Cancelled {
		placed = snap.Event().Placed(snap.Ranking())
	}
	offered := make([]prize.Prize, len(list.Prizes))
	for i, p := range list.Prizes {
		offered[i] = prize.Prize{Category: words.Key(p.Category), Cents: p.Cents}
	}
	out := prize.Give(offered, finishers(snap, placed), list.Rule)
	cardAt := func(i int) players.Card { return *snap.Cards[placed[i].Entrant.ID] }

	view := Awards{Awarding: Awarding{Rule: list.Rule, Provisional: !snap.Row.Status.Over(), Payouts: []Payout{}, ListID: events.MarkOf(list)}}
	for i, given := range out.Awards {
		p := list.Prizes[i]
		award := Award{Prize: Prize{p.Name, amountOf(p.Cents), p.Category}, Tied: given.Tied, SharedAmong: given.SharedAmong}
		if given.Winner != prize.Nobody {
			card, row := cardAt(given.Winner), placed[given.Winner]
			award.Player, award.Participant, award.Rank, award.Points = &card.Username, &card, row.Rank, row.Points
		}
		for _, other := range given.Passed {
			award.PassedOver = append(award.PassedOver, PassedOver{cardAt(out.Awards[other].Winner), list.Prizes[other].Name})
		}
		view.Items = append(view.Items, award)
	}
	for i, cents := range out.Paid {
		if cents > 0 {
			view.Payouts = append(view.Payouts, Payout{cardAt(i).Username, cardAt(i), amountOf(cents)})
		}
	}
	return view, nil
}

func finishers(snap *reading.Snapshot, placed []tournament.Standing) []prize.Finisher {
	all := make([]prize.Finisher, len(placed))
	for i, row := range placed {
		all[i] = prize.Finisher{Category: words.Key(snap.Entry(row.Entrant.ID).Category), Rank: row.Rank, Score: row.Points}
		// Points do not order a bracket: there, those who got equally far are level.
		if snap.Traits().Bracket {
			all[i].Score = -float64(row.Rank)
		}
	}
	return all
}
