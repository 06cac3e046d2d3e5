package prizes

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage/prizedb"
	"github.com/damiera/damiera/tournament/prize"
)

// MaxPrizes bounds a tournament's list.
const MaxPrizes = 100

const (
	maxAmount = 1_000_000
	actSet    = "prizes_set"
)

// Prize is one line of the list.
type Prize struct {
	Name     string  `json:"name" doc:"Up to 100 characters."`
	Amount   float64 `json:"amount" required:"false" doc:"Up to 1,000,000, with two decimals; 0 for a cup."`
	Category string  `json:"category,omitempty" doc:"Only for entrants of this category, whatever its case and accents."`
	Board    int     `json:"board,omitempty" doc:"In a team event, for the players of this board, by its table. Without it the prize is a team's."`
}

// PrizeTerms are what an organiser offers.
type PrizeTerms struct {
	Prizes []Prize    `json:"prizes" doc:"Up to 100. Those of one category, or of none, go to its places in this order."`
	Rule   prize.Rule `json:"rule,omitempty" enum:"highest,add_up,share" doc:"One prize each, at first; one of each list; or one each, with equal scores dividing the money. Left out, it stays."`
	ListID string     `json:"list_id,omitempty" maxLength:"100" doc:"As you read it: 409 if the list has changed."`
}

// Set replaces a tournament's prizes, even after its end. An empty list removes them.
func (s *Service) Set(ctx context.Context, actor auth.Actor, id string, terms PrizeTerms) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		before, err := prizedb.ListOf(c.Tx, id)
		if err != nil {
			return err
		}
		list, err := terms.checked(before, c.Plan.Boards)
		switch {
		case err != nil:
			return err
		case list.Rule == before.Rule && slices.Equal(list.Prizes, before.Prizes):
			return running.ErrUnchanged
		case terms.ListID != "" && terms.ListID != events.MarkOf(before):
			return fault.Conflict("prizes_changed")
		}
		if err := c.Tx.Upsert([]*prizedb.PrizeList{list}); err != nil {
			return err
		}
		return c.Log(events.LogLine(actSet, "", ""))
	})
}

func (t PrizeTerms) checked(before *prizedb.PrizeList, boards int) (*prizedb.PrizeList, error) {
	if len(t.Prizes) > MaxPrizes {
		return nil, fault.Invalid("prizes", "too_many_prizes", "Max", MaxPrizes)
	}
	list := &prizedb.PrizeList{TournamentID: before.TournamentID, Rule: cmp.Or(t.Rule, before.Rule), Prizes: []prizedb.Prize{}}
	for i, p := range t.Prizes {
		line := prizedb.Prize{Name: strings.TrimSpace(p.Name), Category: strings.TrimSpace(p.Category), Board: p.Board}
		line.Cents = centsOf(p.Amount)
		if p.Board != 0 && boards == 0 {
			return nil, fault.Invalid(Field(i, "board"), "board_prize_needs_teams")
		}
		err := cmp.Or(
			fault.CheckLine(Field(i, "name"), line.Name, 1, events.MaxName),
			fault.CheckLine(Field(i, "category"), line.Category, 0, persons.MaxCategory),
			fault.CheckRange(Field(i, "board"), p.Board, 0, boards))
		if err == nil && (p.Amount < 0 || p.Amount > maxAmount || amountOf(line.Cents) != p.Amount) {
			err = fault.Invalid(Field(i, "amount"), "bad_amount")
		}
		if err != nil {
			return nil, err
		}
		list.Prizes = append(list.Prizes, line)
	}
	return list, fault.CheckChoice("rule", list.Rule, prize.Highest, prize.AddUp, prize.Share)
}

// Field is how a refusal names a part of the prize at an index.
func Field(index int, part string) string { return fmt.Sprintf("prizes[%d].%s", index, part) }

func centsOf(amount float64) int64 { return int64(math.Round(amount * 100)) }

func amountOf(cents int64) float64 { return float64(cents) / 100 }

// Offered reports whether a tournament has prizes.
func (s *Service) Offered(ctx context.Context, id string) (bool, error) {
	list, err := prizedb.ListOf(s.DB.Read(ctx), id)
	return len(list.Prizes) > 0, err
}
