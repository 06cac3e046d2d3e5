package events

import (
	"time"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// Team is an entrant with players of its own.
type Team struct {
	Entry
	Captain *players.Card `json:"captain"`
	Players []Entry       `json:"players" doc:"In board order, with the reserves last, and then any who played for it and have left."`
	TeamID  string        `json:"team_id" doc:"Names the team as it stands, for an update."`
}

// TeamEncounter is a pairing of two teams, with its boards. Its lists of two are the first team's and the second's.
type TeamEncounter struct {
	ID string `json:"id,omitempty" doc:"Absent until the pairing is published."`
	tournament.Slot
	ToFinal      int                `json:"to_final,omitempty"`
	Status       storage.Status     `json:"status" enum:"pending,active,paused,finished,cancelled" doc:"Pending while it waits for line-ups."`
	Teams        []string           `json:"teams" doc:"Their handles; one for a bye."`
	Participants []players.Card     `json:"participants"`
	Matches      []string           `json:"matches" doc:"The ids of the boards' matches, in order, and last that of any deciding match."`
	Boards       []EncounterBoard   `json:"boards"`
	BoardPoints  []float64          `json:"board_points" doc:"From the boards that are over."`
	Outcome      tournament.Outcome `json:"outcome,omitempty" enum:"first,second,draw,both_lose"`
	Forfeit      bool               `json:"forfeit,omitempty"`
	DecidedBy    string             `json:"decided_by,omitempty" enum:"higher_boards,deciding_match" doc:"In a bracket, when the board points are level."`
	LineUpBy     *time.Time         `json:"line_up_by,omitempty"`
	LinedUp      []bool             `json:"lined_up,omitempty" doc:"Until then: whether each team has given its line-up."`
}

// EncounterBoard is one board of an encounter, by team and not by colour.
type EncounterBoard struct {
	Number  int             `json:"number"`
	Players []*players.Card `json:"players" items:"nullable" doc:"Null for an empty seat."`
	Points  []float64       `json:"points,omitempty" doc:"Once it is over. A deciding match scores none."`
	Pairing Pairing         `json:"pairing"`
}

// BoardTable ranks those who have played on one board.
type BoardTable struct {
	Board int             `json:"board"`
	Rows  []BoardStanding `json:"rows"`
}

// BoardStanding is what a player has scored on one board.
type BoardStanding struct {
	Rank int `json:"rank" doc:"By points, and then by fewer matches."`
	Entry
	Points float64 `json:"points"`
	Played int     `json:"played" doc:"Matches, forfeits included."`
	Won    int     `json:"won"`
	Drawn  int     `json:"drawn"`
	Lost   int     `json:"lost"`
}

// LineUp is who will sit at a team's boards in a round. Only its captain and the organisers see it.
type LineUp struct {
	Round       int             `json:"round" doc:"0 stands for the team's next encounter in a bracket."`
	EncounterID string          `json:"encounter_id,omitempty" doc:"Once it is published."`
	Opponent    *players.Card   `json:"opponent,omitempty"`
	Deadline    *time.Time      `json:"deadline,omitempty"`
	Given       bool            `json:"given" doc:"Otherwise it is the first players in order."`
	Players     []*players.Card `json:"players" items:"nullable" doc:"By board; null for an empty one."`
}
