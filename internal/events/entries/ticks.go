package entries

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// maxLateTicks bounds the latecomers of one act, each of whom is placed in turn.
const maxLateTicks = 100

// EventMember is a member of an event's club, as an organiser ticks them.
type EventMember struct {
	clubs.Member
	Ticked bool `json:"ticked" doc:"Takes part and, if the event has a check-in, has checked in."`
	Fixed  bool `json:"fixed" doc:"The tick cannot be changed now."`
}

// Ticks are the members who came, and those who did not after all. Nobody else is touched.
type Ticks struct {
	Enter  []string `json:"enter,omitempty" maxItems:"5000" doc:"Handles of members. After the draw they are latecomers."`
	Remove []string `json:"remove,omitempty" maxItems:"5000" doc:"Handles of members to take out, before the draw."`
}

// Members lists by name those members of an event's club who fit a search and could play in it.
// Full names and cards are for the club's officers, not for its other organisers.
func (s *Service) Members(ctx context.Context, actor auth.Actor, id, search string) ([]EventMember, error) {
	snap, err := s.reading.ReadAsOrganiser(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	r := s.DB.Read(ctx)
	found, err := membersOf(r, snap.Row)
	if err != nil {
		return nil, err
	}
	if !snap.Plan.OverTheBoard {
		found = slices.DeleteFunc(found, func(m storage.KnownPerson) bool { return m.Kind != storage.Account })
	}
	members, err := clubs.Listed(found, clubs.RequireOfficer(r, actor, snap.Row.ClubID) == nil, search)
	return tickList(snap, members), err
}

func membersOf(r storage.Reader, event *storage.Tournament) ([]storage.KnownPerson, error) {
	if event.ClubID == "" {
		return nil, fault.Conflict("event_without_club")
	}
	return r.ClubMembers(event.ClubID, storage.Officer, storage.Member)
}

func tickList(snap *reading.Snapshot, members []clubs.Member) []EventMember {
	list, admits := make([]EventMember, len(members)), !snap.Started() || snap.HasPlace()
	for i, member := range members {
		entry := snap.Entry(member.Participant.ID)
		list[i] = EventMember{Member: member, Ticked: ticked(snap.State, entry)}
		switch {
		case snap.Row.Status.Over(), entry != nil && entry.Disqualified:
			list[i].Fixed = true
		case entry != nil && entry.State == storage.EntryDrawn:
			list[i].Fixed = list[i].Ticked || !mayReturn(snap.State, entry)
		default:
			list[i].Fixed = !admits
		}
	}
	return list
}

func ticked(s *state.State, entry *storage.Entry) bool {
	return entry != nil && (entry.State == storage.EntryEntered && (entry.CheckedIn || !s.Plan.CheckIn) ||
		entry.State == storage.EntryDrawn && state.TakesPart(entry))
}

// Tick enters and takes out members of the event's club: all of them, or none. What is so already is no error.
func (s *Service) Tick(ctx context.Context, actor auth.Actor, id string, ticks Ticks) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if err := c.Tx.Expect(len(ticks.Enter) + len(ticks.Remove)); err != nil {
			return err
		}
		members, err := membersOf(c.Tx.Reader, c.Row)
		if err = cmp.Or(c.RequireUnfinished(), c.RefuseTeams(), err); err != nil {
			return err
		}
		coming, going, err := ticks.among(c.Tx.Reader, members)
		if err != nil {
			return err
		}
		coming = slices.DeleteFunc(coming, func(p *storage.Player) bool { return ticked(c.State, c.Entry(p.ID)) })
		going = slices.DeleteFunc(going, func(p *storage.Player) bool { return c.Entry(p.ID) == nil || !state.TakesPart(c.Entry(p.ID)) })
		if len(coming)+len(going) == 0 {
			return running.ErrUnchanged
		}
		if err := untick(c, going); err != nil {
			return err
		}
		if err := tick(c, coming); err != nil {
			return err
		}
		if err := FillPlaces(c); err != nil || c.Started() {
			return err
		}
		return c.Log(events.LogLine(events.ActMembersTicked, "", "", "count", strconv.Itoa(len(coming)+len(going))))
	})
}

