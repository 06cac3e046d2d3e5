package archive

import (
	"context"
	"iter"

	"github.com/damiera/damiera/internal/storage/archivedb"
)

// An OwnedGame is a game in one of a player's collections.
type OwnedGame struct {
	ID           string `json:"id"`
	CollectionID string `json:"collection_id"`
	PDN          string `json:"pdn"`
}

// GamesImportedBy yields the games of a player's collections, a collection at a
// time and in the order of their import. An error is the last thing yielded.
func (s *Service) GamesImportedBy(ctx context.Context, playerID string) iter.Seq2[OwnedGame, error] {
	return func(yield func(OwnedGame, error) bool) {
		r := s.db.Read(ctx)
		collections, err := archivedb.CollectionsOf(r, playerID)
		for next := 0; err == nil && len(collections) > 0; {
			var rows []*archivedb.ArchiveGame
			rows, err = archivedb.GamesOfCollection(r, collections[0].ID, next, gamesPerRead, true)
			for _, row := range rows {
				if next = row.Number + 1; !yield(OwnedGame{row.ID, row.CollectionID, row.PDN}, nil) {
					return
				}
			}
			if len(rows) < gamesPerRead {
				collections, next = collections[1:], 0
			}
		}
		if err != nil {
			yield(OwnedGame{}, err)
		}
	}
}
