package events

import (
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// Standing is one entrant's line in a ranking.
type Standing struct {
	Rank int `json:"rank" doc:"Shared by those whom nothing separates."`
	Entry
	OverallRank int             `json:"overall_rank,omitempty" doc:"In the standings of a category or a club: the rank among everybody."`
	GroupRank   int             `json:"group_rank,omitempty"`
	Points      float64         `json:"points"`
	Value       int             `json:"value,omitempty" doc:"In a ladder: the entrant's own value. The points are this and those of the results."`
	Won         int             `json:"won" doc:"Matches, like drawn and lost."`
	Drawn       int             `json:"drawn"`
	Lost        int             `json:"lost"`
	TieBreaks   []TieBreakValue `json:"tie_breaks,omitempty"`
	Results     []Encounter     `json:"results,omitempty"`
	BoardPoints *float64        `json:"board_points,omitempty" doc:"A team's, whose points are match points."`
	ByBoard     []float64       `json:"by_board,omitempty" doc:"Those scored on each board, from the first."`
}

// TieBreakValue is the value of a tie-break, and how it was reached.
type TieBreakValue struct {
	Name   tournament.TieBreak `json:"name"`
	Value  float64             `json:"value"`
	Counts string              `json:"counts" enum:"matches,games,lot,boards" doc:"What it is worked out from."`
	Shares []Share             `json:"shares,omitempty" doc:"Each round's part."`
}

// Share is what one round adds to a tie-break.
type Share struct {
	Round    int           `json:"round"`
	Opponent *players.Card `json:"opponent" doc:"Null for an unplayed round."`
	Value    float64       `json:"value"`
	Cut      bool          `json:"cut,omitempty" doc:"Left out of the sum."`
}

// Encounter is a finished match as one of its entrants saw it.
type Encounter struct {
	MatchID string `json:"match_id"`
	tournament.Slot
	Opponent    *players.Card      `json:"opponent" doc:"Null for a bye."`
	Verdict     tournament.Verdict `json:"verdict" enum:"won,drew,lost,bye"`
	Forfeit     bool               `json:"forfeit,omitempty"`
	Points      float64            `json:"points"`
	GamesWon    int                `json:"games_won"`
	GamesLost   int                `json:"games_lost"`
	GamesDrawn  int                `json:"games_drawn"`
	Value       int                `json:"value,omitempty" doc:"In a ladder: the opponent's present value or, for a bye, the entrant's own."`
	Percent     int                `json:"percent,omitempty" doc:"The share of that value which the points are."`
	Excused     bool               `json:"excused,omitempty" doc:"The bye stands for an excused absence."`
	BoardPoints []float64          `json:"board_points,omitempty" doc:"A team's own, and its opponent's."`
}

// Crosstable is a round robin or one group, in rank order.
type Crosstable struct {
	Group int             `json:"group,omitempty"`
	Rows  []CrosstableRow `json:"rows"`
}

// CrosstableRow is an entrant's line of a crosstable.
type CrosstableRow struct {
	Standing
	Qualifies bool          `json:"qualifies" doc:"Goes through from the group as it stands."`
	Against   [][]Encounter `json:"against" doc:"The results against the entrant of each row, in the rows' order."`
}

// PlayerCard is one entrant's event.
type PlayerCard struct {
	Standing
	Pairings []Pairing `json:"pairings" doc:"Every match of theirs, and in a round robin those to come."`
}

// BracketSection is one stage of a bracket.
type BracketSection struct {
	Stage  tournament.Stage `json:"stage"`
	Rounds []BracketRound   `json:"rounds"`
}

// BracketRound is one column of a bracket.
type BracketRound struct {
	Number   int           `json:"number"`
	ToFinal  int           `json:"to_final"`
	Wins     int           `json:"wins"`
	MaxGames int           `json:"max_games"`
	Nodes    []BracketNode `json:"nodes"`
}

// BracketNode is one box of a bracket.
type BracketNode struct {
	tournament.Slot
	MatchID string         `json:"match_id,omitempty"`
	Status  storage.Status `json:"status" enum:"pending,active,paused,finished,cancelled"`
	Forfeit bool           `json:"forfeit,omitempty"`
	Draws   int            `json:"draws,omitempty"`
	Sides   [2]BracketSide `json:"sides"`
}

// BracketSide is one of the two places of a box.
type BracketSide struct {
	Participant *players.Card `json:"participant" doc:"Null while undecided or vacant."`
	Vacant      bool          `json:"vacant,omitempty" doc:"Nobody will come: the other side has a bye."`
	Seed        int           `json:"seed,omitempty"`
	Games       int           `json:"games"`
	Won         bool          `json:"won,omitempty"`
	BoardPoints *float64      `json:"board_points,omitempty" doc:"A team's, whose games count boards."`
	Starts      bool          `json:"starts,omitempty" doc:"Over the board: moves first in game 1."`
	// Group and Place say which qualifier comes here.
	Group int              `json:"group,omitempty"`
	Place int              `json:"place,omitempty"`
	From  *tournament.Slot `json:"from,omitempty" doc:"The match whose winner, or loser, comes here."`
	Loser bool             `json:"loser,omitempty"`
}
