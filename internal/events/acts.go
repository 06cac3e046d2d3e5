package events

import (
	"fmt"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// LogLine makes a line of the log. Details are pairs of a name and a value.
func LogLine(act, matchID, reason string, details ...string) storage.DeskAct {
	line := storage.DeskAct{Act: act, MatchID: matchID, Text: reason, Details: map[string]string{}}
	for i := 0; i < len(details); i += 2 {
		line.Details[details[i]] = details[i+1]
	}
	return line
}

// ScoreText writes a result without words: games won, or + and - for a forfeit.
func ScoreText(r tournament.Result) string {
	if r.Forfeit {
		return map[tournament.Outcome]string{tournament.FirstWins: "+/-", tournament.SecondWins: "-/+", tournament.BothLose: "-/-"}[r.Outcome]
	}
	return fmt.Sprintf("%d–%d", r.FirstGames, r.SecondGames)
}

// The acts of the public log, which are stored. Each has the translation "log.ACT".
const (
	ActChanged          = "changed"
	ActAnnounced        = "announced"
	ActOrganiserAdded   = "organiser_added"
	ActOrganiserRemoved = "organiser_removed"
	ActMembersTicked    = "members_ticked"
	ActRosterImported   = "roster_imported"
	ActSeeded           = "seeded"
	ActStarted          = "started"
	ActRollCalled       = "roll_called"
	ActReleased         = "released"
	ActPairedByHand     = "paired_by_hand"
	ActDraftDropped     = "draft_dropped"
	ActAmended          = "amended"
	ActPaused           = "paused"
	ActResumed          = "resumed"
	ActClosed           = "closed"
	ActCancelled        = "cancelled"
	ActFinished         = "finished"

	ActEntrantAdded = "entrant_added"
	ActEntryChanged = "entry_changed"
	ActJoinedLate   = "joined_late"
	ActWithdrawn    = "withdrawn"
	ActDisqualified = "disqualified"
	ActRested       = "rested"
	ActRestEnded    = "rest_ended"
	ActReturned     = "returned"

	ActResultSet       = "result_set"
	ActResultCorrected = "result_corrected"
	ActResultCleared   = "result_cleared"
	ActForfeited       = "forfeited"
	ActOverdue         = "overdue"
	ActReset           = "reset"
	ActAdjudicated     = "adjudicated"
	ActTimeAdded       = "time_added"
	ActExtended        = "extended"
	ActCapped          = "capped"
	ActMatchPaused     = "match_paused"
	ActMatchResumed    = "match_resumed"
	ActScoreSheet      = "score_sheet"
)

// RenamedJob is stored when a tournament gets another name, with its id for
// subject. The archive, which indexes games by that name, handles it.
const RenamedJob = "tournament_renamed"

// The acts of a Swiss in the public log.
const (
	ActByesChanged   = "byes_changed"
	ActPairForbidden = "pair_forbidden"
	ActPairAllowed   = "pair_allowed"
	ActEditsDropped  = "edits_dropped"
	ActImported      = "imported"
)

// The acts of a team event in the public log.
const (
	ActTeamChanged = "team_changed"
	ActSeated      = "seated"
	ActSubstituted = "substituted"
)
