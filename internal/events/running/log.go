package running

import (
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

// Log adds a line to the public log, in the name of the change's actor.
func (c *Change) Log(act storage.DeskAct) error {
	act.Text = strings.TrimSpace(act.Text)
	if act.Act != events.ActAnnounced {
		if err := fault.CheckLine("reason", act.Text, 0, events.MaxReason); err != nil {
			return err
		}
	}
	act.TournamentID, act.AuthorID, act.CreatedAt = c.Row.ID, c.Actor.PlayerID, c.Tx.Now.Wall
	c.acts = append(c.acts, act)
	return nil
}

func (c *Change) saveLog() error {
	if len(c.acts) == 0 {
		return nil
	}
	for i := range c.acts {
		c.acts[i].ID = ids.New()
		if c.acts[i].Details == nil {
			c.acts[i].Details = map[string]string{}
		}
	}
	return c.Tx.Insert(c.acts)
}
