package classes

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

const usernameDigits = 4

// ClassPreview is what adding a list to a class would do. A row whose pupil has an account already names it as its player.
type ClassPreview struct {
	lists.RosterPreview
	Class       string `json:"class" doc:"As it is written already, if it exists."`
	NewAccounts int    `json:"new_accounts"`
}

// MayAdd refuses whoever may not make accounts for a club's classes. Since anyone
// may found a club, classes would be a way round a closed registration.
func (s *Service) MayAdd(ctx context.Context, actor auth.Actor, clubID string) error {
	if err := clubs.RequireOfficer(s.DB.Read(ctx), actor, clubID); err != nil || actor.RequireAdmin() == nil {
		return err
	}
	open, err := s.accounts.RegistrationOpen(ctx)
	if err == nil && !open {
		return fault.Forbidden("classes_closed")
	}
	return err
}

// Preview reads a list, and says what would become of each row. A list that is refused whole comes with its reading.
func (s *Service) Preview(ctx context.Context, actor auth.Actor, clubID string, list ClassList) (ClassPreview, error) {
	if err := s.MayAdd(ctx, actor, clubID); err != nil {
		return ClassPreview{}, err
	}
	read, err := list.read(s.DB.Estimate().Wall)
	preview := ClassPreview{RosterPreview: read, Class: strings.TrimSpace(list.Class)}
	if err != nil {
		return preview, err
	}
	return preview, s.compare(s.DB.Read(ctx), clubID, &preview)
}

// compare finds who is in the class already, and whether there is room for the others.
func (s *Service) compare(r storage.Reader, clubID string, preview *ClassPreview) error {
	club, err := r.Club(clubID)
	if err != nil {
		return err
	}
	everyone, err := pupilsOf(r, clubID)
	if err != nil {
		return err
	}
	class, known, listed := inClass(everyone, preview.Class), map[string]Pupil{}, map[string]bool{}
	for _, pupil := range class {
		known[roster.NameKey(pupil.Name)], preview.Class = pupil, pupil.Class
	}
	preview.NewAccounts = 0
	for i := range preview.Rows {
		row, key := &preview.Rows[i], roster.NameKey(preview.Rows[i].Name)
		switch pupil, exists := known[key]; {
		case key == "":
			row.Refuse(string(roster.NoName))
		case listed[key]:
			row.Refuse(string(roster.Duplicate))
		case exists:
			row.Effect, row.Player, row.ShownAs = lists.Unchanged, pupil.Username, pupil.ShownAs
		default:
			row.Effect, row.ShownAs = lists.Added, persons.PupilName(row.Details(), !club.NamesMinors)
			preview.NewAccounts++
		}
		listed[key] = true
	}
	preview.CountProblems()
	if size := len(class) + preview.NewAccounts; size > MaxClassSize {
		return fault.Invalid("roster", "class_too_large", "Max", MaxClassSize, "Count", size)
	}
	return s.Limits.Quota("pupils", len(everyone)+preview.NewAccounts-1, maxClubPupils)
}

// Add makes an account for everyone on a list who is not in the class yet or, if any row is bad, for nobody.
func (s *Service) Add(ctx context.Context, actor auth.Actor, clubID string, list ClassList) (slips []Slip, err error) {
	preview, err := s.Preview(ctx, actor, clubID, list)
	if err = cmp.Or(err, preview.Refusal()); err != nil {
		return nil, err
	}
	preview.Rows = newcomers(preview.Rows)
	secrets, err := s.newSecrets(ctx, actor, newAccounts, list.Language, len(preview.Rows))
	if err != nil {
		return nil, err
	}
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.TakeTurn(turn); err != nil {
			return err
		}
		club, err := tx.LockClub(clubID)
		if err != nil {
			return err
		}
		// The same list may have been sent again while the passwords were hashed.
		again := preview
		again.Rows = slices.Clone(preview.Rows)
		if err := s.compare(tx.Reader, clubID, &again); err != nil {
			return err
		}
		slips, err = s.store(tx, club, again.Class, newcomers(again.Rows), secrets, list.Language)
		return err
	})
	return slips, err
}

func newcomers(rows []lists.RosterRow) []lists.RosterRow {
	return slices.DeleteFunc(rows, func(row lists.RosterRow) bool { return row.Effect != lists.Added })
}

func (s *Service) store(
	tx *storage.Tx, club *storage.Club, class string, rows []lists.RosterRow, secrets []secret, lang i18n.Language,
) ([]Slip, error) {
	slips := make([]Slip, len(rows))
	if len(rows) == 0 {
		return slips, nil
	}
	made, playerIDs, records := make([]storage.Pupil, len(rows)), make([]string, len(rows)), map[string]persons.Details{}
	for i, row := range rows {
		username, err := freeUsername(tx.Reader, lang, row.Name)
		if err != nil {
			return nil, err
		}
		player := &storage.Player{
			ID: ids.New(), Handle: username, Kind: storage.Account, PupilOf: club.ID, PasswordHash: secrets[i].hash, CreatedAt: tx.Now.Wall,
		}
		if err := players.Add(tx, player); err != nil {
			return nil, err
		}
		made[i], playerIDs[i] = storage.Pupil{PlayerID: player.ID, Class: class}, player.ID
		records[player.ID] = persons.Details{Name: row.Name, FirstName: row.FirstName}
		slips[i] = Slip{Pupil{player.ID, username, class, row.Name, cmp.Or(row.ShownAs, username)}, secrets[i].password}
	}
	if err := tx.Insert(made); err != nil {
		return nil, err
	}
	// As members first, so that no name is ever shown in full.
	if err := s.clubs.Admit(tx, club.ID, playerIDs...); err != nil {
		return nil, err
	}
	return slips, persons.Set(s.Core, tx, records)
}

// freeUsername grows longer if it keeps finding names that are taken.
func freeUsername(r storage.Reader, lang i18n.Language, name string) (string, error) {
	for tries := 0; ; tries++ {
		username := newUsername(lang, name, usernameDigits+tries/3)
		if taken, err := r.HandleReserved(username); !taken || err != nil {
			return username, err
		}
	}
}
