package moderation

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/fairplaydb"
)

const (
	maxCheatingDays = 3650
	refundsPerWrite = 100
)

// CheatFinding is an administrator's decision that a player has cheated.
type CheatFinding struct {
	Reason string `json:"reason" doc:"For the administrators' log; 1 to 1,000 characters."`
	Days   int    `json:"days,omitempty" doc:"How far back it goes, up to 3,650. By default it covers all their games."`
}

// CheatStanding says whether a player is marked as a cheat, and lists what their victims are still owed.
type CheatStanding struct {
	MarkedAt *time.Time `json:"marked_at" doc:"Null if they are not marked."`
	Since    *time.Time `json:"since" doc:"Games that ended earlier are left alone; null if none is."`
	Points   int        `json:"points" doc:"Owed in all."`
	paging.List[Victim]
}

// Victim is someone who lost rating points to a cheat.
type Victim struct {
	Player  players.Card `json:"player"`
	Variant string       `json:"variant" enum:"$variants"`
	Games   int          `json:"games"`
	Points  int          `json:"points"`
}

// Restitution counts what one act gave back.
type Restitution struct {
	Games  int `json:"games"`
	Points int `json:"points"`
}

// onMark runs an administrator's act on the mark of an account, which is nil if it has none. Such acts take turns.
func (s *Service) onMark(
	ctx context.Context, actor auth.Actor, handle string, act func(*storage.Tx, *storage.Player, *fairplaydb.CheatMark) error,
) error {
	return s.actOn(ctx, actor, handle, func(tx *storage.Tx, playerID string) error {
		player, err := players.LockAccount(tx, playerID)
		if err != nil {
			return err
		}
		mark, err := fairplaydb.MarkOf(tx, playerID)
		if err != nil {
			return err
		}
		return act(tx, player, mark)
	})
}

// MarkCheat records a finding, in place of any earlier one. It neither shows in public nor stops the player.
func (s *Service) MarkCheat(ctx context.Context, actor auth.Actor, handle string, finding CheatFinding) error {
	return s.onMark(ctx, actor, handle, func(tx *storage.Tx, player *storage.Player, _ *fairplaydb.CheatMark) error {
		err := cmp.Or(fault.CheckText("reason", finding.Reason, 1, maxNoteLength), fault.CheckRange("days", finding.Days, 0, maxCheatingDays))
		if err != nil {
			return err
		}
		var since instant.Wall
		if finding.Days > 0 {
			since = tx.Now.Wall.Add(-time.Duration(finding.Days) * 24 * time.Hour)
		}
		if err := tx.Upsert([]fairplaydb.CheatMark{{PlayerID: player.ID, Since: since, CreatedAt: tx.Now.Wall}}); err != nil {
			return err
		}
		return logAct(tx, actor, "mark_cheat", player.ID, finding.Reason)
	})
}

// UnmarkCheat takes a finding back. Points that were given back stay.
func (s *Service) UnmarkCheat(ctx context.Context, actor auth.Actor, handle string) error {
	return s.onMark(ctx, actor, handle, func(tx *storage.Tx, player *storage.Player, mark *fairplaydb.CheatMark) error {
		if mark == nil {
			return nil
		}
		if err := tx.Delete(mark); err != nil {
			return err
		}
		return logAct(tx, actor, "unmark_cheat", player.ID, "")
	})
}

// CheatStanding reads the mark on an account.
func (s *Service) CheatStanding(ctx context.Context, actor auth.Actor, handle string, page paging.Request) (*CheatStanding, error) {
	if err := actor.RequireAdmin(); err != nil {
		return nil, err
	}
	r, standing := s.DB.Read(ctx), &CheatStanding{}
	player, err := findAccount(r, handle)
	if err != nil {
		return nil, err
	}
	mark, err := fairplaydb.MarkOf(r, player.ID)
	var debts []fairplaydb.Debt
	if mark != nil {
		standing.MarkedAt, standing.Since = mark.CreatedAt.Optional(), mark.Since.Optional()
		debts, err = fairplaydb.Debts(r, mark)
	}
	if err != nil {
		return nil, err
	}
	victims, playerIDs := make([]Victim, len(debts)), make([]string, len(debts))
	for i, debt := range debts {
		playerIDs[i], standing.Points = debt.PlayerID, standing.Points+debt.Points
	}
	cards, err := players.Cards(r, playerIDs...)
	if err != nil {
		return nil, err
	}
	for i, debt := range debts {
		victims[i] = Victim{cards[debt.PlayerID], debt.Variant, debt.Games, debt.Points}
	}
	standing.List, err = paging.Slice(page, victims)
	return standing, err
}

// GiveBackPoints returns to a marked cheat's victims what they lost, once for each game, and tells
// them. It works in short pieces, so one that was interrupted is finished by asking again.
func (s *Service) GiveBackPoints(ctx context.Context, actor auth.Actor, handle string) (given Restitution, err error) {
	for {
		var piece Restitution
		err := s.onMark(ctx, actor, handle, func(tx *storage.Tx, _ *storage.Player, mark *fairplaydb.CheatMark) (err error) {
			if mark == nil {
				return fault.Conflict("not_marked_as_cheat")
			}
			piece, err = s.giveBackSome(tx, actor, mark)
			return err
		})
		if err != nil {
			return given, err
		}
		given.Games, given.Points = given.Games+piece.Games, given.Points+piece.Points
		if piece.Games < refundsPerWrite {
			return given, nil
		}
	}
}

func (s *Service) giveBackSome(tx *storage.Tx, actor auth.Actor, mark *fairplaydb.CheatMark) (given Restitution, err error) {
	// Finding them goes through all the cheat's games.
	if err := tx.Expect(storage.Many); err != nil {
		return given, err
	}
	refunds, err := fairplaydb.RefundsDue(tx, mark, refundsPerWrite)
	if err != nil || len(refunds) == 0 {
		return given, err
	}
	if err := play.GiveBack(tx, refunds); err != nil {
		return given, err
	}
	byVictim := map[string]int{}
	for _, refund := range refunds {
		byVictim[refund.PlayerID] += refund.Points
		given.Games, given.Points = given.Games+1, given.Points+refund.Points
	}
	for playerID, points := range byVictim {
		victim, err := tx.Player(playerID)
		if err != nil {
			return given, err
		}
		notice := storage.Notice{
			Code: "points_given_back", Link: "/players/" + url.PathEscape(victim.Handle), Args: map[string]string{"Points": strconv.Itoa(points)},
		}
		if err := s.Notify(tx, notice, playerID); err != nil {
			return given, err
		}
	}
	return given, logAct(tx, actor, "give_back_points", mark.PlayerID, strconv.Itoa(given.Points))
}
