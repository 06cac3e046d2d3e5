package storage

import (
	"cmp"
	"database/sql"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
	"github.com/damiera/damiera/tournament"
)

// EntryState says whether an entry counts.
type EntryState string

// The states of an entry.
const (
	EntryEntered EntryState = "entered" // has a place; the draw is still to come
	EntryWaiting EntryState = "waiting" // on the waiting list
	EntryLeft    EntryState = "left"    // went before the draw
	EntryBarred  EntryState = "barred"  // disqualified before the draw
	EntryAbsent  EntryState = "absent"  // left out of the draw for not checking in
	EntryDrawn   EntryState = "drawn"
	EntryMember  EntryState = "member" // plays for a team, or did if it has a Departure
)

// Entry is a participant's place in a tournament.
type Entry struct {
	TournamentID string `gorm:"primaryKey"`
	PlayerID     string `gorm:"primaryKey"`
	Position     int
	State        EntryState
	EnteredAt    instant.Wall
	CheckedIn    bool
	// Club and Category are the entrant's at the time of the event.
	Club, Category string
	// Rating is the one used for seeding; RatingGiven, that an organiser supplied it.
	Rating       int
	RatingGiven  bool
	Lot, Seed    int
	GroupNumber  int
	Departure    tournament.Exit
	Disqualified bool
	Paused       bool
	ByeRounds    []int `gorm:"serializer:json;not null"`
	// The round of the last roll call is PresentRound if the entrant was there, and otherwise AbsentRound.
	PresentRound, AbsentRound int
	// TeamID and TeamOrder are a member's team, and their place in its list.
	TeamID    string
	TeamOrder int
	// CaptainID and LineUps are a team's. A line-up is kept by its round, as the
	// positions of its players' entries, which a merge leaves alone; -1 is an empty board.
	CaptainID string
	LineUps   map[int][]int `gorm:"serializer:json;not null"`
	Version   int64
}

// EntriesSince lists the entries changed after a version of their tournament.
func (r Reader) EntriesSince(tournamentID string, version int64) ([]*Entry, error) {
	return find.All[*Entry](r.orm.Where("tournament_id = ? AND version > ?", tournamentID, version).Order("position"))
}

// EntrantPlayers returns everyone who ever entered a tournament, with only the
// fields that name them.
func (r Reader) EntrantPlayers(tournamentID string) ([]Player, error) {
	query := r.orm.Raw(`SELECT p.id, p.handle, p.kind, p.name, p.bot
		FROM entries e JOIN players p ON p.id = e.player_id WHERE e.tournament_id = ?`, tournamentID)
	return find.Scan(query, func(rows *sql.Rows, p *Player) error {
		return rows.Scan(&p.ID, &p.Handle, (*string)(&p.Kind), &p.Name, &p.Bot)
	})
}

// PlayersByHandles finds participants by present or former handles in lower
// case, and returns them by those handles.
func (r Reader) PlayersByHandles(folded []string) (map[string]*Player, error) {
	handles, err := find.AllIn[Handle](r.orm, "folded", folded)
	if err != nil {
		return nil, err
	}
	playerIDs := make([]string, len(handles))
	for i, handle := range handles {
		playerIDs[i] = handle.PlayerID
	}
	byID, err := r.Players(playerIDs...)
	found := make(map[string]*Player, len(handles))
	for _, handle := range handles {
		found[handle.Folded] = byID[handle.PlayerID]
	}
	return found, err
}

// ExpectChanges is Tx.Expect for reading the entries and pairings that have changed after a version of their tournament.
func (r Reader) ExpectChanges(tournamentID string, version int64) error {
	const changed = "tournament_id = @id AND version > @version"
	id, since := sql.Named("id", tournamentID), sql.Named("version", version)
	return cmp.Or(pieces.ExpectRows(r.orm, "entries", changed, id, since), pieces.ExpectRows(r.orm, "pairings", changed, id, since))
}
