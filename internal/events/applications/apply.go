package applications

import (
	"context"
	"encoding/json"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/applicationsdb"
)

// MaxUndecided bounds the applications that wait at one event.
const MaxUndecided = 500

// applying has room for a secretary who sends a whole club's names.
var applying = limits.Rate{Name: "application", Burst: 30, Every: 2 * time.Minute}

// SentApplication is the answer to a new application.
type SentApplication struct {
	ID   string `json:"id"`
	Key  string `json:"key" doc:"Reads or withdraws the application. It is given only now."`
	Path string `json:"path" doc:"The applicant's private page on this site."`
}

// OwnApplication is what its sender may know of an application.
type OwnApplication struct {
	ID       string        `json:"id"`
	Name     string        `json:"name"`
	Accepted bool          `json:"accepted"`
	Entry    *events.Entry `json:"entry,omitempty" doc:"Once it is accepted, unless the entrant was taken out before the draw."`
}

// RefuseApplication says why an event takes no applications now, or is nil.
func RefuseApplication(s *state.State) error {
	switch {
	case !s.Plan.TakesApplications():
		return fault.Conflict("no_applications")
	case s.Row.Status != storage.Pending:
		return fault.Conflict("applications_closed")
	}
	return nil
}

// Apply stores an application from anyone at a network address.
func (s *Service) Apply(ctx context.Context, id, address string, details persons.Details) (SentApplication, error) {
	details, err := details.Checked(s.DB.Estimate().Wall)
	if err != nil {
		return SentApplication{}, err
	}
	if err := s.Limits.Attempt(ctx, applying, limits.Network(address)); err != nil {
		return SentApplication{}, err
	}
	encoded, _ := json.Marshal(details) // Plain values always encode.
	key, hash := auth.NewSecret()
	row := &applicationsdb.Application{ID: ids.New(), TournamentID: id, KeyHash: hash, Details: string(encoded)}
	err = s.Write(ctx, auth.Actor{}, id, func(c *running.Change) error {
		if err := RefuseApplication(c.State); err != nil {
			return err
		}
		waiting, err := applicationsdb.CountUndecided(c.Tx, id)
		if err != nil {
			return err
		}
		if waiting >= MaxUndecided {
			return fault.Conflict("too_many_applications", "Max", MaxUndecided)
		}
		row.CreatedAt = c.Tx.Now.Wall
		return c.Tx.Insert(row)
	})
	return SentApplication{ID: row.ID, Key: key, Path: events.PagePath(id) + "/applications/" + row.ID + "?key=" + key}, err
}

// findOwn answers a wrong key as it does an application that has gone.
func findOwn(r storage.Reader, id, applicationID, key string) (*applicationsdb.Application, error) {
	row, err := applicationsdb.Find(r, id, applicationID)
	if err == nil && !auth.CheckSecret(key, row.KeyHash) {
		return nil, fault.NotFound("application")
	}
	return row, err
}

// Own shows an application to whoever has its key.
func (s *Service) Own(ctx context.Context, id, applicationID, key string) (OwnApplication, error) {
	row, err := findOwn(s.DB.Read(ctx), id, applicationID, key)
	if err != nil {
		return OwnApplication{}, err
	}
	own := OwnApplication{ID: row.ID, Accepted: row.PlayerID != ""}
	if !own.Accepted {
		details, err := detailsOf(row)
		own.Name = details.Name
		return own, err
	}
	snap, err := s.reading.Read(ctx, id)
	if err != nil {
		return own, err
	}
	if entry := snap.Entry(row.PlayerID); entry != nil {
		card := snap.Cards[row.PlayerID]
		if own.Name = card.Name; state.Admitted(entry) {
			own.Entry = new(state.EntryView(entry, *card))
		}
	}
	return own, nil
}

// Withdraw deletes an undecided application, for whoever has its key.
func (s *Service) Withdraw(ctx context.Context, id, applicationID, key string) error {
	if _, err := findOwn(s.DB.Read(ctx), id, applicationID, key); err != nil {
		return err // A stranger takes no lock.
	}
	return s.Write(ctx, auth.Actor{}, id, func(c *running.Change) error { return remove(c, applicationID) })
}
