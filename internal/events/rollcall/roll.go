// Package rollcall lets an organiser say who has come to a round, in a format
// that is played among whoever came.
package rollcall

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
)

// Service reads and calls the roll.
type Service struct {
	*running.Runner
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service) *Service {
	return &Service{Runner: runner, reading: reader}
}

// Attendance is whether someone has come.
type Attendance string

// The answers to a roll call.
const (
	Present Attendance = "present"
	Excused Attendance = "excused"
	Absent  Attendance = "absent"
)

// Roll is who may come to the round that is to be paired.
type Roll struct {
	ID     string     `json:"roll_id" doc:"Names the round and what organisers have ticked for it."`
	Round  int        `json:"round"`
	Called bool       `json:"called" doc:"Until it is, the draft pairs every entrant who is not excused."`
	People []RollLine `json:"people" doc:"The entrants by name, and then the other members of the event's club."`
}

// RollLine is someone on a roll.
type RollLine struct {
	Player      string       `json:"player" doc:"The handle."`
	Participant players.Card `json:"participant"`
	Entered     bool         `json:"entered"`
	Attendance  Attendance   `json:"attendance" enum:"present,excused,absent" doc:"Before the roll is called, only newcomers are taken to be present."`
}

// Get returns the roll of the round that is to be paired.
func (s *Service) Get(ctx context.Context, actor auth.Actor, id string) (roll Roll, err error) {
	if err := state.RequireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return roll, err
	}
	_, err = s.reading.ReadWith(ctx, id, func(r storage.Reader, snap *reading.Snapshot) (err error) {
		roll, err = rollOf(r, snap.State, snap.Cards)
		return err
	})
	return roll, err
}

func rollOf(r storage.Reader, s *state.State, cards map[string]*players.Card) (Roll, error) {
	round := s.RollRound()
	switch {
	case !s.Traits().Attendance:
		return Roll{}, fault.Conflict("no_roll_call")
	case round == 0:
		return Roll{}, cmp.Or(s.RequireRunning(), error(fault.Conflict("no_roll_due")))
	}
	roll, ticks := Roll{Round: round, Called: s.RollCalled(round)}, []any{round}
	paired := map[string]bool{}
	for _, p := range s.Event().Pairings {
		paired[p.First], paired[p.Second] = true, true
	}
	for _, entry := range s.EntriesIn(storage.EntryDrawn) {
		attendance := roll.attendance(entry, paired[entry.PlayerID])
		if card := cards[entry.PlayerID]; state.TakesPart(entry) {
			roll.People = append(roll.People, RollLine{card.Username, *card, true, attendance})
		}
		if state.Ticked(entry, round) {
			ticks = append(ticks, entry.PlayerID, attendance)
		}
	}
	roll.ID = events.MarkOf(ticks)
	members, err := membersToEnter(r, s)
	roll.People = append(byName(roll.People), byName(members)...)
	return roll, err
}

func (roll Roll) attendance(e *storage.Entry, everPaired bool) Attendance {
	switch newcomer := !everPaired && e.PresentRound+e.AbsentRound == 0; {
	case slices.Contains(e.ByeRounds, roll.Round):
		return Excused
	case e.AbsentRound != roll.Round && (roll.Called || newcomer):
		return Present
	}
	return Absent
}

// membersToEnter lists the members of the event's club who are not in it, and could be.
func membersToEnter(r storage.Reader, s *state.State) (lines []RollLine, err error) {
	if s.Row.ClubID == "" {
		return nil, nil
	}
	members, err := r.ClubMembers(s.Row.ClubID, storage.Officer, storage.Member)
	for _, member := range members {
		entry := s.Entry(member.PlayerID)
		if entry != nil && (entry.State == storage.EntryDrawn || entry.Disqualified) {
			continue
		}
		if member.Kind == storage.Account || member.Kind == storage.Guest && s.Plan.OverTheBoard {
			lines = append(lines, RollLine{member.Handle, players.CardOf(member.Player()), false, Absent})
		}
	}
	return lines, err
}

func byName(lines []RollLine) []RollLine {
	keys := make(map[string]string, len(lines))
	for _, line := range lines {
		keys[line.Player] = words.Fold(line.Participant.Name) + " " + line.Player
	}
	slices.SortFunc(lines, func(a, b RollLine) int { return strings.Compare(keys[a.Player], keys[b.Player]) })
	return lines
}
