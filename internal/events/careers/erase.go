package careers

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

// Erase takes the name and details of someone whose record the actor keeps out of
// everything, for good. Their results stay, under the same handle.
func (s *Service) Erase(ctx context.Context, actor auth.Actor, handle string) error {
	var person persons.Kept
	survey := func(r storage.Reader) (seen reach, err error) {
		if person, err = persons.RequireKeeper(r, actor, handle); err != nil {
			return seen, err
		}
		seen.playerIDs = []string{person.PlayerID}
		seen.first = func(tx *storage.Tx) error { return s.Redacted.Run(tx, redactionOf(person.Person)) }
		seen.tournamentIDs, err = tournamentsNaming(r, person.Person)
		return seen, err
	}
	return s.across(ctx, actor, survey, func(tx *storage.Tx, changes []*running.Change) error {
		if err := s.redact(tx, changes, person.Person); err != nil {
			return err
		}
		if err := persons.Retire(s.Core, tx, person.Player); err != nil {
			return err
		}
		if err := s.ErasePersonalData(tx, person.PlayerID); err != nil {
			return err
		}
		// New versions make every process read the games again.
		if err := s.Play.Reassign(tx, person.PlayerID, person.PlayerID); err != nil {
			return err
		}
		for _, c := range changes {
			if entry := c.Entry(person.PlayerID); entry != nil {
				entry = c.EditEntry(entry)
				entry.Club, entry.Category = "", ""
			}
			if err := c.Save(); err != nil {
				return err
			}
		}
		return nil
	})
}

func redactionOf(record *storage.Person) core.Redaction {
	return core.Redaction{PlayerID: record.PlayerID, ClubID: record.ClubID, KeeperID: record.KeeperID, Apply: persons.MentionsOf(record).Redact}
}

// tournamentsNaming lists, in order, those that a person entered, and those of their keeper that mention them.
func tournamentsNaming(r storage.Reader, record *storage.Person) ([]string, error) {
	found, err := r.TournamentsEnteredBy(record.PlayerID)
	if err != nil {
		return nil, err
	}
	rows, err := r.TournamentsOfKeeper(record)
	if err != nil {
		return nil, err
	}
	erased, keepers := redactionOf(record), make([]string, len(rows))
	for i, row := range rows {
		terms, err := state.TermsOf(&row)
		if err != nil {
			return nil, err
		}
		if keepers[i] = row.ID; erased.Rewrite(terms.Plan.FreeText()...) {
			found = append(found, row.ID)
		}
	}
	acts, err := r.WrittenDeskActs(keepers)
	for _, act := range acts {
		if erased.Rewrite(&act.Text) {
			found = append(found, act.TournamentID)
		}
	}
	slices.Sort(found)
	return slices.Compact(found), err
}

// redact takes a name out of what people have written.
func (s *Service) redact(tx *storage.Tx, changes []*running.Change, record *storage.Person) error {
	erased := redactionOf(record)
	var links []string
	for _, c := range changes {
		teamPages, err := redactTeams(c, erased)
		if err != nil {
			return err
		}
		if err := redactLog(c, record); err != nil {
			return err
		}
		if err := redactPlan(c, erased); err != nil {
			return err
		}
		links = append(append(links, teamPages...), events.PagePath(c.Row.ID), events.DeskPath(c.Row.ID))
		// Only a league tells its players of single matches.
		if c.IsLeague() {
			for _, p := range c.Matches() {
				links = append(links, events.MatchPath(p.MatchID))
			}
		}
	}
	notices, err := tx.NoticesLinking(links)
	if err != nil {
		return err
	}
	mentioned := func(text string) bool { return erased.Rewrite(&text) }
	for _, notice := range notices {
		if slices.ContainsFunc(slices.Collect(maps.Values(notice.Args)), mentioned) {
			if err := s.DropNotice(tx, notice.PlayerID, notice.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// redactTeams takes it out of their names, and returns the addresses of their pages.
func redactTeams(c *running.Change, erased core.Redaction) (pages []string, err error) {
	if !c.HasTeams() {
		return nil, nil
	}
	entrants, err := c.Tx.Unaffected().EntrantPlayers(c.Row.ID)
	for _, team := range entrants {
		if team.Kind != storage.Team {
			continue
		}
		if pages = append(pages, events.TeamPath(c.Row.ID, team.Handle)); !erased.Rewrite(&team.Name) {
			continue
		}
		if err := cmp.Or(players.RenameTeam(c.Tx, team.ID, team.Name), c.Runner.ScheduleFor(c.Tx, c.Row.ID, events.RenamedJob)); err != nil {
			return nil, err
		}
	}
	return pages, err
}

func redactLog(c *running.Change, record *storage.Person) error {
	acts, err := c.Tx.Unaffected().WrittenDeskActs([]string{c.Row.ID})
	if err != nil || len(acts) == 0 {
		return err
	}
	mentions := persons.MentionsOf(record)
	if c.Entry(record.PlayerID) != nil {
		cards, err := state.EntrantCards(c.Tx.Reader, c.Row.ID)
		if err != nil {
			return err
		}
		var others []string
		for id, card := range cards {
			if id != record.PlayerID {
				others = append(others, card.Name)
			}
		}
		mentions = mentions.Among(record, others)
	}
	for _, act := range acts {
		if text := mentions.Redact(act.Text); text != act.Text {
			act.Text = text
			if err := c.Tx.Update(&act); err != nil {
				return err
			}
		}
	}
	return nil
}

func redactPlan(c *running.Change, erased core.Redaction) (err error) {
	if !erased.Rewrite(c.Plan.FreeText()...) {
		return nil
	}
	renamed := c.Row.Name != c.Plan.Name
	c.Row.Name, c.Row.Place = c.Plan.Name, c.Plan.Place
	c.Row.Index()
	if c.Row.Plan, err = json.Marshal(c.Plan); err != nil || !renamed {
		return err
	}
	return c.Runner.ScheduleFor(c.Tx, c.Row.ID, events.RenamedJob)
}
