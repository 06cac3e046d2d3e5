package eventpages

import (
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// pairingExplanation says in a line what a board's notes say, whichever format wrote them.
func pairingExplanation(v *ui.Visit, p events.Pairing) string {
	var parts []string
	if p.Notes[tournament.NoteFirstScore] != "" {
		parts = append(parts, swissExplanation(v, p))
	}
	if p.Notes[tournament.NoteFirstPlace] != "" {
		parts = append(parts, ladderExplanation(v, p)...)
	}
	if p.Notes[tournament.NoteClubMates] != "" {
		parts = append(parts, v.T("apart.could_not"))
	}
	return strings.Join(parts, " · ")
}

func ladderExplanation(v *ui.Visit, p events.Pairing) []string {
	key := "ladder.why.places"
	if p.Second == nil {
		key = "ladder.why.place"
	}
	parts := []string{v.T(key, "First", p.Notes[tournament.NoteFirstPlace], "Second", p.Notes[tournament.NoteSecondPlace])}
	byHand := p.Notes[tournament.NoteByHand] != ""
	if byHand {
		parts = append(parts, v.T("swiss.why.by_hand"))
	}
	switch round := p.Notes[tournament.NoteRepeat]; {
	case round != "" && byHand:
		parts = append(parts, v.T("ladder.why.repeat", "Round", round))
	case round != "":
		parts = append(parts, v.T("ladder.why.forced_repeat", "Round", round))
	}
	return parts
}
