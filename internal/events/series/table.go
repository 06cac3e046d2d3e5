package series

import (
	"cmp"
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/season"
)

// SeriesStanding is one person's line in the table of a series.
type SeriesStanding struct {
	Rank        int            `json:"rank" doc:"Shared by equal totals. 0 for those with too few appearances, who come last."`
	Player      string         `json:"player"`
	Participant players.Card   `json:"participant"`
	Category    string         `json:"category,omitempty" doc:"The last that they had in any of its tournaments."`
	Points      float64        `json:"points" doc:"The sum of the results that are counted."`
	Results     []SeriesResult `json:"results" doc:"One for each appearance, oldest first."`
}

// SeriesResult is what one tournament gave a person.
type SeriesResult struct {
	TournamentID string  `json:"tournament_id"`
	Place        int     `json:"place"`
	Base         float64 `json:"base" doc:"The points of the place, or those scored in the tournament."`
	Weight       float64 `json:"weight"`
	Points       float64 `json:"points" doc:"Base times weight, to a hundredth."`
	Counted      bool    `json:"counted" doc:"It is among the person's best."`
	// Event is the tournament itself.
	Event *SeriesEvent `json:"-"`
}

// Table is a series with everyone's results, from the tournaments that its reader may list.
type Table struct {
	Series
	Categories []string

	lines  []season.Line
	reader storage.Reader
	// sameTeam gives for each team the one under which its results stand.
	sameTeam map[string]string
}

// Table works out that of a series, or of one of its categories.
func (s *Service) Table(ctx context.Context, actor auth.Actor, id, category string) (*Table, error) {
	t := &Table{reader: s.DB.Read(ctx)}
	var row *storage.Series
	var placings []storage.Placing
	err := s.DB.Snapshot(ctx, func(r storage.Reader) (err error) {
		if row, err = r.Series(id); err != nil {
			return err
		}
		if t.Series, err = viewOf(r, actor, row); err != nil {
			return err
		}
		tournamentIDs := make([]string, len(t.Events))
		for i, event := range t.Events {
			tournamentIDs[i] = event.ID
		}
		if err := r.RequireWhole(tournamentIDs...); err != nil {
			return err
		}
		if placings, err = r.PlacingsIn(tournamentIDs); err != nil {
			return err
		}
		teams, err := r.TeamsPlacedIn(tournamentIDs)
		t.sameTeam = matchTeams(teams)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, p := range placings {
		placings[i].PlayerID = cmp.Or(t.sameTeam[p.PlayerID], p.PlayerID)
	}
	t.lines = row.Rules.Table(seasonOf(t.Events, placings))
	if t.Categories = season.Categories(t.lines); category != "" {
		t.lines = season.InCategory(t.lines, category)
	}
	return t, nil
}

// matchTeams gives each team the newest of its name. Every tournament has teams of its own.
func matchTeams(teams []storage.Player) map[string]string {
	newest, same := map[string]string{}, make(map[string]string, len(teams))
	for _, team := range teams {
		newest[words.Key(team.Name)] = max(newest[words.Key(team.Name)], team.ID)
	}
	for _, team := range teams {
		same[team.ID] = newest[words.Key(team.Name)]
	}
	return same
}

// OfTeams reports whether all its lines are of teams.
func (t *Table) OfTeams() bool {
	return len(t.lines) > 0 && !slices.ContainsFunc(t.lines, func(line season.Line) bool { return t.sameTeam[line.Person] == "" })
}

func seasonOf(events []SeriesEvent, placings []storage.Placing) []season.Event {
	all, byID := make([]season.Event, len(events)), make(map[string]*season.Event, len(events))
	for i, event := range events {
		all[i] = season.Event{Weight: event.Weight, Placings: make([]season.Placing, 0, event.Entrants)}
		byID[event.ID] = &all[i]
	}
	for _, p := range placings {
		event := byID[p.TournamentID]
		event.Placings = append(event.Placings, season.Placing{Person: p.PlayerID, Category: p.Category, Place: p.Place, Points: p.Points})
	}
	return all
}

// Page returns a page of its lines.
func (t *Table) Page(page paging.Request) (paging.List[SeriesStanding], error) {
	return paging.ByOffset(page, func(offset, limit int) ([]SeriesStanding, error) {
		return t.show(t.lines[min(offset, len(t.lines)):min(offset+limit, len(t.lines))])
	})
}

// All returns every line.
func (t *Table) All() ([]SeriesStanding, error) { return t.show(t.lines) }

// LineOf returns the line of the participant with a handle.
func (t *Table) LineOf(handle string) (SeriesStanding, error) {
	player, err := t.reader.PlayerByHandle(handle)
	if err != nil && !fault.Is(err, "not_found") {
		return SeriesStanding{}, err
	}
	at := slices.IndexFunc(t.lines, func(line season.Line) bool {
		return player != nil && line.Person == cmp.Or(t.sameTeam[player.ID], player.ID)
	})
	if at < 0 {
		return SeriesStanding{}, fault.NotFound("series_line")
	}
	return t.standingOf(t.lines[at], players.CardOf(player)), nil
}

func (t *Table) show(lines []season.Line) ([]SeriesStanding, error) {
	playerIDs := make([]string, len(lines))
	for i, line := range lines {
		playerIDs[i] = line.Person
	}
	cards, err := players.Cards(t.reader, playerIDs...)
	views := make([]SeriesStanding, len(lines))
	for i, line := range lines {
		views[i] = t.standingOf(line, cards[line.Person])
	}
	return views, err
}

func (t *Table) standingOf(line season.Line, card players.Card) SeriesStanding {
	view := SeriesStanding{
		Rank: line.Rank, Player: card.Username, Participant: card, Category: line.Category, Points: line.Total,
		Results: make([]SeriesResult, len(line.Results)),
	}
	for i, result := range line.Results {
		event := &t.Events[result.Event]
		view.Results[i] = SeriesResult{event.ID, result.Place, result.Base, event.Weight, result.Points, result.Counted, event}
	}
	return view
}
