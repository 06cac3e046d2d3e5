package entries

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// EntryWarning is something about a new entrant that may be a slip. It is also
// the code of the refusal, when it is not tolerated.
type EntryWarning string

// The warnings.
const (
	SameName       EntryWarning = "same_name"       // another entrant, or someone on record, has the guest's name
	NameUnused     EntryWarning = "name_unused"     // an account or a computer has its own
	UsernameUnused EntryWarning = "username_unused" // a level was given too
)

// warnings returns those of a new entrant, or the refusal of one that is not tolerated.
func warnings(c *running.Change, entrant NewEntrant, playerID string) (warnings []EntryWarning, err error) {
	var doubts []*fault.Error
	if entrant.Level != 0 && entrant.Username != "" {
		doubts = append(doubts, fault.Invalid("username", string(UsernameUnused)))
	}
	switch guest := entrant.Level == 0 && entrant.Username == ""; {
	case guest:
		doubt, err := sameName(c, entrant, playerID)
		if err != nil {
			return nil, err
		}
		if doubt != nil {
			doubts = append(doubts, doubt)
		}
	case entrant.Name != "" && !strings.EqualFold(entrant.Name, entrant.Username):
		doubts = append(doubts, fault.Invalid("name", string(NameUnused)))
	}
	for _, doubt := range doubts {
		warning := EntryWarning(doubt.Code)
		if warnings = append(warnings, warning); entrant.Tolerate != nil && !slices.Contains(entrant.Tolerate, warning) {
			return nil, doubt
		}
	}
	return warnings, nil
}

// sameName is nil unless a typed entrant may be in the event, or on record, already.
func sameName(c *running.Change, entrant NewEntrant, playerID string) (*fault.Error, error) {
	other, err := namesake(c, entrant.Name)
	doubt := &fault.Error{Kind: fault.KindConflict, Field: "name", Code: string(SameName), Args: []any{"Name", other}}
	if err != nil || other != "" {
		return doubt, err
	}
	if known, err := knownNamesake(c, entrant, playerID); !known {
		return nil, err
	}
	doubt.Key = "error.name_on_record"
	return doubt, nil
}

// namesake returns the name and club of an entrant who is called so, or "".
func namesake(c *running.Change, name string) (string, error) {
	if err := c.Tx.Expect(len(c.Entries) / 5); err != nil {
		return "", err
	}
	cards, err := state.EntrantCards(c.Tx.Unaffected(), c.Row.ID)
	wanted := roster.NameKey(name)
	for _, entry := range c.Entries {
		card := cards[entry.PlayerID]
		if card == nil || entry.State == storage.EntryLeft || roster.NameKey(card.Name) != wanted {
			continue
		}
		if entry.Club == "" {
			return card.Name, err
		}
		return card.Name + " (" + entry.Club + ")", err
	}
	return "", err
}
