package printpages

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/engine/openings"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/match"
)

const (
	// maxGames is the most games of one match that get a score sheet each.
	maxGames = 10
	// cardGames is the most games for which a card has a box each. A longer match has only its total.
	cardGames = 4
)

// seat is a player at a board.
type seat struct {
	Name, Club string
	// Colour is theirs in the first game, and empty if a lot is still to decide it.
	Colour string
}

// board is a match with its two players, in the order in which it was paired.
type board struct {
	events.Pairing
	Seats [2]seat
	Games []game
	// Boxes are the games whose results the card takes one by one.
	Boxes []game
}

// game is what is known of a game before it is played.
type game struct {
	Number int
	// Seats has the first mover first.
	Seats [2]seat
	// DrawsOpening says that there is one, even if it is left to the arbiter and Opening is nil.
	DrawsOpening bool
	Opening      *openings.Opening
}

// colours names the side that moves first, and the other.
func (e printable) colours() [2]string {
	first := e.Rules.Variant.FirstMover()
	return [2]string{first.String(), first.Opponent().String()}
}

func (e printable) seats(p events.Pairing) [2]seat {
	seats := [2]seat{
		{Name: p.First.Name, Club: e.clubOf(p.First.ID)},
		{Name: p.Second.Name, Club: e.clubOf(p.Second.ID)},
	}
	switch colours := e.colours(); {
	case p.Starter == match.Second:
		seats[1].Colour, seats[0].Colour = colours[0], colours[1]
	case p.Starter == match.First || !p.Stage.NeedsWinner() || p.TeamBoard > 0 && !p.Decider:
		seats[0].Colour, seats[1].Colour = colours[0], colours[1]
	}
	return seats
}

// certainGames is how many games a match has at the least.
func certainGames(rules match.Rules, terms match.Terms) int {
	games := rules.Wins
	if len(rules.Openings) > 0 {
		games += games % 2
	}
	if rules.MaxGames > 0 && (terms.PlayAll || games > rules.MaxGames) {
		games = rules.MaxGames
	}
	return min(games, maxGames)
}

// board sets out a match with so many games or, for 0, with those that it is sure to have.
// Colours alternate, and each drawn opening serves two games.
func (e printable) board(p events.Pairing, games int) board {
	rules, b := e.Snapshot.RulesFor(p.Stage, p.ToFinal), board{Pairing: p, Seats: e.seats(p)}
	var drawn []int
	if round := e.Snapshot.Released(p.Slot); round != nil {
		drawn = round.Openings
	}
	order, colours := b.Seats, e.colours()
	if p.Starter == match.Second {
		slices.Reverse(order[:])
	}
	for i := range cmp.Or(games, certainGames(rules, e.Snapshot.Staging(p.Stage, nil).Terms)) {
		order[0].Colour, order[1].Colour = colours[0], colours[1]
		g := game{Number: i + 1, Seats: order, DrawsOpening: len(rules.Openings) > 0}
		if i/2 < len(drawn) {
			if opening, known := openings.ByNumber(rules.Variant, drawn[i/2]); known {
				g.Opening = &opening
			}
		}
		b.Games = append(b.Games, g)
		slices.Reverse(order[:])
	}
	if len(b.Games) > 1 && len(b.Games) == rules.MaxGames && len(b.Games) <= cardGames {
		b.Boxes = b.Games
	}
	return b
}

// Ply is a move of the drawn opening, counted from 0.
func (g game) Ply(index int) string {
	if g.Opening == nil {
		return ""
	}
	return g.Opening.Moves[index].String()
}

func printCards(v *ui.Visit, e printable) error { return printBoards(v, e, "print_cards", 0) }

func printScoreSheets(v *ui.Visit, e printable) error {
	games, err := askedNumber(v, "games", maxGames)
	if err != nil {
		return err
	}
	return printBoards(v, e, "print_score_sheets", games)
}

func printBoards(v *ui.Visit, e printable, page string, games int) error {
	round, err := askedRound(v, e)
	if err != nil {
		return err
	}
	played := slices.DeleteFunc(e.matchesOf(round), func(p events.Pairing) bool { return p.Second == nil || !e.OverTheBoard })
	pairings, err := paging.Slice(paging.Request{Limit: paging.MaxLimit, Cursor: v.QueryParam("cursor")}, played)
	if err != nil {
		return err
	}
	boards := make([]board, len(pairings.Items))
	for i, p := range pairings.Items {
		boards[i] = e.board(p, games)
	}
	return v.Render(page, struct {
		printable
		Boards []board
		Next   *string
	}{e, boards, pairings.Next})
}
