package storage

import "github.com/damiera/damiera/internal/storage/internal/find"

// CountNameChange notes that a participant's handle, name or kind has changed, or that they have become a bot.
func (tx *Tx) CountNameChange() error {
	return tx.orm.Exec("INSERT INTO name_changes VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET count = name_changes.count + 1").Error
}

// NameChanges is how many there have been.
func (r Reader) NameChanges() (int64, error) {
	counts, err := find.All[int64](r.orm.Table("name_changes").Select("count"))
	if len(counts) == 0 {
		return 0, err
	}
	return counts[0], err
}
