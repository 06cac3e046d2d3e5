package applications

import (
	"context"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage/applicationsdb"
)

// Acceptance says as whom an applicant is entered. By default that is the known
// person who has their card and name, or else a new record.
type Acceptance struct {
	Username  string                 `json:"username,omitempty" maxLength:"100" doc:"Enters this known person or account instead. Their record does not change."`
	NewRecord bool                   `json:"new_record,omitempty" doc:"Makes a record in any case, without the card if a known person has it."`
	Tolerate  []entries.EntryWarning `json:"tolerate,omitempty" enum:"same_name" maxItems:"1" doc:"If given and empty, a namesake is a refusal."`
}

func findUndecided(c *running.Change, applicationID string) (*applicationsdb.Application, error) {
	row, err := applicationsdb.Find(c.Tx, c.Row.ID, applicationID)
	if err == nil && row.PlayerID != "" {
		return nil, fault.Conflict("application_accepted")
	}
	return row, err
}

// Accept enters an applicant: after the draw, as a latecomer.
func (s *Service) Accept(ctx context.Context, actor auth.Actor, id, applicationID string, how Acceptance) (added entries.AddedEntrant, err error) {
	err = s.Organise(ctx, actor, id, func(c *running.Change) error {
		row, err := findUndecided(c, applicationID)
		if err != nil {
			return err
		}
		if c.NoRoom() {
			return &fault.Error{Kind: fault.KindConflict, Code: "tournament_full", Key: "error.application_no_room"}
		}
		entrant, err := entrantOf(c, row, how)
		if err != nil {
			return err
		}
		if added, err = entries.Add(c, entrant); err != nil {
			return err
		}
		row.PlayerID, row.Details = added.Participant.ID, ""
		return c.Tx.Update(row)
	})
	return added, err
}

func entrantOf(c *running.Change, row *applicationsdb.Application, how Acceptance) (entries.NewEntrant, error) {
	d, err := detailsOf(row)
	entrant := entries.NewEntrant{
		Named: entries.Named{Username: strings.TrimSpace(how.Username), Category: d.Category, Rating: d.Rating},
		Club:  d.Club, Tolerate: how.Tolerate,
	}
	switch {
	case err != nil:
		return entrant, err
	case entrant.Username != "" && how.NewRecord:
		return entrant, fault.Invalid("new_record", "known_or_new")
	case entrant.Username != "":
		return entrant, nil
	}
	entrant.Name, entrant.FirstName, entrant.Card, entrant.BirthYear = d.Name, d.FirstName, d.Card, d.BirthYear
	if !how.NewRecord || d.Card == "" {
		return entrant, nil
	}
	holder, err := c.Tx.KnownByCard(c.Actor.PlayerID, c.Row.ClubID, d.Card)
	if holder != nil {
		entrant.Card = ""
	}
	return entrant, err
}

// Refuse deletes an undecided application.
func (s *Service) Refuse(ctx context.Context, actor auth.Actor, id, applicationID string) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error { return remove(c, applicationID) })
}

func remove(c *running.Change, applicationID string) error {
	row, err := findUndecided(c, applicationID)
	if err != nil {
		return err
	}
	return c.Tx.Delete(row)
}
