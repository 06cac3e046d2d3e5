package storage

// Person is what is known of the human behind a participant. Every guest has
// one, and an account may.
type Person struct {
	PlayerID string `gorm:"primaryKey"`
	Name     string
	// FirstName is the part of Name that is one, where that is not its first word.
	FirstName         string
	Card, Category    string
	BirthYear, Rating int
	// Club is the name shown beside the person.
	Club string
	// ClubID is the club whose officers keep the record. Without one, KeeperID is the account that does.
	ClubID, KeeperID string
	// ShowsName is an account's choice to appear under Name.
	ShowsName bool
	Version   int64
}

// People finds the records of those participants who have one, and returns them by id.
func (r Reader) People(playerIDs ...string) (map[string]*Person, error) {
	found, err := allIn[*Person](r.orm, "player_id", playerIDs)
	byID := make(map[string]*Person, len(found))
	for _, person := range found {
		byID[person.PlayerID] = person
	}
	return byID, err
}
