package storage

import (
	"crypto/subtle"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// This file alone decides who may see a tournament, and with it all that the tournament holds.

// Visibility says who may see a tournament. Its insiders always may: its
// organisers, entrants and captains, the members of its club, and administrators.
type Visibility string

// The visibilities.
const (
	Public   Visibility = "public"
	Unlisted Visibility = "unlisted" // open to whoever has its address, but in no list or search
	Private  Visibility = "private"
)

// insiders is a condition on a row of tournaments and the player whose id is at each "?".
const insiders = `(EXISTS (SELECT 1 FROM organisers o WHERE o.tournament_id = tournaments.id AND o.player_id = ?)
	OR EXISTS (SELECT 1 FROM festival_sections s JOIN festival_organisers f USING (festival_id) WHERE s.tournament_id = tournaments.id AND f.player_id = ?)
	OR EXISTS (SELECT 1 FROM entries e WHERE e.tournament_id = tournaments.id AND e.player_id = ? AND e.state <> 'left')
	OR EXISTS (SELECT 1 FROM entries e WHERE e.captain_id <> '' AND e.captain_id = ? AND e.tournament_id = tournaments.id)
	OR EXISTS (SELECT 1 FROM memberships m WHERE m.club_id = tournaments.club_id AND m.player_id = ? AND m.role <> 'requested'))`

// insider is a condition on a row of tournaments.
func insider(actor auth.Actor) clause.Expr {
	switch {
	case actor.Admin:
		return gorm.Expr("TRUE")
	case !actor.SignedIn():
		return gorm.Expr("FALSE")
	}
	return gorm.Expr(insiders, actor.PlayerID, actor.PlayerID, actor.PlayerID, actor.PlayerID, actor.PlayerID)
}

// listedTo is the condition that a row of tournaments appears in the actor's lists and searches.
func listedTo(actor auth.Actor) clause.Expr {
	return gorm.Expr("(tournaments.visibility = 'public' OR ?)", insider(actor))
}

// ListedTo is listedTo for the packages below storage.
func ListedTo(_ find.Pass, actor auth.Actor) clause.Expr { return listedTo(actor) }

// openTo is the condition that the actor may open a row of tournaments by its address.
func openTo(actor auth.Actor) clause.Expr {
	return gorm.Expr("(tournaments.visibility <> 'private' OR ?)", insider(actor))
}

// heldBy is the condition that a row of matches or games belongs to no tournament, or to one that meets a condition.
func heldBy(table string, tournament clause.Expr) clause.Expr {
	return gorm.Expr("("+table+".tournament_id = '' OR EXISTS (SELECT 1 FROM tournaments WHERE tournaments.id = "+
		table+".tournament_id AND ?))", tournament)
}

// PubliclyHeld is the condition that anyone may find a row of a table that has a tournament_id.
func PubliclyHeld(table string) clause.Expr { return heldBy(table, listedTo(auth.Actor{})) }

// knownTo is the condition that a row of players appears in the actor's lists and searches.
func knownTo(actor auth.Actor) clause.Expr { return knownThrough(actor, listedTo(actor)) }

// knownThrough hides a person without an account or a club, except from whoever keeps
// their record, unless they entered a tournament that meets a condition.
func knownThrough(actor auth.Actor, tournament clause.Expr) clause.Expr {
	if actor.Admin {
		return gorm.Expr("TRUE")
	}
	return gorm.Expr(`(players.kind <> ?
		OR EXISTS (SELECT 1 FROM memberships own WHERE own.player_id = players.id)
		OR EXISTS (SELECT 1 FROM entries own JOIN tournaments ON tournaments.id = own.tournament_id
			WHERE own.player_id = players.id AND ?)
		OR EXISTS (SELECT 1 FROM people own WHERE own.player_id = players.id AND (own.keeper_id <> '' AND own.keeper_id = ?
			OR own.club_id IN (SELECT club_id FROM memberships WHERE player_id = ? AND role = ?))))`,
		Guest, tournament, actor.PlayerID, actor.PlayerID, Officer)
}

// A Subject is a kind of thing that a private tournament can hide.
type Subject string

// The subjects. A player is named by handle, and the others by id.
const (
	TournamentSubject Subject = "tournament"
	MatchSubject      Subject = "match"
	GameSubject       Subject = "game"
	PlayerSubject     Subject = "player"
)

// Missing is the answer about one that does not exist, and about one that is hidden.
func (s Subject) Missing() error { return fault.NotFound(string(s)) }

// Sight is what is known of something that its reader may see.
type Sight struct {
	// TournamentID is empty for what belongs to no tournament, and is then Public.
	TournamentID string
	Visibility   Visibility
}

// See answers for something that the actor may not open as for something that does not exist.
func (r Reader) See(actor auth.Actor, subject Subject, id string) (Sight, error) {
	held := func(table string) *gorm.DB {
		return r.orm.Table(table).Select("tournament_id, coalesce(visibility, 'public') AS visibility").
			Joins("LEFT JOIN tournaments ON tournaments.id = tournament_id").
			Where(table+".id = ? AND (tournament_id = '' OR ?)", id, openTo(actor))
	}
	const public = "'' AS tournament_id, 'public' AS visibility"
	var places []*gorm.DB
	switch subject {
	case TournamentSubject:
		places = append(places, r.orm.Table("tournaments").Select("id AS tournament_id, visibility").Where("id = ? AND ?", id, openTo(actor)))
	case MatchSubject:
		places = append(places, held("matches"))
	case GameSubject:
		imported := r.orm.Table("archive_games").Select(public).Where("id = ? AND collection_id <> '' AND NOT removed", id)
		places = append(places, held("games"), imported)
	case PlayerSubject:
		// A team is shown only in its tournament.
		places = append(places, r.orm.Table("players").Select(public).Where("kind <> ?", Team).
			Where("id = (SELECT player_id FROM handles WHERE folded = ?) AND ?", strings.ToLower(id), knownThrough(actor, openTo(actor))))
	}
	for _, place := range places {
		if sight, err := find.Maybe[Sight](place); err != nil {
			return Sight{}, err
		} else if sight != nil {
			return *sight, nil
		}
	}
	return Sight{}, subject.Missing()
}

// RequireVisible is See for a tournament.
func (r Reader) RequireVisible(actor auth.Actor, tournamentID string) error {
	_, err := r.See(actor, TournamentSubject, tournamentID)
	return err
}

// RequireInvited answers as for a tournament that does not exist, unless code is that of its invitation.
func (r Reader) RequireInvited(tournamentID, code string) error {
	row, err := r.Tournament(tournamentID)
	if err == nil && !row.InvitedBy(code) {
		return TournamentSubject.Missing()
	}
	return err
}

// InvitedBy reports whether code, as someone typed it, is that of the tournament's invitation.
func (t *Tournament) InvitedBy(code string) bool {
	return subtle.ConstantTimeCompare([]byte(strings.ToLower(strings.TrimSpace(code))), []byte(t.InvitationCode)) == 1
}

// Visibilities returns those of the tournaments that exist, by id.
func (r Reader) Visibilities(tournamentIDs []string) (map[string]Visibility, error) {
	found, err := find.AllIn[Sight](r.orm.Table("tournaments").Select("id AS tournament_id, visibility"), "id", tournamentIDs)
	byID := make(map[string]Visibility, len(found))
	for _, sight := range found {
		byID[sight.TournamentID] = sight.Visibility
	}
	return byID, err
}

// InsidersAmong returns a test of whether each of some actors is an insider of a tournament.
func (r Reader) InsidersAmong(tournamentID string, actors []auth.Actor) (func(auth.Actor) bool, error) {
	playerIDs := make([]string, len(actors))
	for i, actor := range actors {
		playerIDs[i] = actor.PlayerID
	}
	found, err := find.AllIn[string](r.orm.Table("players").Select("id").Where(
		"EXISTS (SELECT 1 FROM tournaments WHERE tournaments.id = ? AND "+strings.ReplaceAll(insiders, "?", "players.id")+")", tournamentID,
	), "id", playerIDs)
	slices.Sort(found)
	return func(actor auth.Actor) bool {
		_, inside := slices.BinarySearch(found, actor.PlayerID)
		return inside || actor.Admin
	}, err
}

// PublicGames lists those of some games that anyone may find.
func (r Reader) PublicGames(gameIDs []string) ([]string, error) {
	return find.AllIn[string](r.orm.Table("games").Select("id").Where(PubliclyHeld("games")), "id", gameIDs)
}