// among finds the participants of the handles, each once.
func (t Ticks) among(r storage.Reader, members []storage.KnownPerson) (coming, going []*storage.Player, err error) {
	isMember := make(map[string]bool, len(members))
	for _, member := range members {
		isMember[member.PlayerID] = true
	}
	handles := slices.Concat(t.Enter, t.Remove)
	for i, handle := range handles {
		if err := fault.CheckLine("enter", handle, 1, events.MaxName); err != nil {
			return nil, nil, err
		}
		handles[i] = strings.ToLower(handle)
	}
	found, err := r.PlayersByHandles(handles)
	if err != nil {
		return nil, nil, err
	}
	listed := map[string]string{}
	for i, handle := range handles {
		field, list := "enter", &coming
		if i >= len(t.Enter) {
			field, list = "remove", &going
		}
		switch player := found[handle]; {
		case player == nil || !isMember[player.ID]:
			return nil, nil, fault.Invalid(field, "not_a_member", "Name", handle)
		case listed[player.ID] == "":
			listed[player.ID], *list = field, append(*list, player)
		case listed[player.ID] != field:
			return nil, nil, fault.Invalid(field, "ticked_both_ways", "Name", handle)
		}
	}
	return coming, going, nil
}

func refuseTick(code string, member *storage.Player) error {
	return fault.Conflict(code, "Name", cmp.Or(member.Name, member.Handle)).With("player", member.Handle)
}

// untick leaves the freed places empty, so that those who came have them before the waiting list.
func untick(c *running.Change, members []*storage.Player) error {
	var playerIDs []string
	for _, member := range members {
		if c.Started() {
			return refuseTick("untick_after_draw", member)
		}
		entry := c.EditEntry(c.Entry(member.ID))
		entry.State, entry.Seed, entry.CheckedIn = storage.EntryLeft, 0, false
		playerIDs = append(playerIDs, member.ID)
	}
	return c.Notify(storage.Notice{Code: "tournament_" + events.ActWithdrawn}, playerIDs...)
}

func tick(c *running.Change, members []*storage.Player) error {
	if c.Started() && len(members) > maxLateTicks {
		return fault.Invalid("enter", "too_many_latecomers", "Max", maxLateTicks)
	}
	var enrolments []Enrolment
	for _, member := range members {
		switch entry := c.Entry(member.ID); {
		case entry != nil && entry.Disqualified:
			return refuseTick("member_cannot_enter", member)
		case entry != nil && entry.State == storage.EntryEntered:
		case entry != nil && entry.State == storage.EntryDrawn:
			if err := bringBack(c, c.EditEntry(entry), ""); err != nil {
				return err
			}
		default:
			if err := refuseMember(c, member); err != nil {
				return err
			}
			enrolments = append(enrolments, Enrolment{Player: member})
		}
	}
	if err := enrolTicked(c, enrolments); err != nil || c.Started() {
		return err
	}
	for _, member := range members {
		c.EditEntry(c.Entry(member.ID)).CheckedIn = true
	}
	return nil
}

func refuseMember(c *running.Change, member *storage.Player) error {
	if member.Kind == storage.Guest {
		if !c.Plan.OverTheBoard {
			return refuseTick("member_needs_account", member)
		}
		return nil
	}
	err := refuseStored(c, member)
	if fault.Is(err, "cannot_be_entered") {
		return refuseTick("member_cannot_enter", member)
	}
	return err
}

func enrolTicked(c *running.Change, enrolments []Enrolment) error {
	if len(enrolments) == 0 {
		return nil
	}
	if free := min(c.Capacity()-c.PlacesTaken(), state.MaxEntries-len(c.Entries)); len(enrolments) > free {
		return fault.Conflict("too_many_ticks", "Free", free, "Ticked", len(enrolments))
	}
	if err := Enrol(c, enrolments); err != nil || !c.Started() {
		return err
	}
	for _, e := range enrolments {
		if err := c.Log(storage.DeskAct{Act: events.ActEntrantAdded, PlayerID: e.Player.ID}); err != nil {
			return err
		}
	}
	return nil
}
