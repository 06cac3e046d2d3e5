package swissdesk

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
	"github.com/damiera/damiera/tournament/swiss"
	"github.com/damiera/damiera/tournament/trf"
)

const (
	// MaxTRFBytes is the largest file that can be imported.
	MaxTRFBytes = 2 << 20
	// maxImportedMatches keeps an import, which is worked out in memory, small.
	maxImportedMatches = 25_000
	// lotCode is how a TRF file spells a tie-break that FIDE does not define.
	lotCode = "OTHER_LOT"
)

// ExportTRF returns a Swiss as FIDE's Tournament Report File.
func (s *Service) ExportTRF(ctx context.Context, id string) (events.File, error) {
	snap, err := s.reading.Read(ctx, id)
	if err != nil {
		return events.File{}, err
	}
	if snap.HasTeams() {
		return events.File{}, fault.Conflict("no_trf_for_teams")
	}
	if err := requireTrait(snap.Traits().TRF); err != nil {
		return events.File{}, err
	}
	if !snap.Started() {
		return events.File{}, fault.Conflict("tournament_not_started")
	}
	event := snap.Event()
	file := &trf.File{Name: snap.Row.Name, Event: event.SwissRecord()}
	for i, entrant := range event.Entrants {
		file.Event.Players[i].Name = snap.Cards[entrant.ID].Name
	}
	if snap.Row.Status == storage.Finished {
		file.Event.Rounds = max(1, snap.LastRound())
		for i, p := range file.Event.Players {
			file.Event.Players[i].Results = p.Results[:file.Event.Rounds]
		}
	}
	for _, tieBreak := range event.Settings.TieBreaks {
		file.TieBreaks = append(file.TieBreaks, cmp.Or(string(tieBreak.Code()), lotCode))
	}
	var body bytes.Buffer
	err = trf.Write(&body, file)
	if reason, unfit := errors.AsType[*swiss.Reason](err); unfit {
		return events.File{}, fault.Conflict("trf_unwritable", "Cause", trfCause{reason})
	}
	return snap.Download(".trf", "text/plain; charset=utf-8", body.Bytes()), err
}

// TRFImport is what a TRF file does not say about the event to be made from it.
type TRFImport struct {
	// Name and Rounds replace the file's.
	Name   string
	Rounds int
	Rules  match.Options
	// Online takes each name in the file for a username. Otherwise the event is
	// over the board, and its entrants are guests.
	Online bool
	// Language is that of the warnings.
	Language i18n.Language
}

// ImportedTournament is a tournament after a file was read into it.
type ImportedTournament struct {
	events.Tournament
	Warnings []events.Warning `json:"warnings,omitempty" doc:"What to check about how the file was taken."`
}

// ImportTRF makes a running Swiss from a file, or nothing at all. Its rounds are
// released by hand, so that the organiser sees the next one first.
func (s *Service) ImportTRF(ctx context.Context, actor auth.Actor, in TRFImport, data []byte) (ImportedTournament, error) {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return ImportedTournament{}, err
	}
	file, err := readTRF(data, in.Rounds)
	if err != nil {
		return ImportedTournament{}, err
	}
	event, draft, err := eventOf(file)
	if err != nil {
		return ImportedTournament{}, err
	}
	settings := event.Settings
	plan := events.Plan{
		Name: cmp.Or(strings.TrimSpace(in.Name), file.Name), Format: settings.Format, Rules: in.Rules,
		Rounds: settings.Rounds, Swiss: settings.Swiss, Points: &settings.Points, TieBreaks: settings.TieBreaks,
		OverTheBoard: !in.Online, ManualRounds: true, Seeding: tournament.ByHand,
	}
	if settings.CountedGames > 0 {
		plan.CountGames, plan.Rules.MaxGames = true, new(settings.CountedGames)
	}
	if slices.IsSortedFunc(event.Entrants, func(a, b tournament.Entrant) int { return b.Rating - a.Rating }) {
		plan.Seeding = tournament.ByRating
	}
	created, err := s.plans.CreateWith(ctx, actor, plan, func(c *running.Change) error { return carryOn(c, event, draft) })
	if err != nil {
		return ImportedTournament{}, err
	}
	s.Report("advance", s.Advance(ctx, created.ID))
	created, err = s.reading.Get(ctx, actor, created.ID)
	return ImportedTournament{created, trfWarnings(file, in.Language)}, err
}

func readTRF(data []byte, rounds int) (*trf.File, error) {
	if len(data) > MaxTRFBytes {
		return nil, fault.TooLarge(MaxTRFBytes)
	}
	file, err := trf.Read(bytes.NewReader(data))
	if err != nil {
		return nil, trfFault(err)
	}
	// A file need not say, and a guess could finish an event that is half played.
	if file.SetRounds(cmp.Or(rounds, file.Event.Rounds)); file.Event.Rounds == 0 {
		return nil, fault.Invalid("rounds", "trf_without_rounds", "Paired", file.Event.PairedRounds())
	}
	return file, fault.CheckRange("rounds", file.Event.Rounds, max(1, file.Event.PairedRounds()), swiss.MaxRounds)
}

