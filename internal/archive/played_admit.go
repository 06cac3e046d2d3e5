package archive

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

const admissionsPerWrite = 100

var errRaced = errors.New("another process did this work first")

// queuePlayed is all that the end of a game has to wait for.
func queuePlayed(tx *storage.Tx, game *storage.Game) error {
	return tx.Insert(&archivedb.QueuedGame{ID: ids.New(), GameID: game.ID})
}

// admitPlayed moves the public games that have ended from the queue to the archive.
// One that is there already, whose score sheet was corrected or whose tournament renamed, is replaced.
func (s *Service) admitPlayed(ctx context.Context) error {
	for pace := s.newPace(admissionsPerWrite); ; {
		limit := pace.items
		queue, err := archivedb.ArchiveQueue(s.db.Read(ctx), limit)
		if err != nil || len(queue) == 0 {
			return err
		}
		var gameIDs []string
		for _, entry := range queue {
			gameIDs = append(gameIDs, entry.GameID)
		}
		rows, err := s.playedRows(s.db.Read(ctx), gameIDs)
		if err != nil {
			return err
		}
		err = s.change(ctx, func(tx *storage.Tx, state *archivedb.ArchiveState) error {
			defer pace.since(time.Now())
			if whole, err := archivedb.Dequeue(tx, queue); err != nil || !whole {
				return cmp.Or(err, errRaced)
			}
			former, err := archivedb.ArchiveGamesByID(tx, gameIDs)
			if err != nil {
				return err
			}
			// Asked under the archive's lock, so that no game slips past withdrawHidden.
			public, err := tx.PublicGames(gameIDs)
			if err != nil {
				return err
			}
			rows = slices.DeleteFunc(rows, func(row *archivedb.ArchiveGame) bool { return !slices.Contains(public, row.ID) })
			keepFingerprints(former, rows)
			return replaceGames(tx, state, former, rows)
		})
		if errors.Is(err, errRaced) {
			continue
		} else if err != nil || len(queue) < limit {
			return err
		}
	}
}

// keepFingerprints lets a game in which only names have changed stay one with its imported copies.
func keepFingerprints(former, rows []*archivedb.ArchiveGame) {
	for _, old := range former {
		if at := slices.IndexFunc(rows, func(row *archivedb.ArchiveGame) bool { return row.ID == old.ID && row.PDN == old.PDN }); at >= 0 {
			rows[at].Fingerprint = old.Fingerprint
		}
	}
}

// playedRows leaves out the games in which no move was made, and a visitor's against the computer.
func (s *Service) playedRows(r storage.Reader, gameIDs []string) ([]*archivedb.ArchiveGame, error) {
	games, err := r.Games(gameIDs)
	if err != nil {
		return nil, err
	}
	c, err := castOf(r, games)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(games, func(a, b *storage.Game) int { return cmp.Compare(a.FinishedAt, b.FinishedAt) })
	var rows []*archivedb.ArchiveGame
	for _, played := range games {
		byVisitor := c.players[played.WhiteID].Kind == storage.Visitor || c.players[played.BlackID].Kind == storage.Visitor
		if played.Ply == 0 || byVisitor && play.AgainstComputer(played) {
			continue
		}
		game, err := s.recordOf(played, c)
		if err != nil {
			s.core.Log.Error("a game cannot be archived", "error", err)
			continue
		}
		row := playedRow(played, game, c)
		game.Tags, game.Main.Nodes = nil, game.Main.Nodes[:min(len(game.Main.Nodes), pdn.MaxMoves)]
		for i := range game.Main.Nodes {
			game.Main.Nodes[i].Clock = nil
		}
		row.PDN = game.String()
		rows = append(rows, row)
	}
	return rows, nil
}

func playedRow(played *storage.Game, game *pdn.Game, c cast) *archivedb.ArchiveGame {
	row := newRow(played.ID, game)
	row.WhiteID, row.BlackID, row.Event = played.WhiteID, played.BlackID, c.events[played.TournamentID]
	row.White, row.Black = fixedName(c.players[played.WhiteID]), fixedName(c.players[played.BlackID])
	return row
}

// fixedName is empty for an account, which is searched for by id since it can
// be renamed or deleted.
func fixedName(player *storage.Player) string {
	if player.Kind == storage.Guest || player.Kind == storage.Computer {
		return displayName(player)
	}
	return ""
}
