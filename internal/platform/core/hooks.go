package core

import "github.com/damiera/damiera/internal/storage"

// A Hook lets the owner of some tables tell the owners of others, inside its own transaction.
type Hook[T any] struct {
	listeners []func(*storage.Tx, T) error
}

// Add adds a listener. Call it while the services are being made.
func (h *Hook[T]) Add(listener func(*storage.Tx, T) error) {
	h.listeners = append(h.listeners, listener)
}

// Run calls the listeners in the order in which they were added, until one fails.
func (h *Hook[T]) Run(tx *storage.Tx, what T) error {
	for _, listener := range h.listeners {
		if err := listener(tx, what); err != nil {
			return err
		}
	}
	return nil
}

// Merge says that one participant's results and memberships become another's.
type Merge struct{ FromID, IntoID string }

// Redaction takes the name of a person who is being erased out of free text. It comes
// before any tournament is locked. The record is kept by the club, or else by the account.
type Redaction struct {
	PlayerID, ClubID, KeeperID string
	Apply                      func(text string) string
}

// Rewrite applies it to some texts, and reports whether any has changed.
func (r Redaction) Rewrite(texts ...*string) (changed bool) {
	for _, text := range texts {
		if rewritten := r.Apply(*text); rewritten != *text {
			*text, changed = rewritten, true
		}
	}
	return changed
}

// Hooks are the news that crosses areas.
type Hooks struct {
	// Renamed gives the ids of participants whose shown name has changed.
	Renamed  Hook[[]string]
	Merged   Hook[Merge]
	Redacted Hook[Redaction]
	// HandedOver says that a visitor has logged in to an account, before the visitor is erased.
	HandedOver Hook[Merge]
	// Noticed gives the copies of a notice, once they are stored.
	Noticed Hook[[]storage.Notice]
	// EventHidden gives the id of a tournament that stops being public.
	EventHidden Hook[string]
	// EventDeleted gives the id of a tournament, before its entries, its matches and its row go.
	EventDeleted Hook[string]
	// ClubDeleted gives the id of a club, before its row goes.
	ClubDeleted Hook[string]
}

// ForgetEvent removes a tournament's jobs and notices, and has every other owner remove what it keeps of it.
func (c *Core) ForgetEvent(tx *storage.Tx, tournamentID string) error {
	if err := c.Jobs.Drop(tx, tournamentID); err != nil {
		return err
	}
	playerIDs, err := tx.DeleteTournamentNotices(tournamentID)
	if err != nil {
		return err
	}
	for _, playerID := range playerIDs {
		c.Hub.ChangedBy(tx, AgendaTopic, playerID)
	}
	return c.EventDeleted.Run(tx, tournamentID)
}
