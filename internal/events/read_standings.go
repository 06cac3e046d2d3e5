package events

import (
	"context"
	"slices"

	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// Standings returns every entrant in rank order. With details each line also
// has its results, and each tie-break its shares.
func (s *Service) Standings(ctx context.Context, id string, details bool) ([]Standing, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	return sc.standingViews(sc.standings(), details), nil
}

// StandingsPage returns a page of the standings, with details.
func (s *Service) StandingsPage(ctx context.Context, id string, page paging.Request) (paging.List[Standing], error) {
	return paging.ByOffset(page, func(offset, limit int) ([]Standing, error) {
		sc, err := s.show(ctx, id, nil)
		if err != nil {
			return nil, err
		}
		return sc.standingViews(window(sc.standings(), offset, limit), true), nil
	})
}

func window[T any](all []T, offset, limit int) []T {
	return all[min(offset, len(all)):min(offset+limit, len(all))]
}

func (sc *scene) standingViews(rows []tournament.Standing, details bool) []Standing {
	views := make([]Standing, len(rows))
	for i, row := range rows {
		views[i] = sc.standingView(row, details)
	}
	return views
}

func (sc *scene) standingView(row tournament.Standing, details bool) Standing {
	view := Standing{
		Rank: row.Rank, Entry: sc.entryView(sc.entry(row.Entrant.ID)), GroupRank: row.GroupRank,
		Points: row.Points, Won: row.Won, Drawn: row.Drawn, Lost: row.Lost,
		TieBreaks: make([]TieBreakValue, len(row.TieBreaks)),
	}
	for i, value := range row.TieBreaks {
		view.TieBreaks[i] = TieBreakValue{Name: value.TieBreak, Value: value.Value, Counts: sc.counts(value.TieBreak)}
		if details {
			view.TieBreaks[i].Shares = sc.shareViews(value.Shares)
		}
	}
	if details {
		for _, enc := range row.Encounters {
			view.Results = append(view.Results, sc.encounterView(enc))
		}
	}
	return view
}

// counts names the unit of a tie-break.
func (s *state) counts(tieBreak tournament.TieBreak) string {
	switch {
	case tieBreak == tournament.Lot:
		return "lot"
	case tieBreak == tournament.GameDifference || s.settings.CountedGames > 0:
		return "games"
	}
	return "matches"
}

func (sc *scene) shareViews(shares []tournament.Share) []Share {
	views := make([]Share, len(shares))
	for i, share := range shares {
		views[i] = Share{Round: share.Round, Opponent: sc.cards[share.Opponent], Value: share.Value, Cut: share.Cut}
	}
	return views
}

func (sc *scene) encounterView(enc tournament.Encounter) Encounter {
	view := Encounter{
		Slot: enc.Slot, Opponent: sc.cards[enc.Opponent], Verdict: enc.Verdict, Forfeit: enc.Forfeit,
		Points: enc.Points, GamesWon: enc.GamesWon, GamesLost: enc.GamesLost, GamesDrawn: enc.GamesDrawn,
	}
	if p := sc.slots()[enc.Slot]; p != nil {
		view.MatchID = p.MatchID
	}
	return view
}

func (sc *scene) podium() []Standing {
	if sc.row.Status != storage.Finished {
		return nil
	}
	return sc.standingViews(sc.event().Podium(sc.standings()), false)
}

// Tables returns the crosstable of a round robin, or that of each group. Other
// formats have none.
func (s *Service) Tables(ctx context.Context, id string) ([]Crosstable, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	tables := sc.event().Tables()
	if sc.row.Format == tournament.RoundRobin && sc.started() {
		tables = append(tables, sc.standings())
	}
	views := make([]Crosstable, len(tables))
	for i, table := range tables {
		views[i] = sc.crosstable(table)
	}
	return views, nil
}

func (sc *scene) crosstable(rows []tournament.Standing) Crosstable {
	column := make(map[string]int, len(rows))
	for i, row := range rows {
		column[row.Entrant.ID] = i
	}
	table := Crosstable{Group: rows[0].Entrant.Group, Rows: make([]CrosstableRow, len(rows))}
	qualifiers := sc.event().Qualifiers(rows)
	for i, row := range rows {
		line := CrosstableRow{Standing: sc.standingView(row, true), Against: make([][]Encounter, len(rows))}
		line.Qualifies = sc.row.Status != storage.Cancelled && slices.Contains(qualifiers, row.Entrant.ID)
		for at := range line.Against {
			line.Against[at] = []Encounter{}
		}
		for _, result := range line.Results {
			at := column[result.Opponent.ID]
			line.Against[at] = append(line.Against[at], result)
		}
		table.Rows[i] = line
	}
	return table
}

// PlayerCard returns one entrant's standing and matches.
func (s *Service) PlayerCard(ctx context.Context, id, handle string) (PlayerCard, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return PlayerCard{}, err
	}
	entry, err := sc.entryByHandle(handle)
	if err != nil {
		return PlayerCard{}, err
	}
	card := PlayerCard{Standing: Standing{Entry: sc.entryView(entry)}, Pairings: []Pairing{}}
	for _, row := range sc.standings() {
		if row.Entrant.ID == entry.PlayerID {
			card.Standing = sc.standingView(row, true)
		}
	}
	for _, p := range sc.pairings {
		if plays(p, entry.PlayerID) {
			card.Pairings = append(card.Pairings, sc.pairingView(p))
		}
	}
	for _, fixture := range sc.fixtures() {
		if fixture.Has(entry.PlayerID) {
			card.Pairings = append(card.Pairings, sc.plannedView(fixture))
		}
	}
	return card, nil
}
