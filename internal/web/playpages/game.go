package playpages

import (
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/web/ui"
)

// scoresheetGames is how many of a match's games are listed beside the board.
const scoresheetGames = 6

// inGame runs a player's act, and shows the game after it.
func inGame[T any](act func(v *ui.Visit, gameID string) (T, error)) ui.Handler {
	return ui.Known(func(v *ui.Visit) error {
		if _, err := act(v, v.Param("id")); err != nil {
			return v.Refuse(err, showGame)
		}
		return v.Redirect("/games/" + v.Param("id"))
	})
}

func makeMove(v *ui.Visit, id string) (*play.GameState, error) {
	request := play.MoveRequest{Ply: v.Form.Number("ply", -1), Takebacks: v.Form.OptionalNumber("takebacks"), Move: v.Form.Text("move")}
	if v.Form.Err != nil {
		return nil, v.Form.Err
	}
	return v.App.Play.Move(v.Ctx, v.Viewer, id, request)
}

func readyForGame(v *ui.Visit, id string) (*play.Game, error) {
	return v.App.Play.Ready(v.Ctx, v.Viewer, id)
}

func offerDraw(v *ui.Visit, id string) (*play.Game, error) {
	return v.App.Play.OfferDraw(v.Ctx, v.Viewer, id)
}

func answerDraw(v *ui.Visit, id string) (*play.Game, error) {
	return v.App.Play.AnswerDraw(v.Ctx, v.Viewer, id, v.Form.Checked("accept"))
}

func resignGame(v *ui.Visit, id string) (*play.Game, error) {
	return v.App.Play.Resign(v.Ctx, v.Viewer, id)
}

func claimGame(v *ui.Visit, id string) (*play.Game, error) {
	return v.App.Play.Claim(v.Ctx, v.Viewer, id)
}

type gamePage struct {
	*play.Game
	Contest matchPage
	// Seats are White's and Black's. Mine and Theirs are nil for a spectator.
	Seats        []gameSeat
	Mine, Theirs *gameSeat
	Orientation  string
	// Offset is 1 when a set position gives the first move to the side that usually moves second.
	Offset                int
	TurnUpBy, ClockStarts *time.Time
	Claimable             bool
}

type gameSeat struct {
	play.Seat
	Colour    string
	Wins      int
	Suspended bool
	// Clock is empty in an untimed game.
	Clock string
}

func showGame(v *ui.Visit) error {
	game, err := v.App.Play.Game(v.Ctx, v.Param("id"))
	if err != nil {
		return err
	}
	page := gamePage{Game: game, Orientation: engine.White.String()}
	if page.Contest, err = readMatchPage(v, game.MatchID, paging.Request{Limit: paging.MaxLimit}); err != nil {
		return err
	}
	suspended, err := v.App.Players.Suspended(v.Ctx, game.WhitePlayer.ID, game.BlackPlayer.ID)
	if err != nil {
		return err
	}
	page.seat(v, suspended)
	page.setDeadlines(v.Now())
	blackStarts := strings.HasPrefix(game.StartFEN, "B")
	if blackStarts != (page.Contest.Rules.Variant.FirstMover() == engine.Black) {
		page.Offset = 1
	}
	return v.Render("game", page)
}

func (p *gamePage) seat(v *ui.Visit, suspended map[string]bool) {
	p.Seats = []gameSeat{
		{Seat: p.WhitePlayer, Colour: engine.White.String(), Wins: p.Contest.Wins[p.White]},
		{Seat: p.BlackPlayer, Colour: engine.Black.String(), Wins: p.Contest.Wins[p.Black]},
	}
	if p.Clock != nil {
		p.Seats[0].Clock = v.TimeLeft(time.Duration(p.Clock.WhiteMS) * time.Millisecond)
		p.Seats[1].Clock = v.TimeLeft(time.Duration(p.Clock.BlackMS) * time.Millisecond)
	}
	for i, seat := range p.Seats {
		p.Seats[i].Suspended = suspended[seat.ID]
		if seat.ID == v.Viewer.PlayerID {
			p.Mine, p.Theirs, p.Orientation = &p.Seats[i], &p.Seats[1-i], seat.Colour
		}
	}
}

func (p *gamePage) setDeadlines(now time.Time) {
	after := func(ms int64) *time.Time { return new(now.Add(time.Duration(ms) * time.Millisecond)) }
	switch {
	case p.Clock == nil:
		p.Claimable = p.ClaimableAt != nil && now.After(*p.ClaimableAt) && p.Theirs != nil && p.Turn == p.Theirs.Colour
	case p.Clock.TurnUpMS != nil:
		p.TurnUpBy = after(*p.Clock.TurnUpMS)
	case p.Clock.StartsInMS > 0:
		p.ClockStarts = after(p.Clock.StartsInMS)
	}
}

// Victor is the seat that won the game, if one did.
func (p gamePage) Victor() *gameSeat {
	for i, seat := range p.Seats {
		if p.Result != nil && *p.Result == seat.Colour {
			return &p.Seats[i]
		}
	}
	return nil
}

// MoveRows are the moves two by two, as a score sheet has them.
func (p gamePage) MoveRows() [][]string {
	return slices.Collect(slices.Chunk(append(slices.Repeat([]string{"…"}, p.Offset), p.Moves...), 2))
}

// Recent are the last games of the match up to the one after this.
func (p gamePage) Recent() []play.GameSummary {
	games := p.Contest.Played.Items
	end := min(max(p.Number+1, scoresheetGames), len(games))
	return games[max(end-scoresheetGames, 0):end]
}