// eventOf returns an event whose entrants have their pairing numbers for ids,
// and its next round if the file has chosen the bye.
func eventOf(file *trf.File) (event tournament.Event, draft []tournament.Pairing, err error) {
	tieBreaks, err := tieBreaksOf(file.TieBreaks)
	if err != nil {
		return event, nil, err
	}
	if event, err = tournament.ImportSwiss(file.Event, tieBreaks); err != nil {
		return event, nil, trfFault(err)
	}
	if len(event.Pairings) > maxImportedMatches {
		return event, nil, fault.Invalid("file", "trf_too_long", "Max", maxImportedMatches)
	}
	if draft, err = tournament.ImportSwissDraft(file.Event); err != nil {
		return event, nil, trfFault(err)
	}
	return event, draft, nil
}

func tieBreaksOf(codes []string) (tieBreaks []tournament.TieBreak, err error) {
	known := tournament.Swiss.TieBreaks()
	for _, code := range codes {
		parsed, err := swiss.ParseTieBreak(code)
		at := slices.IndexFunc(known, func(t tournament.TieBreak) bool { return t.Code() == parsed })
		if at < 0 || err != nil && !strings.EqualFold(code, lotCode) {
			return nil, fault.Invalid("file", "trf_tie_break", "Code", code)
		}
		tieBreaks = append(tieBreaks, known[at])
	}
	return tieBreaks, nil
}

// carryOn fills a new tournament with an imported event.
func carryOn(c *running.Change, event tournament.Event, draft []tournament.Pairing) error {
	if err := c.Tx.Expect(storage.Many); err != nil {
		return err
	}
	people, err := importedPeople(c, event.Entrants)
	if err != nil {
		return err
	}
	enrolments, idOf := make([]entries.Enrolment, len(people)), map[string]string{}
	for i, entrant := range event.Entrants {
		enrolments[i], idOf[entrant.ID] = entries.Enrolment{Player: people[i], Rating: entrant.Rating}, people[i].ID
	}
	if err := entries.Enrol(c, enrolments); err != nil {
		return err
	}
	for i, entrant := range event.Entrants {
		entry := c.EditEntry(c.Entry(people[i].ID))
		entry.State, entry.Seed, entry.Rating = storage.EntryDrawn, entrant.Seed, entrant.Rating
		entry.Departure, entry.ByeRounds = entrant.Exit, entrant.ByeRounds
	}
	limits := tournament.SwissLimits{LastAccelerated: idOf[event.Settings.SwissLimits.LastAccelerated]}
	for _, pair := range event.Settings.SwissLimits.Forbidden {
		limits.Forbidden = append(limits.Forbidden, [2]string{idOf[pair[0]], idOf[pair[1]]})
	}
	for _, absence := range event.Settings.SwissLimits.Absences {
		limits.Absences = append(limits.Absences, tournament.Absence{Entrant: idOf[absence.Entrant], Round: absence.Round})
	}
	setSwissLimits(c, limits)

	c.Row.Status, c.Row.StartedAt = storage.Active, c.Tx.Now.Wall
	pairings := slices.Concat(event.Pairings, draft)
	for i, p := range pairings {
		pairings[i].First, pairings[i].Second = idOf[p.First], idOf[p.Second]
	}
	if err := c.Publish(pairings[:len(event.Pairings)]); err != nil {
		return err
	}
	if len(draft) > 0 {
		if c.Row.Draft, err = c.Event().CheckRound(pairings[len(event.Pairings):]); err != nil {
			return boardFault(c, err)
		}
		c.Row.DraftEdited = true
	}
	if err := c.Runner.Jobs.Schedule(c.Tx, running.AdvanceJob, c.Row.ID, c.Tx.Now.Wall.Add(running.AdvanceFallback)); err != nil {
		return err
	}
	return c.Log(events.LogLine(events.ActImported, "", "", "round", strconv.Itoa(c.LastRound())))
}

// importedPeople finds the accounts of an online event, or makes guests.
func importedPeople(c *running.Change, entrants []tournament.Entrant) ([]*storage.Player, error) {
	if !c.Plan.OverTheBoard {
		return importedAccounts(c, entrants)
	}
	guests := make([]persons.Details, len(entrants))
	for i, entrant := range entrants {
		name := cmp.Or(entrant.Name, "#"+entrant.ID)
		if fault.CheckLine("name", name, 1, events.MaxName) != nil {
			return nil, fault.Invalid("file", "trf_bad_name", "Number", entrant.ID)
		}
		guests[i] = persons.Details{Name: name, Rating: entrant.Rating}
	}
	return persons.Add(c.Tx, entries.KeeperOf(c), guests...)
}

func importedAccounts(c *running.Change, entrants []tournament.Entrant) ([]*storage.Player, error) {
	handles := make([]string, len(entrants))
	for i, entrant := range entrants {
		if fault.CheckLine("name", entrant.Name, 1, events.MaxName) != nil {
			return nil, fault.Invalid("file", "trf_bad_name", "Number", entrant.ID)
		}
		handles[i] = strings.ToLower(entrant.Name)
	}
	found, err := c.Tx.PlayersByHandles(handles)
	if err != nil {
		return nil, err
	}
	accounts := make([]*storage.Player, len(entrants))
	for i, entrant := range entrants {
		account := found[handles[i]]
		refused := account == nil || account.Kind != storage.Account || entries.RefuseParticipant(c.State, account) != ""
		if !refused {
			if refused, err = c.Tx.EitherBlocks(c.Actor.PlayerID, account.ID); err != nil {
				return nil, err
			}
		}
		if refused {
			return nil, fault.Invalid("file", "trf_no_account", "Number", entrant.ID, "Player", entrant.Name)
		}
		// Taken out, so that a name listed twice is refused.
		delete(found, handles[i])
		accounts[i] = account
	}
	return accounts, nil
}
