package storage

import (
	"context"
	"reflect"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"

	"github.com/damiera/damiera/internal/storage/internal/find"
)

// ORM is for the packages below this one, each of which holds the SQL of one area.
func (r Reader) ORM(find.Pass) *gorm.DB { return r.orm }

func (tx *Tx) locking() *gorm.DB { return find.Locking(tx) }

// insertMissing adds the records whose keys are not stored yet.
func (tx *Tx) insertMissing(records any) error {
	return tx.orm.Session(&gorm.Session{CreateBatchSize: insertBatch}).
		Clauses(clause.OnConflict{DoNothing: true}).Create(records).Error
}

// emptyAsNull is the serializer "optional", for a foreign key that may be absent.
type emptyAsNull struct{}

func (emptyAsNull) Scan(ctx context.Context, field *schema.Field, record reflect.Value, stored any) error {
	text, _ := stored.(string)
	field.ReflectValueOf(ctx, record).SetString(text)
	return nil
}

func (emptyAsNull) Value(_ context.Context, _ *schema.Field, _ reflect.Value, value any) (any, error) {
	if value == "" {
		return nil, nil
	}
	return value, nil
}
