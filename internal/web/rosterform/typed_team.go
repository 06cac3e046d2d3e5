package rosterform

import (
	"strings"

	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/roster"
)

// TypedTeam reads a field with one player a line, and the place from 1 of the one marked as captain, or 0.
// Online all have accounts, so a username needs no @.
func TypedTeam(f *ui.Form, field string, overTheBoard bool) (listed []teams.TeamPlayer, captainNumber int) {
	for line := range strings.Lines(f.Text(field)) {
		name, captain := roster.TypedPlayer(line)
		switch username, marked := strings.CutPrefix(name, "@"); {
		case name == "":
			continue
		case marked || !overTheBoard:
			listed = append(listed, teams.TeamPlayer{Username: username})
		default:
			listed = append(listed, teams.TeamPlayer{Name: name})
		}
		if captain && captainNumber != 0 {
			f.Reject(fault.Invalid(field, "two_captains"))
		} else if captain {
			captainNumber = len(listed)
		}
	}
	return listed, captainNumber
}
