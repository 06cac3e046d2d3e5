package storage

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/tournament/match"
)

// Status is the state of a game, a match, a challenge or a tournament.
type Status string

// The statuses.
const (
	Pending   Status = "pending"
	Active    Status = "active"
	Paused    Status = "paused"
	Finished  Status = "finished"
	Cancelled Status = "cancelled"
)

// Over reports whether nothing more will be played.
func (s Status) Over() bool { return s == Finished || s == Cancelled }

// Terms say how a match is staged.
type Terms struct {
	match.Terms
	// TurnUpMS is the time allowed to turn up for game 1, if it is not the usual one.
	TurnUpMS int64 `json:"turn_up_ms,omitempty"`
	// Scheduled keeps the match pending until both players are ready together.
	Scheduled bool `json:"scheduled,omitempty"`
	// Held keeps the match pending until its tournament begins it.
	Held bool `json:"held,omitempty"`
	// OverTheBoard means that no game is played here: results are typed in.
	OverTheBoard bool `json:"over_the_board,omitempty"`
	// Encounter marks the match of two teams, whose result follows those of its boards.
	Encounter bool `json:"encounter,omitempty"`
}

// Match is a series of games between two participants. A bye has only the first.
type Match struct {
	ID           string
	TournamentID string
	FirstID      string `gorm:"serializer:optional"`
	SecondID     string `gorm:"serializer:optional"`
	Status       Status
	Rules        match.Rules  `gorm:"serializer:json"`
	Terms        Terms        `gorm:"serializer:json"`
	Games        []match.Game `gorm:"serializer:json"`
	// The score counts the games played, unless an arbiter has typed another.
	FirstWins, SecondWins, Draws int
	Outcome                      match.Outcome
	// Reason is empty for a match that its games decided.
	Reason                      string
	FirstReadyAt, SecondReadyAt instant.Wall
	RematchID                   string
	Version                     int64
	CreatedAt, FinishedAt       instant.Wall
}

// SideOf returns match.First or match.Second for a player of the match, else "".
func (m *Match) SideOf(playerID string) match.Outcome {
	switch playerID {
	case "":
		return ""
	case m.FirstID:
		return match.First
	case m.SecondID:
		return match.Second
	}
	return ""
}

// PlayerID returns the id of match.First or match.Second, else "".
func (m *Match) PlayerID(side match.Outcome) string {
	switch side {
	case match.First:
		return m.FirstID
	case match.Second:
		return m.SecondID
	}
	return ""
}

// Match finds a match.
func (r Reader) Match(id string) (*Match, error) {
	return find.One[Match](r.orm.Where("id = ?", id), "match")
}

// LockMatch is Match for a change.
func (tx *Tx) LockMatch(id string) (*Match, error) {
	return find.One[Match](tx.locking().Where("id = ?", id), "match")
}

// LockMatchOfGame locks the match to which a game belongs.
func (tx *Tx) LockMatchOfGame(gameID string) (*Match, error) {
	return find.One[Match](tx.locking().Where("id = (SELECT match_id FROM games WHERE id = ?)", gameID), "game")
}

// Matches finds matches, in no order.
func (r Reader) Matches(ids []string) ([]*Match, error) { return find.AllIn[*Match](r.orm, "id", ids) }

// MatchesOf lists a page of a player's matches that are listed to the viewer, newest first.
func (r Reader) MatchesOf(viewer auth.Actor, playerID string, w paging.Window) ([]*Match, error) {
	var both []*Match
	// Two index scans that stop at the page's size beat one OR, which must sort every match.
	for _, column := range []string{"first_id", "second_id"} {
		own := r.orm.Where(column+" = ?", playerID).Where(r.whole("created_at"))
		found, err := find.All[*Match](find.NewestFirst(own.Where(heldBy("matches", listedTo(viewer))), w))
		if err != nil {
			return nil, err
		}
		both = append(both, found...)
	}
	slices.SortFunc(both, func(a, b *Match) int { return strings.Compare(b.ID, a.ID) })
	return both[:min(len(both), w.Fetch())], nil
}

// PendingMatchesOf lists the matches of a player that have not begun.
func (r Reader) PendingMatchesOf(playerID string) ([]*Match, error) {
	pending := "status = 'pending' AND " + r.whole("created_at")
	return find.All[*Match](r.orm.Raw(`SELECT * FROM matches WHERE first_id = ? AND `+pending+`
		UNION ALL SELECT * FROM matches WHERE second_id = ? AND `+pending+` ORDER BY id`, playerID, playerID))
}
