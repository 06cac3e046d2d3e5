package events

// RenamedJob is stored when a tournament gets another name, with its id for
// subject. The archive, which indexes games by that name, handles it.
const RenamedJob = "tournament_renamed"

// noteName comes before the tournament is given a name.
func (c *change) noteName(name string) error {
	if name == c.row.Name {
		return nil
	}
	return c.service.scheduleFor(c.tx, c.row.ID, RenamedJob)
}
