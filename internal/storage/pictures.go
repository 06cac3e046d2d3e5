package storage

// Picture is a PNG file. It never changes: another picture has another id.
type Picture struct {
	ID   string
	Data []byte
}

// Picture finds a picture.
func (r Reader) Picture(id string) (*Picture, error) {
	return one[Picture](r.orm.Where("id = ?", id), "picture")
}
