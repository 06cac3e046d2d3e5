package careers

import (
	"slices"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/storage"
)

// idle are the states of an entry that has no part in its event, and awaits none.
var idle = []storage.EntryState{storage.EntryLeft, storage.EntryAbsent}

// moveEntry gives one participant's place in a tournament to another. Entries are never removed,
// so if both have one, the idle one stays with the duplicate, out of sight.
func moveEntry(c *running.Change, fromID, intoID string) error {
	moving, other := c.Entry(fromID), c.Entry(intoID)
	if other != nil && slices.Contains(idle, moving.State) {
		c.EditEntry(moving).State = storage.EntryLeft
		return nil
	}
	if other != nil {
		spare := new(*other)
		spare.PlayerID, spare.State = fromID, storage.EntryLeft
		c.StoreEntry(spare)
	} else if err := c.Tx.Delete(moving); err != nil {
		return err
	}
	moved := new(*moving)
	moved.PlayerID = intoID
	c.StoreEntry(moved)
	replaceID(c, fromID, intoID)
	return nil
}

// replaceID covers every other place in which a tournament names an entrant.
func replaceID(c *running.Change, fromID, intoID string) {
	replace := func(places ...*string) {
		for _, place := range places {
			if *place == fromID {
				*place = intoID
			}
		}
	}
	for _, team := range c.Captained(fromID) {
		c.EditEntry(team).CaptainID = intoID
	}
	for _, p := range c.Matches() {
		if p.FirstID == fromID || p.SecondID == fromID {
			p = c.EditPairing(p)
			replace(&p.FirstID, &p.SecondID, &p.ProposerID)
		}
	}
	replace(&c.Row.ChampionID)
	// The lists are shared with the state that others are reading.
	c.Row.Draft = slices.Clone(c.Row.Draft)
	for i := range c.Row.Draft {
		replace(&c.Row.Draft[i].First, &c.Row.Draft[i].Second)
	}
	limits := &c.Row.Settings.SwissLimits
	limits.Forbidden, limits.Absences = slices.Clone(limits.Forbidden), slices.Clone(limits.Absences)
	for i := range limits.Forbidden {
		replace(&limits.Forbidden[i][0], &limits.Forbidden[i][1])
	}
	for i := range limits.Absences {
		replace(&limits.Absences[i].Entrant)
	}
	replace(&limits.LastAccelerated)
	c.Settings.SwissLimits = *limits
}
