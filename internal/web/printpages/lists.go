package printpages

import (
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/damiera/damiera/engine/openings"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/web/ui"
)

// nameLine tells one entrant where to sit. Without an opponent they have a bye or, without a pairing, no part in the round.
type nameLine struct {
	seat
	Pairing  *events.Pairing
	Opponent string
}

func printPairings(v *ui.Visit, e printable) error {
	round, err := askedRound(v, e)
	if err != nil {
		return err
	}
	var lines []nameLine
	for _, p := range slices.Concat(e.matchesOf(round), e.unseated(round)) {
		if p.Second == nil {
			lines = append(lines, nameLine{seat: seat{Name: p.First.Name, Club: e.Snapshot.Entry(p.First.ID).Club}, Pairing: &p})
			continue
		}
		seats := e.seats(p)
		lines = append(lines, nameLine{seats[0], &p, seats[1].Name}, nameLine{seats[1], &p, seats[0].Name})
	}
	for _, resting := range round.Resting {
		lines = append(lines, nameLine{seat: seat{Name: resting.Name, Club: e.Snapshot.Entry(resting.ID).Club}})
	}
	alphabet := collate.New(language.Make(v.Lang.Tag()), collate.Numeric)
	slices.SortStableFunc(lines, func(a, b nameLine) int { return alphabet.CompareString(a.Name, b.Name) })
	return v.Render("print_pairings", struct {
		printable
		Round roundResults
		Lines []nameLine
	}{e, e.results(round), lines})
}

// roundResults is a round with its pairings, and the opening that they share.
type roundResults struct {
	events.Round
	Drawn *openings.Opening
	// Encounters are the pairings of a team event.
	Encounters []encounterSheet
}

func (e printable) results(round events.Round) roundResults {
	results := roundResults{Round: round}
	if opening, known := openings.ByNumber(e.Rules.Variant, round.Opening); known {
		results.Drawn = &opening
	}
	if e.Snapshot.HasTeams() {
		for _, p := range round.Pairings {
			results.Encounters = append(results.Encounters, e.encounterSheet(p))
		}
	}
	return results
}

func printResults(v *ui.Visit, e printable) error {
	round, err := askedRound(v, e)
	if err != nil {
		return err
	}
	return v.Render("print_results", struct {
		printable
		Round roundResults
	}{e, e.results(round)})
}

// Field is the entrants who have a place, by seed.
func (e printable) Field() []events.Entry {
	return slices.DeleteFunc(e.Snapshot.EntryList(), func(entry events.Entry) bool {
		return entry.Status == events.Waiting || entry.Status == events.Absent || entry.Status == events.Disqualified && entry.Seed == 0
	})
}

func printEntrants(v *ui.Visit, e printable) error { return v.Render("print_entrants", e) }

func printStandings(v *ui.Visit, e printable) error { return v.Render("print_standings", e) }
