package clubs

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// PreviewMembers says what importing a list would do, row by row. It changes nothing.
func (s *Service) PreviewMembers(ctx context.Context, actor auth.Actor, id string, file lists.RosterFile) (lists.RosterPreview, error) {
	preview, err := s.readList(ctx, actor, id, file)
	if err != nil {
		return preview, err
	}
	return compare(s.DB.Read(ctx), id, preview)
}

// ImportMembers adds the new people of a list and updates the others, or if any row is bad does nothing. It removes nobody.
func (s *Service) ImportMembers(ctx context.Context, actor auth.Actor, id string, file lists.RosterFile) (done lists.RosterPreview, err error) {
	read, err := s.readList(ctx, actor, id, file)
	if err != nil {
		return done, err
	}
	err = s.manage(ctx, actor, id, func(tx *storage.Tx, club *storage.Club) (err error) {
		if err := tx.Expect(storage.Many); err != nil {
			return err
		}
		done, err = compare(tx.Reader, id, read)
		if err = cmp.Or(err, done.Refusal()); err != nil {
			return err
		}
		return s.store(tx, club, done.Rows)
	})
	return done, err
}

func (s *Service) readList(ctx context.Context, actor auth.Actor, id string, file lists.RosterFile) (lists.RosterPreview, error) {
	if err := RequireOfficer(s.DB.Read(ctx), actor, id); err != nil {
		return lists.RosterPreview{}, err
	}
	preview, err := file.Read(s.DB.Estimate().Wall, roster.ClubField)
	for i := range preview.Rows {
		preview.Rows[i].Club = ""
	}
	return preview, err
}

// compare gives each row its effect on the club, or its problem.
func compare(r storage.Reader, clubID string, preview lists.RosterPreview) (lists.RosterPreview, error) {
	known, err := r.KnownToClub(clubID)
	if err != nil {
		return preview, err
	}
	free := MaxMembers
	for _, person := range known {
		if person.Role.Belongs() {
			free--
		}
	}
	preview.Rows = slices.Clone(preview.Rows)
	lists.Recognise(preview.Rows, known)
	for i := range preview.Rows {
		row := &preview.Rows[i]
		if row.Ambiguous {
			row.Refuse("ambiguous_name")
		} else if row.Known == nil && row.Account != "" {
			row.Refuse("not_a_member")
		}
		if row.Problem != "" {
			continue
		}
		if row.Effect, row.Changes = effectOf(row); row.Effect == lists.Added {
			if free--; free < 0 {
				row.Refuse("club_full")
			}
		}
	}
	preview.CountProblems()
	return preview, nil
}

func effectOf(row *lists.RosterRow) (lists.Effect, []lists.FieldChange) {
	if row.Known == nil {
		return lists.Added, nil
	}
	changes := differences(persons.DetailsOf(&row.Known.Person), updated(row))
	switch {
	case !row.Known.Role.Belongs():
		return lists.Added, changes
	case len(changes) == 0:
		return lists.Unchanged, nil
	case !row.Known.KeptHere:
		return lists.OwnRecord, nil
	}
	return lists.Updated, changes
}

// updated is a known person's record with what a row says. An empty cell erases nothing.
func updated(row *lists.RosterRow) persons.Details {
	d := persons.DetailsOf(&row.Known.Person)
	if row.MatchedBy != "name" {
		d.Name = cmp.Or(row.Name, d.Name)
	}
	if row.FirstName != "" && strings.Contains(d.Name, row.FirstName) {
		d.FirstName = row.FirstName
	}
	if roster.CardKey(row.Card) != roster.CardKey(d.Card) {
		d.Card = cmp.Or(row.Card, d.Card)
	}
	d.Category, d.BirthYear, d.Rating = cmp.Or(row.Category, d.Category), cmp.Or(row.BirthYear, d.BirthYear), cmp.Or(row.Rating, d.Rating)
	return d
}

func differences(before, after persons.Details) []lists.FieldChange {
	number := func(n int) string { return strings.TrimPrefix(strconv.Itoa(n), "0") }
	return slices.DeleteFunc([]lists.FieldChange{
		{Field: "name", From: before.Name, To: after.Name},
		{Field: "first_name", From: before.FirstName, To: after.FirstName},
		{Field: "card", From: before.Card, To: after.Card},
		{Field: "category", From: before.Category, To: after.Category},
		{Field: "birth_year", From: number(before.BirthYear), To: number(after.BirthYear)},
		{Field: "rating", From: number(before.Rating), To: number(after.Rating)},
	}, func(c lists.FieldChange) bool { return c.From == c.To })
}

// store carries out the rows' effects, and gives each new one its handle.
func (s *Service) store(tx *storage.Tx, club *storage.Club, rows []lists.RosterRow) error {
	var fresh []persons.Details
	var freshRows []*lists.RosterRow
	var joining []string
	changed := map[string]persons.Details{}
	for i := range rows {
		row := &rows[i]
		if row.Known == nil {
			details := row.Details()
			details.Club = club.Name
			fresh, freshRows = append(fresh, details), append(freshRows, row)
			continue
		}
		if details := updated(row); row.Effect == lists.Added {
			details.Club = club.Name
			changed[row.Known.PlayerID], joining = details, append(joining, row.Known.PlayerID)
		} else if row.Effect == lists.Updated {
			changed[row.Known.PlayerID] = details
		}
	}
	if err := persons.Set(s.Core, tx, changed); err != nil {
		return err
	}
	made, err := persons.Add(tx, persons.Keeper{ClubID: club.ID}, fresh...)
	if err != nil {
		return err
	}
	for i, player := range made {
		freshRows[i].Player, joining = player.Handle, append(joining, player.ID)
	}
	return s.Admit(tx, club.ID, joining...)
}
