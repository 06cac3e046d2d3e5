package storage

import (
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
)

// This file alone decides who may see a tournament, and with it all that the tournament holds.

// Visibility says who may see a tournament. Its insiders always may: its
// organisers and entrants, the members of its club, and administrators.
type Visibility string

// The visibilities.
const (
	Public   Visibility = "public"
	Unlisted Visibility = "unlisted" // open to whoever has its address, but in no list or search
	Private  Visibility = "private"
)

// insider is a condition on a row of tournaments.
func insider(actor auth.Actor) clause.Expr {
	switch {
	case actor.Admin:
		return clause.Expr{SQL: "TRUE"}
	case !actor.SignedIn():
		return clause.Expr{SQL: "FALSE"}
	}
	return clause.Expr{
		SQL: `(EXISTS (SELECT 1 FROM organisers o WHERE o.tournament_id = tournaments.id AND o.player_id = ?)
			OR EXISTS (SELECT 1 FROM entries e WHERE e.tournament_id = tournaments.id AND e.player_id = ? AND e.state <> ?)
			OR EXISTS (SELECT 1 FROM memberships m WHERE m.club_id = tournaments.club_id AND m.player_id = ? AND m.role <> ?))`,
		Vars: []any{actor.PlayerID, actor.PlayerID, EntryLeft, actor.PlayerID, Requested},
	}
}

// listedTo is the condition that a row of tournaments appears in the actor's lists and searches.
func listedTo(actor auth.Actor) clause.Expr {
	return clause.Expr{SQL: "(tournaments.visibility = 'public' OR ?)", Vars: []any{insider(actor)}}
}

// RequireVisible answers for a tournament that the actor may not open as for one that does not exist.
func (r Reader) RequireVisible(actor auth.Actor, tournamentID string) error {
	found, err := count(r.orm.Model(&Tournament{}).Where("id = ?", tournamentID).Where("(visibility <> ? OR ?)", Private, insider(actor)))
	if err == nil && found == 0 {
		return fault.NotFound("tournament")
	}
	return err
}
