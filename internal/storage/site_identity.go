package storage

import "github.com/damiera/damiera/internal/storage/internal/find"

// SiteIdentity is what the operator says of the site. An empty field has its default.
type SiteIdentity struct {
	ID                     int64 `gorm:"primaryKey;autoIncrement:false"`
	Name, Contact, Privacy string
	LogoID                 string
	Version                int64
}

// SiteIdentity returns the one record, which is blank until it is first stored.
func (r Reader) SiteIdentity() (*SiteIdentity, error) {
	stored, err := find.Maybe[SiteIdentity](r.orm)
	if stored == nil {
		stored = &SiteIdentity{ID: 1, Version: 1}
	}
	return stored, err
}
