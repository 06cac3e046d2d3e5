package events

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/damiera/damiera/tournament"
)

// Marks name the parts of a tournament that an organiser reads before acting.
// Unlike the version, each changes only with its own part.
type Marks struct {
	PlanID  string `json:"plan_id,omitempty" doc:"For organisers: names the plan as it stands."`
	SeedsID string `json:"seeds_id,omitempty" doc:"For organisers, before the draw: names the entrants and their order."`
}

// DraftID names the boards that Draft returned.
func DraftID(draft []Pairing) string {
	boards := make([]tournament.Pairing, len(draft))
	for i, p := range draft {
		boards[i] = tournament.Pairing{Slot: p.Slot, First: p.First.ID, Requested: p.Requested}
		if p.Second != nil {
			boards[i].Second = p.Second.ID
		}
	}
	return DraftMark(boards)
}

// DraftMark is DraftID for a stored draft.
func DraftMark(draft []tournament.Pairing) string {
	var boards []any
	for _, p := range draft {
		boards = append(boards, p.Slot, p.First, p.Second, p.Requested)
	}
	return MarkOf(boards)
}

// MarkOf is a short hash of a plain value.
func MarkOf(value any) string {
	encoded, _ := json.Marshal(value) // Plain values always encode.
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:8])
}
