package eventpages

import (
	"strconv"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// TeamLine is an encounter, or one of its boards, in a list of pairings.
type TeamLine struct {
	// Pairing has the first team on the left, so every other board is Turned.
	events.Pairing
	Turned bool
	// Under marks a board that follows its encounter's line, and Empty one with a seat that nobody took.
	Encounter, Under, Empty bool
	// Of has the handles of its two sides, unless a team stands for an empty seat.
	Of                        string
	Number, Score, Link, Note string
	Left, Right               teamSide
	LineUpBy                  *time.Time
}

type teamSide struct {
	Name, Link, Colour string
	Won                bool
}

// teamLines shows encounters or boards, and if asked each encounter's boards under it.
func teamLines(v *ui.Visit, e EventPage, pairings []events.Pairing, unfolded bool) (lines []TeamLine) {
	for _, p := range pairings {
		if p.EncounterID != "" {
			lines = append(lines, boardLine(v, e, p))
			continue
		}
		encounter := e.Snapshot.EncounterOf(p)
		if lines = append(lines, encounterLine(v, e, p, encounter)); !unfolded {
			continue
		}
		for _, board := range encounter.Boards {
			line := boardLine(v, e, board.Pairing)
			line.Under = true
			lines = append(lines, line)
		}
	}
	return lines
}

func newTeamLine(e EventPage, p events.Pairing) TeamLine {
	side := func(card players.Card, win tournament.Outcome) teamSide {
		return teamSide{Name: card.Name, Link: e.Path + "/entrants/" + card.Username, Won: p.Outcome == win}
	}
	line := TeamLine{Pairing: p, Score: "–", Left: side(p.First, tournament.FirstWins)}
	if p.Second != nil {
		line.Number, line.Right = strconv.Itoa(p.Board), side(*p.Second, tournament.SecondWins)
	}
	return line
}

func encounterLine(v *ui.Visit, e EventPage, p events.Pairing, encounter events.TeamEncounter) TeamLine {
	line := newTeamLine(e, p)
	line.Encounter, line.Score = true, pointsScore(v, p.BoardPoints)
	line.Of = p.Handles()
	if p.MatchID != "" {
		line.Link = events.EncounterPath(e.ID, p.MatchID)
	}
	switch {
	case p.Reset:
		line.Note = v.T("event.reset")
	case p.Forfeit && p.Second != nil:
		line.Note = v.T("event.forfeit")
	case encounter.LineUpBy != nil:
		line.Note, line.LineUpBy = v.T("team.encounter.awaits"), encounter.LineUpBy
	default:
		line.Note = decisionText(v, encounter)
	}
	return line
}

// decisionText says what separated two teams that were level on board points, if anything did.
func decisionText(v *ui.Visit, encounter events.TeamEncounter) string {
	if encounter.DecidedBy == "" || encounter.Outcome == "" {
		return ""
	}
	return v.T("team.decided." + encounter.DecidedBy)
}

func boardLine(v *ui.Visit, e EventPage, p events.Pairing) TeamLine {
	starter, turned := p.Starter, e.Snapshot.Swaps(p.TeamBoard)
	if !p.Decider {
		starter = match.First
	}
	if turned {
		p, starter = p.Turned(), starter.Other()
	}
	line := newTeamLine(e, p)
	line.Turned, line.Link = turned, events.MatchPath(p.MatchID)
	for _, seated := range []players.Card{p.First, *p.Second} {
		if seated.Kind != storage.Team {
			line.Of += " " + seated.Username
		}
	}
	line.Number += "." + strconv.Itoa(p.TeamBoard)
	if starter != "" {
		first := e.Rules.Variant.FirstMover()
		if starter == match.Second {
			first = first.Opponent()
		}
		line.Left.Colour, line.Right.Colour = first.String(), first.Opponent().String()
	}
	if p.First.Kind == storage.Team {
		line.Empty, line.Left = true, teamSide{Name: v.T("team.nobody")}
	}
	if p.Second.Kind == storage.Team {
		line.Empty, line.Right = true, teamSide{Name: v.T("team.nobody")}
	}
	if p.Decider {
		line.Score = pairingScore(p)
		return line
	}
	if p.Outcome != "" {
		line.Score = BoardScore(v, e, p.Result())
	}
	if p.SeveralGames && p.FirstGames+p.SecondGames+p.DrawnGames > 0 && !p.Forfeit && !p.Reset && p.Status != storage.Paused {
		line.Note = v.T("event.games_won", "Score", GamesText(v, p.FirstGames, p.SecondGames, p.DrawnGames))
	}
	return line
}
