package storage

import "github.com/damiera/damiera/internal/storage/internal/find"

// Picture is a PNG file. It never changes: another picture has another id.
type Picture struct {
	ID   string
	Data []byte
}

// Picture finds a picture.
func (r Reader) Picture(id string) (*Picture, error) {
	return find.One[Picture](r.orm.Where("id = ?", id), "picture")
}
