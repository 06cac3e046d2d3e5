package storage

import "github.com/damiera/damiera/internal/storage/internal/find"

// Setting is a value that all processes share.
type Setting struct {
	Name  string `gorm:"primaryKey"`
	Value string
}

// Setting returns a setting's value, or "".
func (r Reader) Setting(name string) (string, error) {
	setting, err := find.Maybe[Setting](r.orm.Where("name = ?", name))
	if setting == nil {
		return "", err
	}
	return setting.Value, nil
}

// SetSetting stores a value.
func (tx *Tx) SetSetting(name, value string) error {
	return tx.orm.Exec(`INSERT INTO settings VALUES (?, ?)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value`, name, value).Error
}

// KeepSetting stores a value unless there is one, and returns the one that stands.
func (tx *Tx) KeepSetting(name, value string) (string, error) {
	if err := tx.insertMissing(&Setting{Name: name, Value: value}); err != nil {
		return "", err
	}
	return tx.Setting(name)
}
