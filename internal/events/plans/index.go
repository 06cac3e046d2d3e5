package plans

import (
	"context"
	"time"

	"github.com/damiera/damiera/internal/storage"
)

const (
	indexEvery = time.Minute
	indexBatch = 100
)

// indexOld makes the tournaments that an earlier release stored searchable.
func (s *Service) indexOld(ctx context.Context) error {
	for {
		rows, err := s.DB.Read(ctx).UnindexedTournaments(indexBatch)
		if err != nil || len(rows) == 0 {
			return err
		}
		err = s.DB.Write(ctx, func(tx *storage.Tx) error {
			for _, row := range rows {
				if err := tx.IndexTournament(row); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
}
