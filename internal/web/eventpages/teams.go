package eventpages

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// HasTeams reports whether the entrants are teams.
func (e EventPage) HasTeams() bool { return e.Plan.Boards > 0 }

// BoardScoring is what a board of an encounter scores.
func (e EventPage) BoardScoring() tournament.Points { return e.Snapshot.TeamRules().Points }

// sideOf stands for the reader in tables and brackets: themselves, or the team that they play for or lead.
func sideOf(snap *reading.Snapshot, reader auth.Actor) players.Card {
	entry := snap.Entry(reader.PlayerID)
	switch {
	case !reader.SignedIn():
	case state.Admitted(entry):
		return *snap.Cards[cmp.Or(snap.TeamOf(entry.PlayerID), entry.PlayerID)]
	case snap.HasTeams():
		if teams := snap.Captained(reader.PlayerID); len(teams) > 0 {
			return *snap.Cards[teams[0].PlayerID]
		}
	}
	return players.Card{}
}

// Side is the id of the reader's line in tables and brackets, if they have one.
func (e EventPage) Side() string { return e.side.ID }

// MayLineUp reports whether the reader gives a team's line-ups.
func (e EventPage) MayLineUp(handle string) bool {
	return !e.Over() && (e.Viewer.Organiser || slices.Contains(e.Viewer.Captains, handle))
}

// captainedTeam is a team as its captain sees it.
type captainedTeam struct {
	players.Card
	// Awaited is the first deadline for which it has given no line-up.
	Awaited *time.Time
}

func captainedTeams(v *ui.Visit, e EventPage) (teams []captainedTeam) {
	for _, entry := range e.Snapshot.Captained(v.Viewer.PlayerID) {
		team := captainedTeam{Card: *e.Snapshot.Cards[entry.PlayerID]}
		for _, p := range e.Snapshot.Pairings {
			if team.Awaited == nil && state.AwaitsLineUps(p) && state.Plays(p, team.ID) {
				encounter := e.Snapshot.EncounterOf(e.Snapshot.PairingView(p))
				if !encounter.LinedUp[slices.Index(encounter.Teams, team.Username)] {
					team.Awaited = encounter.LineUpBy
				}
			}
		}
		teams = append(teams, team)
	}
	return teams
}

// InTeam reports whether one of a team's players has not left it.
func InTeam(e EventPage, player events.Entry) bool {
	return state.InTeam(e.Snapshot.Entry(player.Participant.ID))
}

// squadNames lists the players of each team, by its handle.
func squadNames(e EventPage) map[string]string {
	squads := map[string]string{}
	for _, team := range e.Snapshot.Teams() {
		var names []string
		for _, player := range team.Players {
			if InTeam(e, player) {
				names = append(names, player.Participant.Name)
			}
		}
		squads[team.Player] = strings.Join(names, ", ")
	}
	return squads
}

func entrantHeading(v *ui.Visit, e EventPage) string {
	if e.HasTeams() {
		return v.T("team.team")
	}
	return v.T("event.player")
}

func entrantCount(v *ui.Visit, entrants, boards int) string {
	if boards > 0 {
		return v.T("team.count", "Count", entrants)
	}
	return v.T("event.entrants", "Count", entrants)
}

// boardName is a board's place in its encounter.
func boardName(v *ui.Visit, p events.Pairing) string {
	if p.Decider {
		return v.T("team.decider")
	}
	return v.T("team.board", "Number", p.TeamBoard)
}

// boardLabel is where a match is played, in any event.
func boardLabel(v *ui.Visit, p events.Pairing) string {
	switch {
	case p.Decider:
		return v.T("team.table", "Number", p.Board) + " · " + boardName(v, p)
	case p.TeamBoard > 0:
		return v.T("team.table_and_board", "Table", p.Board, "Board", p.TeamBoard)
	}
	return v.T("event.board", "Number", p.Board)
}

// encounterTitle is "Aosta 5–3 Bari".
func encounterTitle(v *ui.Visit, e EventPage, id string) string {
	p := e.Snapshot.PairingView(e.Snapshot.ByMatch()[id])
	return p.First.Name + " " + pointsScore(v, p.BoardPoints) + " " + p.Second.Name
}

// pointsScore is the board points of two sides, or a dash while they have none.
func pointsScore(v *ui.Visit, points []float64) string {
	if len(points) == 0 {
		return "–"
	}
	return v.Decimal(points[0]) + "–" + v.Decimal(points[1])
}

// cellScore is a result in a crosstable.
func cellScore(v *ui.Visit, result events.Encounter) string {
	if result.BoardPoints != nil {
		return pointsScore(v, result.BoardPoints)
	}
	return v.Decimal(result.Points)
}

// BoardScore is the board points that a result gives to the two players.
func BoardScore(v *ui.Visit, e EventPage, result tournament.Result) string {
	rules := e.Snapshot.TeamRules()
	points := tournament.Settings{Points: rules.Points, CountedGames: rules.CountedGames}.Score(result)
	return pointsScore(v, points[:])
}
