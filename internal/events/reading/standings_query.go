package reading

import (
	"cmp"
	"maps"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/roster"
)

// StandingsQuery chooses a ranking. The zero value is the present one, of everybody.
type StandingsQuery struct {
	AfterRound int    `query:"after_round" minimum:"1" doc:"With only the rounds up to this one. A bracket's are counted on from the groups'."`
	Category   string `query:"category" maxLength:"100" doc:"Only this category, ranked among itself. Case and accents do not matter."`
	Club       string `query:"club" maxLength:"100" doc:"Only this club, likewise."`
}

// Selection is the ranking that a query chose.
type Selection struct {
	snap *Snapshot
	rows []tournament.Standing
	// overall has the ranks among everybody, if only some were chosen.
	overall map[string]int
}

// Select works out the ranking that a query asks for.
func (snap *Snapshot) Select(q StandingsQuery) (Selection, error) {
	err := cmp.Or(fault.CheckLine("category", q.Category, 0, roster.MaxText), fault.CheckLine("club", q.Club, 0, roster.MaxText))
	if err != nil {
		return Selection{}, err
	}
	chosen := Selection{snap: snap}
	switch event := snap.Event(); {
	case q.AfterRound == 0:
		chosen.rows = snap.Ranking()
	case q.AfterRound < 0 || q.AfterRound > event.RoundsPaired():
		return chosen, fault.Invalid("after_round", "round_not_paired", "Round", q.AfterRound)
	default:
		chosen.rows = event.AfterRound(q.AfterRound).Standings()
	}
	category, club := words.Key(q.Category), words.Key(q.Club)
	if category+club == "" {
		return chosen, nil
	}
	chosen.overall = make(map[string]int, len(chosen.rows))
	for _, row := range chosen.rows {
		chosen.overall[row.Entrant.ID] = row.Rank
	}
	chosen.rows = tournament.Among(chosen.rows, func(entrant tournament.Entrant) bool {
		entry := snap.Entry(entrant.ID)
		return (category == "" || words.Key(entry.Category) == category) && (club == "" || words.Key(entry.Club) == club)
	})
	return chosen, nil
}

// All returns every line, without details.
func (s Selection) All() []events.Standing { return s.views(s.rows, false) }

// Page returns a page of the lines, with details.
func (s Selection) Page(page paging.Request) (paging.List[events.Standing], error) {
	return paging.ByOffset(page, func(offset, limit int) ([]events.Standing, error) {
		return s.views(window(s.rows, offset, limit), true), nil
	})
}

func (s Selection) views(rows []tournament.Standing, details bool) []events.Standing {
	views := s.snap.StandingViews(rows, details)
	for i, row := range rows {
		views[i].OverallRank = s.overall[row.Entrant.ID]
	}
	return views
}

// Categories lists those of the entrants, each as it was first spelled.
func (snap *Snapshot) Categories() []string {
	return snap.distinct(func(e *storage.Entry) string { return e.Category })
}

// Clubs is Categories for their clubs.
func (snap *Snapshot) Clubs() []string {
	return snap.distinct(func(e *storage.Entry) string { return e.Club })
}

func (snap *Snapshot) distinct(of func(*storage.Entry) string) (texts []string) {
	spelled := map[string]string{}
	for _, entry := range snap.Entries {
		if key := words.Key(of(entry)); key != "" && (entry.State == storage.EntryEntered || entry.State == storage.EntryDrawn) {
			spelled[key] = cmp.Or(spelled[key], of(entry))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(spelled)) {
		texts = append(texts, spelled[key])
	}
	return texts
}
