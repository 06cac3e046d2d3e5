package reading

import (
	"fmt"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/storage"
)

// ownMarks tell whose part in a tournament has changed, without working out anyone's.
type ownMarks struct {
	// shape covers what concerns everybody.
	shape string
	// sums has, by participant, a number that changes with their entry and with any of their pairings.
	sums map[string]int64
}

var statusNumbers = map[storage.Status]int64{storage.Pending: 1, storage.Paused: 2}

func (snap *Snapshot) markOwn(view events.Tournament) ownMarks {
	sums := make(map[string]int64, len(snap.Entries))
	for _, pairings := range [][]*storage.Pairing{snap.Pairings, snap.TeamBoards} {
		for _, p := range pairings {
			// A match's status and score may be ahead of its pairing's version.
			number := p.Version<<20 + int64(len(p.Outcome))<<16 + int64(p.FirstGames+p.SecondGames+p.DrawnGames)<<2 + statusNumbers[snap.statuses[p.MatchID]]
			sums[p.FirstID] += number
			sums[p.SecondID] += number
		}
	}
	for _, entry := range snap.Entries {
		sums[entry.PlayerID] += entry.Version << 20
	}
	for _, entry := range snap.Entries {
		if entry.State == storage.EntryMember {
			sums[entry.PlayerID] += sums[entry.TeamID]
		}
	}
	for _, entry := range snap.Entries {
		if entry.CaptainID != "" {
			sums[entry.CaptainID] += sums[entry.PlayerID]
		}
	}
	view.Version, view.CheckedIn = 0, 0
	published := len(snap.Pairings)
	if snap.Traits().Continuous {
		published = 0
	}
	return ownMarks{events.MarkOf([]any{view, published, snap.NameChanges}), sums}
}

// OwnMark differs whenever the ViewerOf or the seat of a participant does, in a tournament that has been
// described. Other people's results leave it as it is, and that is most of what happens in a large event.
func (snap *Snapshot) OwnMark(playerID string) string {
	marks := snap.marks()
	if playerID == "" {
		return marks.shape
	}
	return fmt.Sprint(marks.shape, " ", marks.sums[playerID])
}
