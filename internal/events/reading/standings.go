package reading

import (
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// Standings returns every entrant in rank order. With details each line also
// has its results, and each tie-break its shares.
func (snap *Snapshot) Standings(details bool) []events.Standing {
	return snap.StandingViews(snap.Ranking(), details)
}

// StandingsPage returns a page of the standings, with details.
func (snap *Snapshot) StandingsPage(page paging.Request) (paging.List[events.Standing], error) {
	return paging.ByOffset(page, func(offset, limit int) ([]events.Standing, error) {
		return snap.StandingViews(window(snap.Ranking(), offset, limit), true), nil
	})
}

func window[T any](all []T, offset, limit int) []T {
	return all[min(offset, len(all)):min(offset+limit, len(all))]
}

// StandingViews shows lines of a ranking.
func (snap *Snapshot) StandingViews(rows []tournament.Standing, details bool) []events.Standing {
	views := make([]events.Standing, len(rows))
	for i, row := range rows {
		views[i] = snap.StandingView(row, details)
	}
	return views
}

// StandingView shows one, with its results and shares if details are wanted.
func (snap *Snapshot) StandingView(row tournament.Standing, details bool) events.Standing {
	view := events.Standing{
		Rank: row.Rank, Entry: snap.entryView(snap.Entry(row.Entrant.ID)), GroupRank: row.GroupRank,
		Points: row.Points, Value: row.Value, Won: row.Won, Drawn: row.Drawn, Lost: row.Lost,
		TieBreaks: make([]events.TieBreakValue, len(row.TieBreaks)),
	}
	for i, value := range row.TieBreaks {
		view.TieBreaks[i] = events.TieBreakValue{Name: value.TieBreak, Value: value.Value, Counts: counts(snap.State, value.TieBreak)}
		if details {
			view.TieBreaks[i].Shares = snap.shareViews(value.Shares)
		}
	}
	if details {
		for _, enc := range row.Encounters {
			view.Results = append(view.Results, snap.encounterView(enc))
		}
	}
	if snap.HasTeams() {
		snap.addBoardPoints(&view, row)
	}
	return view
}

// counts names the unit of a tie-break.
func counts(s *state.State, tieBreak tournament.TieBreak) string {
	switch {
	case tieBreak == tournament.Lot:
		return "lot"
	case tieBreak == team.BoardPoints || tieBreak == team.HigherBoards:
		return "boards"
	case tieBreak == tournament.GameDifference || s.Settings.CountedGames > 0:
		return "games"
	}
	return "matches"
}

func (snap *Snapshot) shareViews(shares []tournament.Share) []events.Share {
	views := make([]events.Share, len(shares))
	for i, share := range shares {
		views[i] = events.Share{Round: share.Round, Opponent: snap.Cards[share.Opponent], Value: share.Value, Cut: share.Cut}
	}
	return views
}

func (snap *Snapshot) encounterView(enc tournament.Encounter) events.Encounter {
	view := events.Encounter{
		Slot: enc.Slot, Opponent: snap.Cards[enc.Opponent], Verdict: enc.Verdict, Forfeit: enc.Forfeit,
		Points: enc.Points, GamesWon: enc.GamesWon, GamesLost: enc.GamesLost, GamesDrawn: enc.GamesDrawn,
		Value: enc.Value, Percent: enc.Percent, Excused: enc.Excused,
	}
	if p := snap.BySlot()[enc.Slot]; p != nil {
		view.MatchID = p.MatchID
	}
	return view
}

func (snap *Snapshot) podium() []events.Standing {
	if snap.Row.Status != storage.Finished {
		return nil
	}
	return snap.StandingViews(snap.Event().Podium(snap.Ranking()), false)
}

// Tables returns the crosstable of a round robin, or that of each group. Other
// formats have none.
func (snap *Snapshot) Tables() []events.Crosstable {
	tables := snap.Event().Tables()
	if traits := snap.Traits(); traits.Fixtures && !traits.Groups && snap.Started() {
		tables = append(tables, snap.Ranking())
	}
	views := make([]events.Crosstable, len(tables))
	for i, table := range tables {
		views[i] = snap.crosstable(table)
	}
	return views
}

func (snap *Snapshot) crosstable(rows []tournament.Standing) events.Crosstable {
	column := make(map[string]int, len(rows))
	for i, row := range rows {
		column[row.Entrant.ID] = i
	}
	table := events.Crosstable{Group: rows[0].Entrant.Group, Rows: make([]events.CrosstableRow, len(rows))}
	qualifiers := snap.Event().Qualifiers(rows)
	for i, row := range rows {
		line := events.CrosstableRow{Standing: snap.StandingView(row, true), Against: make([][]events.Encounter, len(rows))}
		line.Qualifies = snap.Row.Status != storage.Cancelled && slices.Contains(qualifiers, row.Entrant.ID)
		for at := range line.Against {
			line.Against[at] = []events.Encounter{}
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
func (snap *Snapshot) PlayerCard(handle string) (events.PlayerCard, error) {
	entry, err := snap.EntryByHandle(handle)
	if err != nil {
		return events.PlayerCard{}, err
	}
	card := events.PlayerCard{Standing: events.Standing{Entry: snap.entryView(entry)}, Pairings: []events.Pairing{}}
	if entry.State == storage.EntryMember {
		card.Standing = snap.MemberStanding(entry)
		card.Pairings = snap.PairingViews(slices.DeleteFunc(slices.Clone(snap.TeamBoards), func(p *storage.Pairing) bool {
			return !state.Plays(p, entry.PlayerID)
		}))
		return card, nil
	}
	for _, row := range snap.Ranking() {
		if row.Entrant.ID == entry.PlayerID {
			card.Standing = snap.StandingView(row, true)
		}
	}
	for _, p := range snap.Pairings {
		if state.Plays(p, entry.PlayerID) {
			card.Pairings = append(card.Pairings, snap.PairingView(p))
		}
	}
	for _, fixture := range snap.Fixtures() {
		if fixture.Has(entry.PlayerID) {
			card.Pairings = append(card.Pairings, snap.PlannedView(fixture))
		}
	}
	return card, nil
}
