// Package seats leads a player in a hall from a tournament's short address and their name to their board.
package seats

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/rounddb"
)

const (
	maxName = 100
	// maxFound is how many entrants a name may bring up.
	maxFound = 20
)

// lookAlikes reads the letters that no code has as the digits for which they were taken.
var lookAlikes = strings.NewReplacer("o", "0", "i", "1", "l", "1")

// guesses keeps an unlisted event from being found by trying codes, and lets in a hall that shares one address.
var guesses = limits.Rate{Name: "short_code", Burst: 1000, Every: time.Second}

// Resolve returns the id of the tournament with a short code, if the actor may see it.
func Resolve(ctx context.Context, c *core.Core, actor auth.Actor, address, code string) (string, error) {
	r := c.DB.Read(ctx)
	id, err := rounddb.TournamentWithCode(r, lookAlikes.Replace(strings.ToLower(code)))
	var row *storage.Tournament
	if err == nil {
		row, err = r.Tournament(id)
	}
	if err == nil && row.Visibility == storage.Public {
		return id, nil
	}
	// A right guess counts too, or the refusals would show which were wrong.
	if err := cmp.Or(c.Limits.Attempt(ctx, guesses, limits.Network(address)), err); err != nil {
		return "", err
	}
	return id, r.RequireVisible(actor, id)
}

// Find lists the entrants who may be meant by a name, in any order of its words and
// whatever its case and accents. Beginnings of words count only if no whole ones fit.
func Find(snap *reading.Snapshot, name string) ([]events.Entry, error) {
	if err := fault.CheckLine("name", strings.TrimSpace(name), 1, maxName); err != nil {
		return nil, err
	}
	typed := words.Of(name)
	var whole, begun []events.Entry
	entrants := snap.EntryList()
	for _, team := range snap.Teams() {
		entrants = append(entrants, team.Players...)
	}
	for _, entry := range entrants {
		own := words.Indexed(entry.Participant.Name)
		if fits(typed, own, func(word, typed string) bool { return word == typed }) {
			whole = append(whole, entry)
		} else if fits(typed, own, strings.HasPrefix) {
			begun = append(begun, entry)
		}
	}
	found := whole
	if len(found) == 0 {
		found = begun
	}
	if len(found) == 0 {
		return nil, fault.Invalid("name", "no_such_entrant")
	}
	// The shortest names are the nearest, so nobody who types all of theirs is cut off.
	slices.SortStableFunc(found, func(a, b events.Entry) int { return cmp.Compare(len(a.Participant.Name), len(b.Participant.Name)) })
	return found[:min(len(found), maxFound)], nil
}

func fits(typed, own []string, matches func(word, typed string) bool) bool {
	for _, wanted := range typed {
		if !slices.ContainsFunc(own, func(word string) bool { return matches(word, wanted) }) {
			return false
		}
	}
	return len(typed) > 0
}
