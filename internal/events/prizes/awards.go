package prizes

import (
	"context"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/prizedb"
	"github.com/damiera/damiera/tournament/prize"
	"github.com/damiera/damiera/tournament/team"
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
	Payouts     []Payout   `json:"payouts" doc:"What each player is paid in all, in rank order. Teams come before their players."`
	ListID      string     `json:"list_id" doc:"Names the list as it stands."`
}

// Award is a prize, its winner, and why.
type Award struct {
	Prize
	Player      *string       `json:"player" doc:"The winner's handle, or null."`
	Participant *players.Card `json:"participant,omitempty"`
	Team        *players.Card `json:"team,omitempty" doc:"That of the winner of a board's prize."`
	Rank        int           `json:"rank,omitempty" doc:"The winner's, in the standings or the board's table."`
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
	view := Awards{
		Items:    make([]Award, len(list.Prizes)),
		Awarding: Awarding{Rule: list.Rule, Provisional: !snap.Row.Status.Over(), Payouts: []Payout{}, ListID: events.MarkOf(list)},
	}
	var tables map[int][]contender
	if len(list.Prizes) > 0 && snap.Started() && snap.Row.Status != storage.Cancelled {
		tables = contenders(snap)
	}
	rewarded := map[string]bool{}
	for board := range team.MaxBoards + 1 {
		// Someone who played on several boards takes the prize of the highest.
		view.give(list, board, slices.DeleteFunc(tables[board], func(c contender) bool { return rewarded[c.card.ID] }))
		for _, award := range view.Items {
			if award.Participant != nil && list.Rule != prize.AddUp {
				rewarded[award.Participant.ID] = true
			}
		}
	}
	return view, nil
}

// give awards the prizes of one board or, for 0, those of the standings.
func (a *Awards) give(list *prizedb.PrizeList, board int, table []contender) {
	var offered []prize.Prize
	var listedAt []int
	for i, p := range list.Prizes {
		if p.Board == board {
			offered, listedAt = append(offered, prize.Prize{Category: words.Key(p.Category), Cents: p.Cents}), append(listedAt, i)
		}
	}
	finishers := make([]prize.Finisher, len(table))
	for i, c := range table {
		finishers[i] = c.Finisher
	}
	out := prize.Give(offered, finishers, list.Rule)
	for i, given := range out.Awards {
		p := list.Prizes[listedAt[i]]
		award := Award{Prize: Prize{p.Name, amountOf(p.Cents), p.Category, p.Board}, Tied: given.Tied, SharedAmong: given.SharedAmong}
		if given.Winner != prize.Nobody {
			winner := table[given.Winner]
			award.Player, award.Participant, award.Rank, award.Points = &winner.card.Username, &winner.card, winner.Rank, winner.points
			award.Team = winner.team
		}
		for _, other := range given.Passed {
			award.PassedOver = append(award.PassedOver, PassedOver{table[out.Awards[other].Winner].card, list.Prizes[listedAt[other]].Name})
		}
		a.Items[listedAt[i]] = award
	}
	for i, cents := range out.Paid {
		if cents > 0 {
			a.pay(table[i].card, cents)
		}
	}
}

func (a *Awards) pay(card players.Card, cents int64) {
	at := slices.IndexFunc(a.Payouts, func(p Payout) bool { return p.Player == card.Username })
	if at < 0 {
		at, a.Payouts = len(a.Payouts), append(a.Payouts, Payout{Player: card.Username, Participant: card})
	}
	a.Payouts[at].Amount = amountOf(centsOf(a.Payouts[at].Amount) + cents)
}

// A contender is an entrant, or a team's player, who may take a prize.
type contender struct {
	prize.Finisher
	card   players.Card
	team   *players.Card
	points float64
}

// contenders lists them best first: those of the standings under 0, and those of each board under its number.
func contenders(snap *reading.Snapshot) map[int][]contender {
	tables := map[int][]contender{}
	for _, row := range snap.Event().Placed(snap.Ranking()) {
		finisher := prize.Finisher{Category: words.Key(snap.Entry(row.Entrant.ID).Category), Rank: row.Rank, Score: row.Points}
		// Points do not order a bracket: there, those who got equally far are level.
		if snap.Traits().Bracket {
			finisher.Score = -float64(row.Rank)
		}
		tables[0] = append(tables[0], contender{finisher, *snap.Cards[row.Entrant.ID], nil, row.Points})
	}
	for _, table := range snap.BoardTables() {
		for _, row := range table.Rows {
			if row.Played > 0 && row.Status != events.Disqualified && !snap.Entry(row.Team.ID).Disqualified {
				finisher := prize.Finisher{Category: words.Key(row.Category), Rank: row.Rank, Score: row.Points}
				tables[table.Board] = append(tables[table.Board], contender{finisher, row.Participant, row.Team, row.Points})
			}
		}
	}
	return tables
}
