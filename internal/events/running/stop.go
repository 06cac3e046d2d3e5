package running

import (
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/storage"
)

// WithOpenMatches locks each match that lacks a result, and acts on it.
func (c *Change) WithOpenMatches(act func(*storage.Tx, *storage.Match) error) error {
	for _, p := range c.AllOpen() {
		if err := c.WithMatch(p, act); err != nil {
			return err
		}
	}
	return nil
}

// VoidUnbegun calls off the matches that wait to begin, and the encounters none of whose boards has begun.
func (c *Change) VoidUnbegun() error {
	for _, p := range c.OpenPairings() {
		matches, waits := []*storage.Pairing{p}, true
		if c.HasTeams() {
			matches = slices.DeleteFunc(c.BoardsOf(p), c.HasEmptySeat)
		}
		for _, played := range matches {
			m, err := c.Tx.LockMatch(played.MatchID)
			if err != nil {
				return err
			}
			waits = waits && m.Status == storage.Pending
		}
		if !waits {
			continue
		}
		if err := c.Void(p); err != nil {
			return err
		}
	}
	return nil
}

// VoidLoneByes takes back the byes of a last round whose every board was called
// off, since they would score in a round that nobody played.
func (c *Change) VoidLoneByes() error {
	var byes []*storage.Pairing
	last := c.LastRound()
	for _, p := range c.Pairings {
		switch {
		case p.Voided || p.Round != last || p.Stage.NeedsWinner():
		case p.SecondID != "":
			return nil
		default:
			byes = append(byes, p)
		}
	}
	for _, p := range byes {
		if err := c.Void(p); err != nil {
			return err
		}
	}
	return nil
}

// Cancel calls the event off. What was played stays on record.
func (c *Change) Cancel(reason string) error {
	if err := c.RequireUnfinished(); err != nil {
		return err
	}
	if err := c.Log(storage.DeskAct{Act: events.ActCancelled, Text: reason}); err != nil {
		return err
	}
	for _, p := range c.AllOpen() {
		if err := c.voidAlone(p); err != nil {
			return err
		}
	}
	if err := c.VoidLoneByes(); err != nil {
		return err
	}
	c.Row.Status, c.Row.FinishedAt = storage.Cancelled, c.Tx.Now.Wall
	c.Row.Draft, c.Row.DraftEdited, c.Row.Attention = nil, false, ""
	return c.NotifyEntrants("tournament_cancelled")
}
