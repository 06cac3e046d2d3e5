package storage

import (
	"database/sql"

	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// inCareOf is the condition that a row of people, joined with its player, is in an actor's
// keeping. Administrators have the records that nobody else keeps.
func inCareOf(actor auth.Actor) clause.Expr {
	switch {
	case actor.RequireAdmin() == nil:
		return clause.Expr{
			SQL: `(? OR kind = ? AND people.keeper_id = ''
				AND NOT EXISTS (SELECT 1 FROM memberships WHERE club_id = people.club_id AND role = ?))`,
			Vars: []any{keptBy(actor.PlayerID), Guest, Officer},
		}
	case actor.Require(auth.ScopeOrganise) == nil:
		return keptBy(actor.PlayerID)
	}
	return clause.Expr{SQL: "FALSE"}
}

// BequeathPeople passes each record that an account keeps to another organiser of
// the person's latest event that has one, and otherwise leaves it without a keeper.
func (tx *Tx) BequeathPeople(keeperID string) error {
	const theirs = "keeper_id <> '' AND keeper_id = @id"
	if err := pieces.ExpectRows(tx.orm, "people", theirs, sql.Named("id", keeperID)); err != nil {
		return err
	}
	kept, err := find.All[string](tx.Unaffected().orm.Table("people").Select("player_id").Where(theirs, sql.Named("id", keeperID)))
	if err != nil {
		return err
	}
	return pieces.ExecIn(tx.orm, `UPDATE people SET keeper_id = COALESCE((
			SELECT o.player_id FROM entries e JOIN organisers o ON o.tournament_id = e.tournament_id JOIN players p ON p.id = o.player_id
			WHERE e.player_id = people.player_id AND p.kind = ? AND p.id <> ? ORDER BY e.tournament_id DESC, p.id LIMIT 1), '')
		WHERE keeper_id || '' = ? AND player_id IN ?`, kept, Account, keeperID, keeperID) // The || keeps it off the keeper's index.
}

// ClaimLink lets whoever has its secret take over a person's record.
type ClaimLink struct {
	PlayerID   string `gorm:"primaryKey"`
	SecretHash string
	MakerID    string
	ExpiresAt  instant.Wall
}

// ClaimLinkOf finds the link to a person's record that has not expired, or nil.
func (r Reader) ClaimLinkOf(playerID string, now instant.Wall) (*ClaimLink, error) {
	return find.Maybe[ClaimLink](r.orm.Where("player_id = ? AND expires_at > ?", playerID, now))
}

// ClaimLinkByHash is ClaimLinkOf by the hash of the secret.
func (r Reader) ClaimLinkByHash(hash string, now instant.Wall) (*ClaimLink, error) {
	return find.Maybe[ClaimLink](r.orm.Where("secret_hash = ? AND expires_at > ?", hash, now))
}

// DropClaimLinks removes the links that a participant made or is the subject of, and any that has expired.
func (tx *Tx) DropClaimLinks(playerID string) error {
	return tx.orm.Exec("DELETE FROM claim_links WHERE player_id = ? OR maker_id = ? OR expires_at <= ?", playerID, playerID, tx.Now.Wall).Error
}

// PassHandles makes every handle of one participant lead to another.
func (tx *Tx) PassHandles(fromID, intoID string) error {
	return tx.orm.Exec("UPDATE handles SET player_id = ? WHERE player_id = ?", intoID, fromID).Error
}

// ClubNamesOf lists the names of the clubs to which a participant belongs.
func (r Reader) ClubNamesOf(playerID string) ([]string, error) {
	return find.All[string](r.orm.Table("clubs").Select("name").Order("name").
		Where("id IN (SELECT club_id FROM memberships WHERE player_id = ? AND role <> ?)", playerID, Requested))
}
