package play

import (
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/fairplaydb"
)

// GiveBack adds the points of one or more refunds to their players' ratings, and records them.
// A rating's deviation and its count of games stay as they are.
func GiveBack(tx *storage.Tx, refunds []fairplaydb.RatingRefund) error {
	for i := range refunds {
		refund := &refunds[i]
		ratings, err := tx.LockRatings(refund.Variant, refund.PlayerID)
		if err != nil {
			return err
		}
		rating := ratings[refund.PlayerID]
		rating.Value += float64(refund.Points)
		if err := tx.Update(rating); err != nil {
			return err
		}
		refund.Value, refund.CreatedAt = rating.Value, tx.Now.Wall
	}
	return tx.Insert(refunds)
}
