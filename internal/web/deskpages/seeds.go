package deskpages

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// seedsFormBytes has room for a field for each entrant of the largest event.
const seedsFormBytes = 512 << 10

var showSeeds = atDesk("entrants", deskSeeds)

// seededEntries are those who have a place, in the order that the draw would give them.
func seededEntries(snap *reading.Snapshot) []events.Entry {
	entries := snap.EntryList()
	entries = slices.DeleteFunc(entries, func(e events.Entry) bool { return e.Status != events.Entered })
	unseeded := len(entries) + 1
	slices.SortStableFunc(entries, func(a, b events.Entry) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Seed, unseeded), cmp.Or(b.Seed, unseeded)), cmp.Compare(b.Rating, a.Rating))
	})
	return entries
}

func deskSeeds(v *ui.Visit, e eventpages.EventPage) error {
	entries := seededEntries(e.Snapshot)
	return v.Render("desk_seeds", struct {
		eventpages.EventPage
		Entries []events.Entry
	}{e, entries})
}

// setSeeds moves entrants to the places typed beside them. The rest close up, in their order.
func setSeeds(v *ui.Visit, id string) error {
	snap, err := v.App.Events.Reading.Read(v.Ctx, id)
	if err != nil {
		return err
	}
	entries := seededEntries(snap)
	order := make([]string, len(entries))
	var rest []string
	for _, entry := range entries {
		field := "seed_" + entry.Participant.ID
		place := v.Form.OptionalNumber(field)
		if place == nil {
			rest = append(rest, entry.Player)
			continue
		}
		if err := fault.CheckRange(field, *place, 1, len(order)); err != nil {
			return err
		}
		if order[*place-1] != "" {
			return fault.Invalid(field, "seed_typed_twice", "Number", *place)
		}
		order[*place-1] = entry.Player
	}
	if v.Form.Err != nil {
		return v.Form.Err
	}
	for i := range order {
		if order[i] == "" {
			order[i], rest = rest[0], rest[1:]
		}
	}
	return v.App.Events.Plans.SetSeeds(v.Ctx, v.Viewer, id, order, state.SawSeeds(v.Form.Text("seeds_id")))
}
