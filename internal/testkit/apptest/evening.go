package apptest

import (
	"maps"
	"net/http"
	"slices"

	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/tournament"
)

// InRoom starts an event over the board among some handles: a round robin, unless the plan says otherwise.
func (c *Client) InRoom(plan JSON, handles ...string) string {
	c.Site.T.Helper()
	whole := JSON{"name": "Test evening", "format": "round_robin", "over_the_board": true}
	maps.Copy(whole, plan)
	id := c.Post("/tournaments", whole).Want(http.StatusCreated).String("id")
	for _, handle := range handles {
		c.Post("/tournaments/"+id+"/entrants", JSON{"username": handle}).Want(http.StatusCreated)
	}
	c.Post("/tournaments/"+id+"/start", nil).OK()
	return id
}

// Evening is InRoom played to its end, with every match won by whoever is named earlier.
func (c *Client) Evening(plan JSON, handles ...string) string {
	c.Site.T.Helper()
	id := c.InRoom(plan, handles...)
	for open := c.Site.Event(id).Boards(); len(open) > 0; open = c.Site.Event(id).Boards() {
		for _, p := range open {
			result := desk.ResultInput{Outcome: tournament.FirstWins}
			if slices.Index(handles, p.Second.Username) < slices.Index(handles, p.First.Username) {
				result.Outcome = tournament.SecondWins
			}
			c.SetResult(id, p.MatchID, result)
		}
	}
	return id
}

// SetResult types in or corrects a result, whatever that resets.
func (c *Client) SetResult(id, matchID string, result desk.ResultInput) {
	c.Site.T.Helper()
	result.Confirm = true
	if err := c.Site.Events.Desk.SetResult(c.Site.T.Context(), c.Actor(), id, matchID, result); err != nil {
		c.Site.T.Fatal(err)
	}
}
