package rollcall

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// RollCall says who has come. Anyone whom it does not name is absent, or stays excused.
type RollCall struct {
	RollID  string   `json:"roll_id,omitempty" maxLength:"100" doc:"If given, the call is refused when the roll has changed since."`
	Present []string `json:"present" maxItems:"500" doc:"Handles, at least two. A member of the club who is not in the event is entered."`
	Excused []string `json:"excused,omitempty" maxItems:"500"`
	Absent  []string `json:"absent,omitempty" maxItems:"500" doc:"Needed only to take back an excuse."`
}

// Call stores who has come, and has the round paired among them. Any change drops the boards made by hand.
func (s *Service) Call(ctx context.Context, actor auth.Actor, id string, call RollCall) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		cards, err := state.EntrantCards(c.Tx.Reader, id)
		if err != nil {
			return err
		}
		roll, err := rollOf(c.Tx.Reader, c.State, cards)
		if err != nil {
			return err
		}
		if call.RollID != "" && call.RollID != roll.ID {
			return fault.Conflict("roll_changed")
		}
		answered, err := call.answer(roll.People)
		if err != nil {
			return err
		}
		if roll.Called && slices.Equal(answered, roll.People) {
			return running.ErrUnchanged
		}
		answered = slices.DeleteFunc(answered, func(line RollLine) bool { return !line.Entered && line.Attendance == Absent })
		if err := enterMembers(c, answered); err != nil {
			return err
		}
		for _, line := range answered {
			tick(c.EditEntry(c.Entry(line.Participant.ID)), roll.Round, line.Attendance)
		}
		if c.Row.DraftEdited {
			if err := c.Log(storage.DeskAct{Act: events.ActEditsDropped}); err != nil {
				return err
			}
		}
		// The advance that follows makes the draft. The organiser is at the desk, and needs no notice of it.
		c.Row.Draft, c.Row.DraftEdited = nil, false
		return c.Log(events.LogLine(events.ActRollCalled, "", "", "round", strconv.Itoa(roll.Round)))
	})
}

// answer returns the lines of a roll as the call leaves them.
func (call RollCall) answer(people []RollLine) ([]RollLine, error) {
	answered, byHandle := slices.Clone(people), make(map[string]*RollLine, len(people))
	for i := range answered {
		line := &answered[i]
		if byHandle[strings.ToLower(line.Player)] = line; line.Attendance == Present {
			line.Attendance = Absent
		}
	}
	named := map[*RollLine]bool{}
	for i, handles := range [][]string{call.Present, call.Excused, call.Absent} {
		attendance := []Attendance{Present, Excused, Absent}[i]
		for _, handle := range handles {
			line := byHandle[strings.ToLower(handle)]
			switch {
			case line == nil:
				return nil, fault.Invalid(string(attendance), "not_on_roll", "Player", handle)
			case named[line]:
				return nil, fault.Invalid(string(attendance), "entrant_named_twice", "Player", handle)
			}
			named[line], line.Attendance = true, attendance
		}
	}
	if len(call.Present) < 2 {
		return nil, fault.Invalid("present", "too_few_present")
	}
	return answered, nil
}

func enterMembers(c *running.Change, lines []RollLine) error {
	var playerIDs []string
	for _, line := range lines {
		if !line.Entered {
			playerIDs = append(playerIDs, line.Participant.ID)
		}
	}
	if len(playerIDs) == 0 {
		return nil
	}
	if c.PlacesTaken()+len(playerIDs) > c.Capacity() || c.NoRoom() {
		return fault.Conflict("tournament_full")
	}
	members, err := c.Tx.Players(playerIDs...)
	if err != nil {
		return err
	}
	enrolments := make([]entries.Enrolment, len(playerIDs))
	for i, playerID := range playerIDs {
		enrolments[i].Player = members[playerID]
		if err := cmp.Or(refuseMember(c, members[playerID]), c.Log(storage.DeskAct{Act: events.ActEntrantAdded, PlayerID: playerID})); err != nil {
			return err
		}
	}
	return entries.Enrol(c, enrolments)
}

func refuseMember(c *running.Change, member *storage.Player) error {
	if member.Kind != storage.Account {
		return nil
	}
	blocked, err := c.Tx.EitherBlocks(c.Actor.PlayerID, member.ID)
	if blocked || member.Suspended {
		return fault.Invalid("present", "not_on_roll", "Player", member.Handle)
	}
	return err
}

func tick(e *storage.Entry, round int, attendance Attendance) {
	// The list is shared with the stored entry.
	e.ByeRounds = slices.DeleteFunc(slices.Clone(e.ByeRounds), func(r int) bool { return r == round })
	if e.PresentRound, e.AbsentRound = 0, round; attendance == Present {
		e.PresentRound, e.AbsentRound = round, 0
	}
	if attendance == Excused {
		e.ByeRounds = append(e.ByeRounds, round)
		slices.Sort(e.ByeRounds)
	}
}
