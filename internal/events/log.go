package events

import (
	"maps"

	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

// The acts of the public log, which are stored. Each has the translation "log.ACT".
const (
	actChanged          = "changed"
	actAnnounced        = "announced"
	actOrganiserAdded   = "organiser_added"
	actOrganiserRemoved = "organiser_removed"
	actRosterImported   = "roster_imported"
	actSeeded           = "seeded"
	actStarted          = "started"
	actReleased         = "released"
	actPairedByHand     = "paired_by_hand"
	actDraftDropped     = "draft_dropped"
	actAmended          = "amended"
	actPaused           = "paused"
	actResumed          = "resumed"
	actClosed           = "closed"
	actCancelled        = "cancelled"
	actFinished         = "finished"

	actEntrantAdded = "entrant_added"
	actEntryChanged = "entry_changed"
	actJoinedLate   = "joined_late"
	actWithdrawn    = "withdrawn"
	actDisqualified = "disqualified"
	actRested       = "rested"
	actRestEnded    = "rest_ended"
	actReturned     = "returned"

	actResultSet       = "result_set"
	actResultCorrected = "result_corrected"
	actResultCleared   = "result_cleared"
	actForfeited       = "forfeited"
	actOverdue         = "overdue"
	actReset           = "reset"
	actAdjudicated     = "adjudicated"
	actTimeAdded       = "time_added"
	actExtended        = "extended"
	actCapped          = "capped"
	actMatchPaused     = "match_paused"
	actMatchResumed    = "match_resumed"
	actScoreSheet      = "score_sheet"
)

func (c *change) saveLog() error {
	if len(c.acts) == 0 {
		return nil
	}
	for i := range c.acts {
		c.acts[i].ID = ids.New()
		if c.acts[i].Details == nil {
			c.acts[i].Details = map[string]string{}
		}
	}
	return c.tx.Insert(c.acts)
}

// notify tells the accounts among some participants. The notice's placeholder
// Name is the tournament's.
func (c *change) notify(notice storage.Notice, playerIDs ...string) error {
	people, err := c.tx.Players(playerIDs...)
	if err != nil {
		return err
	}
	var accounts []string
	for id, player := range people {
		if player.Kind == storage.Account && id != c.actor.PlayerID {
			accounts = append(accounts, id)
		}
	}
	args := map[string]string{"Name": c.row.Name}
	maps.Copy(args, notice.Args)
	if notice.Args = args; notice.Link == "" {
		notice.Link = pageOf(c.row.ID)
	}
	return c.service.Notify(c.tx, notice, accounts...)
}

// notifyEntrants tells everyone who takes part or waits for a place.
func (c *change) notifyEntrants(code string) error {
	var playerIDs []string
	for _, entry := range c.entries {
		if takesPart(entry) {
			playerIDs = append(playerIDs, entry.PlayerID)
		}
	}
	return c.notify(storage.Notice{Code: code}, playerIDs...)
}

func (c *change) notifyOrganisers(code string) error {
	organisers, err := c.tx.Organisers(c.row.ID)
	if err != nil {
		return err
	}
	playerIDs := make([]string, len(organisers))
	for i, organiser := range organisers {
		playerIDs[i] = organiser.ID
	}
	return c.notify(storage.Notice{Code: code, Link: deskOf(c.row.ID)}, playerIDs...)
}
