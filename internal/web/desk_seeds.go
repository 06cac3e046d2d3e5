package web

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
)

// seedsFormBytes has room for a field for each entrant of the largest event.
const seedsFormBytes = 512 << 10

var showSeeds = atDesk("entrants", deskSeeds)

func init() {
	addRoutes(func(r router) {
		const path = "/tournaments/:id/desk/seeds"
		r.get(path, showSeeds)
		r.upload(path, seedsFormBytes, deskAct(showSeeds, "/desk/seeds", "desk.done.seeded", setSeeds))
	})
}

// seededEntries are those who have a place, in the order that the draw would give them.
func (v *visit) seededEntries(id string) ([]events.Entry, error) {
	entries, err := v.app.Events.Entries(v.ctx, id)
	entries = slices.DeleteFunc(entries, func(e events.Entry) bool { return e.Status != events.Entered })
	unseeded := len(entries) + 1
	slices.SortStableFunc(entries, func(a, b events.Entry) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Seed, unseeded), cmp.Or(b.Seed, unseeded)), cmp.Compare(b.Rating, a.Rating))
	})
	return entries, err
}

func deskSeeds(v *visit, e eventPage) error {
	entries, err := v.seededEntries(e.ID)
	if err != nil {
		return err
	}
	return v.render("desk_seeds", struct {
		eventPage
		Entries []events.Entry
	}{e, entries})
}

// setSeeds moves entrants to the places typed beside them. The rest close up, in their order.
func setSeeds(v *visit, id string) error {
	entries, err := v.seededEntries(id)
	if err != nil {
		return err
	}
	order := make([]string, len(entries))
	var rest []string
	for _, entry := range entries {
		field := "seed_" + entry.Participant.ID
		place := v.form.optionalNumber(field)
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
	if v.form.err != nil {
		return v.form.err
	}
	for i := range order {
		if order[i] == "" {
			order[i], rest = rest[0], rest[1:]
		}
	}
	return v.app.Events.SetSeeds(v.ctx, v.viewer, id, order, events.SawSeeds(v.form.text("seeds_id")))
}
