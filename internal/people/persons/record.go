package persons

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

var editing = limits.Rate{Name: "record", Burst: 300, Every: 2 * time.Second}

// PersonRecord is a person as their keeper, or their own account, sees them.
type PersonRecord struct {
	Player      string       `json:"player" doc:"The handle."`
	Participant players.Card `json:"participant" doc:"As everyone sees them."`
	Details
	ShowsName bool  `json:"shows_name" doc:"Whether an account appears under its real name."`
	Pupil     bool  `json:"pupil,omitempty" doc:"An account of a class, whose club chooses how it appears."`
	Version   int64 `json:"version"`
}

// Kept is a stored record with its participant.
type Kept struct {
	Player *storage.Player
	*storage.Person
}

// Record shows it.
func (k Kept) Record() PersonRecord {
	return PersonRecord{k.Player.Handle, players.CardOf(k.Player), DetailsOf(k.Person), k.ShowsName, k.Player.PupilOf != "", k.Version}
}

// Read finds a participant's record. One that was never written is blank.
func Read(r storage.Reader, playerID string) (Kept, error) {
	player, err := r.Player(playerID)
	if err != nil {
		return Kept{}, err
	}
	records, err := r.People(playerID)
	return Kept{player, cmp.Or(records[playerID], &storage.Person{PlayerID: playerID})}, err
}

// RequireKeeper finds someone without an account whose record the actor may change.
func RequireKeeper(r storage.Reader, actor auth.Actor, handle string) (Kept, error) {
	kept, err := editable(r, actor, handle)
	if err == nil && kept.Player.Kind != storage.Guest {
		return Kept{}, fault.Conflict("has_account")
	}
	return kept, err
}

// editable is RequireKeeper that also lets an account at its own record, and a club's officers at its pupils'.
func editable(r storage.Reader, actor auth.Actor, handle string) (Kept, error) {
	player, err := r.PlayerByHandle(handle)
	if err != nil {
		return Kept{}, err
	}
	kept, err := Read(r, player.ID)
	if err != nil {
		return Kept{}, err
	}
	if player.ID == actor.PlayerID {
		return kept, actor.RequireIndependent(auth.ScopeAccount)
	}
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return Kept{}, err
	}
	if player.Kind == storage.Deleted {
		return Kept{}, fault.Conflict("person_erased")
	}
	keeps, err := kept.isKeptBy(r, actor.PlayerID, actor.RequireAdmin() == nil)
	if err == nil && !keeps {
		_, err = r.See(actor, storage.PlayerSubject, handle)
		return Kept{}, cmp.Or(err, error(fault.Forbidden("not_keeper")))
	}
	return kept, err
}

func (k Kept) isKeptBy(r storage.Reader, playerID string, admin bool) (bool, error) {
	switch {
	case k.Player.Kind != storage.Guest && k.Player.PupilOf == "":
		return false, nil
	case admin || k.KeeperID == playerID:
		return true, nil
	}
	role, err := r.Role(cmp.Or(k.Player.PupilOf, k.ClubID), playerID)
	return role == storage.Officer, err
}

// Record returns one that the actor keeps, or their own.
func (s *Service) Record(ctx context.Context, actor auth.Actor, handle string) (PersonRecord, error) {
	kept, err := editable(s.DB.Read(ctx), actor, handle)
	if err != nil {
		return PersonRecord{}, err
	}
	return kept.Record(), nil
}

// KeptRecord is Record for someone without an account.
func (s *Service) KeptRecord(ctx context.Context, actor auth.Actor, handle string) (PersonRecord, error) {
	kept, err := RequireKeeper(s.DB.Read(ctx), actor, handle)
	if err != nil {
		return PersonRecord{}, err
	}
	return kept.Record(), nil
}

// RecordEdit changes the fields of a record that are given. An empty one is cleared.
type RecordEdit struct {
	Name      *string `json:"name,omitempty" doc:"Up to 100 characters. An account may leave it empty."`
	FirstName *string `json:"first_name,omitempty" doc:"The part of the name that is the first name, if that is not its first word."`
	Card      *string `json:"card,omitempty"`
	Category  *string `json:"category,omitempty"`
	BirthYear *int    `json:"birth_year,omitempty"`
	Rating    *int    `json:"rating,omitempty"`
	Club      *string `json:"club,omitempty"`
	ShowsName *bool   `json:"shows_name,omitempty" doc:"For an account."`
	Version   *int64  `json:"version,omitempty" doc:"If given, the edit is refused unless this is still the record's."`
}

func (e RecordEdit) appliedTo(d Details) Details {
	return Details{
		*cmp.Or(e.Name, &d.Name), *cmp.Or(e.FirstName, &d.FirstName), *cmp.Or(e.Card, &d.Card), *cmp.Or(e.Category, &d.Category),
		*cmp.Or(e.BirthYear, &d.BirthYear), *cmp.Or(e.Rating, &d.Rating), *cmp.Or(e.Club, &d.Club),
	}
}

// Edit corrects a record. The entries of events keep what they have.
func (s *Service) Edit(ctx context.Context, actor auth.Actor, handle string, edit RecordEdit) (record PersonRecord, err error) {
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		kept, err := lockEditable(tx, actor, handle)
		if err != nil {
			return err
		}
		if edit.Version != nil && *edit.Version != kept.Version {
			return fault.Conflict("record_changed")
		}
		account := kept.Player.Kind == storage.Account && kept.Player.PupilOf == ""
		kept.ShowsName = account && *cmp.Or(edit.ShowsName, &kept.ShowsName)
		details, err := edit.appliedTo(DetailsOf(kept.Person)).checked(tx.Now.Wall, !account || kept.ShowsName)
		if err = cmp.Or(err, s.Limits.Take(tx, editing, actor.PlayerID)); err != nil {
			return err
		}
		if !account && details.Card != "" && roster.CardKey(details.Card) != roster.CardKey(kept.Card) {
			if holder, err := tx.KnownByCard(kept.KeeperID, kept.ClubID, details.Card); err != nil || holder != nil {
				return cmp.Or(err, ErrCardTaken())
			}
		}
		details.copyTo(kept.Person)
		if err := store(s.Core, tx, kept.Person); err != nil {
			return err
		}
		if kept, err = Read(tx.Reader, kept.PlayerID); err == nil {
			record = kept.Record()
		}
		return err
	})
	return record, err
}

// ErrCardTaken refuses a card that the same keeper has on another record.
func ErrCardTaken() error {
	return &fault.Error{Kind: fault.KindConflict, Field: "card", Code: "card_of_another"}
}

// lockEditable reads the record again once it is locked, since it may have been erased meanwhile.
func lockEditable(tx *storage.Tx, actor auth.Actor, handle string) (Kept, error) {
	seen, err := editable(tx.Reader, actor, handle)
	if err != nil {
		return Kept{}, err
	}
	if err := tx.LockPlayers(seen.PlayerID); err != nil {
		return Kept{}, err
	}
	kept, err := Read(tx.Reader, seen.PlayerID)
	if err == nil && kept.Player.Kind == storage.Deleted {
		return Kept{}, fault.NotFound("player")
	}
	return kept, err
}
