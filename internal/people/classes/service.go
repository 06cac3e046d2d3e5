// Package classes lets a club's officers make and look after accounts for pupils.
// Package pupils says with whom those accounts may play.
package classes

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
)

// Limits of classes.
const (
	MaxClassName = 40
	// MaxClassSize bounds the passwords that one request hashes.
	MaxClassSize  = 60
	maxClubPupils = 1000
)

// turn is taken by every change to a class, and so also keeps two clubs from choosing one username.
const turn = "classes"

// Service keeps the accounts of pupils.
type Service struct {
	*core.Core
	accounts *accounts.Service
	clubs    *clubs.Service
	erase    func(tx *storage.Tx, playerID string) error
}

// New returns the service. erase deletes an account.
func New(c *core.Core, a *accounts.Service, k *clubs.Service, erase func(tx *storage.Tx, playerID string) error) *Service {
	c.OnErase(func(tx *storage.Tx, playerID string) error { return tx.Delete(&storage.Pupil{PlayerID: playerID}) })
	return &Service{Core: c, accounts: a, clubs: k, erase: erase}
}

// Pupil is an account of a class, as the club's officers see it.
type Pupil struct {
	ID       string `json:"id"`
	Username string `json:"username"`
	Class    string `json:"class"`
	Name     string `json:"name" doc:"In full."`
	ShownAs  string `json:"shown_as" doc:"What everyone sees."`
}

// Pupils lists a club's pupils by class and name.
func (s *Service) Pupils(ctx context.Context, actor auth.Actor, clubID string) ([]Pupil, error) {
	r := s.DB.Read(ctx)
	if err := clubs.RequireOfficer(r, actor, clubID); err != nil {
		return nil, err
	}
	return pupilsOf(r, clubID)
}

func pupilsOf(r storage.Reader, clubID string) ([]Pupil, error) {
	stored, err := r.Pupils(clubID)
	pupils := make([]Pupil, len(stored))
	for i, p := range stored {
		pupils[i] = Pupil{ID: p.PlayerID, Username: p.Handle, Class: p.Class, Name: p.Name, ShownAs: cmp.Or(p.ShownName, p.Handle)}
	}
	order := func(p Pupil) string { return words.Fold(p.Class + "\x00" + p.Name + "\x00" + p.ID) }
	slices.SortFunc(pupils, func(a, b Pupil) int { return strings.Compare(order(a), order(b)) })
	return pupils, err
}

// inClass keeps the pupils of one class. "3 b" is the same class as "3B".
func inClass(pupils []Pupil, class string) []Pupil {
	key := func(name string) string { return strings.Join(strings.Fields(words.Fold(name)), "") }
	return slices.DeleteFunc(slices.Clone(pupils), func(p Pupil) bool { return key(p.Class) != key(class) })
}

// Selection names one pupil, or one whole class.
type Selection struct {
	Username string `json:"username,omitempty"`
	Class    string `json:"class,omitempty" doc:"Instead, every pupil of this class."`
}

// find returns at least one pupil to an officer. Nothing but a pupil of that club can be found.
func (chosen Selection) find(r storage.Reader, actor auth.Actor, clubID string) ([]Pupil, error) {
	if err := clubs.RequireOfficer(r, actor, clubID); err != nil {
		return nil, err
	}
	if (chosen.Username == "") == (chosen.Class == "") {
		return nil, fault.Invalid("username", "pupil_or_class")
	}
	pupils, err := pupilsOf(r, clubID)
	thing := "class"
	if chosen.Class != "" {
		pupils = inClass(pupils, chosen.Class)
	} else {
		thing, pupils = "pupil", slices.DeleteFunc(pupils, func(p Pupil) bool { return !strings.EqualFold(p.Username, chosen.Username) })
	}
	if err == nil && len(pupils) == 0 {
		err = fault.NotFound(thing)
	}
	return pupils, err
}

// ClassRenaming gives a class another name, as at the start of a school year.
type ClassRenaming struct {
	Class string `json:"class"`
	Name  string `json:"name" doc:"Up to 40 characters."`
}

// Rename renames a class, unless another has that name.
func (s *Service) Rename(ctx context.Context, actor auth.Actor, clubID string, renaming ClassRenaming) error {
	name := strings.TrimSpace(renaming.Name)
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.TakeTurn(turn); err != nil {
			return err
		}
		class, err := Selection{Class: renaming.Class}.find(tx.Reader, actor, clubID)
		if err = cmp.Or(err, fault.CheckLine("name", name, 1, MaxClassName)); err != nil {
			return err
		}
		everyone, err := pupilsOf(tx.Reader, clubID)
		if err != nil {
			return err
		}
		if namesake := inClass(everyone, name); len(namesake) > 0 && namesake[0].Class != class[0].Class {
			return fault.Invalid("name", "class_exists", "Name", namesake[0].Class)
		}
		rows := make([]storage.Pupil, len(class))
		for i, pupil := range class {
			rows[i] = storage.Pupil{PlayerID: pupil.ID, Class: name}
		}
		return tx.Upsert(rows)
	})
}

// Delete deletes the accounts of pupils for good. Their games stay, under handles that say nothing.
func (s *Service) Delete(ctx context.Context, actor auth.Actor, clubID string, chosen Selection) error {
	pupils, err := chosen.find(s.DB.Read(ctx), actor, clubID)
	// One at a time, since each locks challenges before its player.
	for i := 0; err == nil && i < len(pupils); i++ {
		err = s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
			if err := tx.TakeTurn(turn); err != nil {
				return err
			}
			return s.erase(tx, pupils[i].ID)
		})
		if fault.Is(err, "not_found") {
			err = nil // Another officer was quicker.
		}
	}
	return err
}
