package entries

import (
	"cmp"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// KeeperOf is who keeps the people typed into an event: its club, or else whoever typed them.
func KeeperOf(c *running.Change) persons.Keeper {
	return persons.Keeper{ClubID: c.Row.ClubID, PlayerID: c.Actor.PlayerID}
}

func (e NewEntrant) details() persons.Details {
	return persons.Details{
		Name: e.Name, FirstName: e.FirstName, Card: e.Card, Category: e.Category, BirthYear: e.BirthYear, Rating: e.Rating, Club: e.Club,
	}
}

// describedPerson finds the known person who has the entrant's card, or makes a record.
func describedPerson(c *running.Change, entrant NewEntrant) (*storage.Player, error) {
	if !c.Plan.OverTheBoard {
		return nil, fault.Invalid("username", "account_needed")
	}
	details, err := entrant.details().Checked(c.Tx.Now.Wall)
	if err != nil {
		return nil, err
	}
	if details.Card != "" {
		holder, err := c.Tx.KnownByCard(c.Actor.PlayerID, c.Row.ClubID, details.Card)
		switch {
		case err != nil:
			return nil, err
		case holder == nil:
		case roster.NameKey(holder.Name) != roster.NameKey(details.Name):
			return nil, persons.ErrCardTaken()
		default:
			player, err := c.Tx.Player(holder.PlayerID)
			if err != nil {
				return nil, err
			}
			return player, refuseStored(c, player)
		}
	}
	added, err := persons.Add(c.Tx, KeeperOf(c), details)
	if err != nil {
		return nil, err
	}
	return added[0], nil
}

// refuseStored says why the actor cannot enter a stored participant, or is nil.
func refuseStored(c *running.Change, player *storage.Player) error {
	if player.Kind == storage.Guest && c.Entry(player.ID) == nil {
		known, err := c.Tx.Unaffected().KnownAmong(c.Actor.PlayerID, c.Row.ClubID, []string{player.ID})
		switch {
		case err != nil || len(known) == 0:
			return cmp.Or(err, error(fault.Conflict("cannot_be_entered")))
		case !c.Plan.OverTheBoard:
			return fault.Invalid("username", "account_needed")
		}
		return nil
	}
	if code := RefuseParticipant(c.State, player); code != "" {
		return fault.Conflict(code)
	}
	blocked, err := c.Tx.EitherBlocks(c.Actor.PlayerID, player.ID)
	if blocked {
		return fault.Conflict("cannot_be_entered")
	}
	return err
}

// completed fills in what the organiser has not said, from an earlier entry and then from the person's record.
func (e Enrolment) completed(c *running.Change, record *storage.Person) Enrolment {
	// Someone who waited or missed the check-in keeps what was said of them.
	if earlier := c.Entry(e.Player.ID); earlier != nil && earlier.State != storage.EntryLeft {
		e.Club, e.Category = cmp.Or(e.Club, earlier.Club), cmp.Or(e.Category, earlier.Category)
		if earlier.RatingGiven {
			e.Rating = cmp.Or(e.Rating, earlier.Rating)
		}
	}
	if record != nil {
		e.Club, e.Category = cmp.Or(e.Club, record.Club), cmp.Or(e.Category, record.Category)
		// Online, the site's own rating seeds.
		if c.Plan.OverTheBoard {
			e.Rating = cmp.Or(e.Rating, record.Rating)
		}
	}
	return e
}

// holdGuests keeps people from being merged or erased while they are entered.
func holdGuests(c *running.Change, enrolments []Enrolment) error {
	var guestIDs []string
	for _, e := range enrolments {
		if e.Player.Kind == storage.Guest {
			guestIDs = append(guestIDs, e.Player.ID)
		}
	}
	if err := c.Tx.LockPlayers(guestIDs...); err != nil {
		return err
	}
	held, err := c.Tx.Players(guestIDs...)
	for _, guest := range held {
		if guest.Kind != storage.Guest {
			return fault.Conflict("cannot_be_entered")
		}
	}
	return err
}
