package tournament

import (
	"cmp"
	"slices"
)

// Standing is one entrant's line in a ranking.
type Standing struct {
	// Rank is shared by those whom nothing separates.
	Rank    int
	Entrant Entrant
	// GroupRank is the rank within the entrant's group, where there are groups.
	GroupRank int
	Points    float64
	// Value is what the entrant is worth, and part of Points, with [Traits.PlaceValues].
	Value int
	// Won, Drawn and Lost count matches, forfeits included and byes not.
	Won, Drawn, Lost int
	// Encounters are the results that the points and tie-breaks come from.
	Encounters []Encounter
	// TieBreaks follow the order of the settings.
	TieBreaks []TieBreakValue
}

// Encounter is a finished pairing as one of its entrants saw it.
type Encounter struct {
	Slot
	// Opponent is empty for a bye.
	Opponent                        string
	Verdict                         Verdict
	Forfeit                         bool
	Points                          float64
	GamesWon, GamesLost, GamesDrawn int
	// With [Traits.PlaceValues], Points are Percent of Value, which is the
	// opponent's or, in a bye, the entrant's own.
	Value, Percent int
	// Excused marks there a bye that stands for an excused absence.
	Excused bool
}

// Verdict is how a match ended for one entrant.
type Verdict string

// The verdicts.
const (
	Won  Verdict = "won"
	Drew Verdict = "drew"
	Lost Verdict = "lost"
	Bye  Verdict = "bye"
)

// Standings ranks every entrant, from the results so far.
func (e Event) Standings() []Standing {
	switch format := e.Settings.Format; {
	case !format.known() || len(e.Entrants) == 0:
		return nil
	case format.definition().Standings != nil:
		return format.definition().Standings(e)
	}
	return table(e, e.Entrants)
}

// encounter scores a finished pairing for one of its entrants. A bye scores
// nothing here, and nor does a match lost by forfeit.
func (s Settings) encounter(p Pairing, id string) Encounter {
	r := p.Result
	enc := Encounter{
		Slot: p.Slot, Opponent: p.Opponent(id), Verdict: Lost, Forfeit: r.Forfeit || r.Outcome == BothLose,
		GamesWon: r.FirstGames, GamesLost: r.SecondGames, GamesDrawn: r.DrawnGames,
	}
	if id != p.First {
		enc.GamesWon, enc.GamesLost = enc.GamesLost, enc.GamesWon
	}
	switch {
	case p.IsBye():
		enc.Verdict = Bye
	case r.Outcome == Drawn:
		enc.Verdict, enc.Points = Drew, s.Points.Draw
	case p.Winner() == id:
		enc.Verdict, enc.Points = Won, s.Points.Win
	case !enc.Forfeit:
		enc.Points = s.Points.Loss
	}
	if s.CountedGames > 0 && p.Stage == StageRounds && !p.IsBye() {
		s.scoreGames(&enc)
	}
	return enc
}

// Score returns what the result of a match in a table scores for its first and its second entrant.
func (s Settings) Score(r Result) [2]float64 {
	p := Pairing{Slot: Slot{Stage: StageRounds}, First: "first", Second: "second", Result: r}
	return [2]float64{s.encounter(p, p.First).Points, s.encounter(p, p.Second).Points}
}

// scoreGames scores each game. Those that a forfeit or a resignation of the
// match left unplayed go to its winner, and score nothing for the other.
func (s Settings) scoreGames(enc *Encounter) {
	unplayed := max(0, s.CountedGames-enc.GamesWon-enc.GamesLost-enc.GamesDrawn)
	switch enc.Verdict {
	case Won:
		enc.GamesWon += unplayed
	case Drew:
		enc.GamesDrawn += unplayed
	}
	enc.Points = float64(enc.GamesWon)*s.Points.Win + float64(enc.GamesDrawn)*s.Points.Draw +
		float64(enc.GamesLost)*s.Points.Loss
	if enc.Verdict == Lost {
		enc.GamesLost += unplayed
	}
}

// score totals the finished pairings between the given entrants, in their order.
func score(s Settings, entrants []Entrant, pairings []Pairing) []Standing {
	rows := make([]Standing, len(entrants))
	counted := make(map[string]*Standing, len(entrants))
	expected := min(2*len(pairings)/max(len(entrants), 1), 2*len(entrants))
	for i, entrant := range entrants {
		rows[i] = Standing{Entrant: entrant, Encounters: make([]Encounter, 0, expected)}
		if entrant.Exit != ExitStruck {
			counted[entrant.ID] = &rows[i]
		}
	}
	for _, p := range pairings {
		first, second := counted[p.First], counted[p.Second]
		if p.Open() || first == nil || second == nil && !p.IsBye() {
			continue
		}
		first.add(s.encounter(p, p.First))
		if second != nil {
			second.add(s.encounter(p, p.Second))
		}
	}
	return rows
}

func (row *Standing) add(enc Encounter) {
	row.Encounters = append(row.Encounters, enc)
	row.Points += enc.Points
	switch enc.Verdict {
	case Won:
		row.Won++
	case Drew:
		row.Drawn++
	case Lost:
		row.Lost++
	}
}

// table ranks entrants by the points and tie-breaks of their matches outside
// any bracket.
func table(e Event, entrants []Entrant) []Standing {
	pairings := e.Pairings
	if inBracket := func(p Pairing) bool { return p.Stage.NeedsWinner() }; slices.ContainsFunc(pairings, inBracket) {
		pairings = slices.DeleteFunc(slices.Clone(pairings), inBracket)
	}
	rows := score(e.Settings, entrants, pairings)
	e.rank(rows)
	for i := range rows {
		if rows[i].Entrant.Group > 0 {
			rows[i].GroupRank = rows[i].Rank
		}
	}
	return rows
}

// rank gives rows that have their points the tie-breaks, and sorts and numbers them.
func (e Event) rank(rows []Standing) {
	points := make(map[string]float64, len(rows))
	for _, row := range rows {
		points[row.Entrant.ID] = row.Points
	}
	for _, tieBreak := range e.Settings.TieBreaks {
		if tieBreak != DirectEncounter && e.TieBreaker == nil {
			e.addTieBreak(tieBreak, rows, points)
			continue
		}
		sortTable(rows)
		for start, end := 0, 0; start < len(rows); start = end {
			for end < len(rows) && compareInTable(rows[start], rows[end]) == 0 {
				end++
			}
			e.addTieBreak(tieBreak, rows[start:end], points)
		}
	}
	sortTable(rows)
	number(rows, compareInTable)
}

// sortTable sorts pointers and then moves each row once, since rows are large.
func sortTable(rows []Standing) {
	unsorted, order := slices.Clone(rows), make([]*Standing, len(rows))
	for i := range order {
		order[i] = &unsorted[i]
	}
	slices.SortFunc(order, func(a, b *Standing) int {
		if order := compareInTable(*a, *b); order != 0 {
			return order
		}
		return cmp.Compare(a.Entrant.Seed, b.Entrant.Seed)
	})
	for i, row := range order {
		rows[i] = *row
	}
}

// compareInTable orders by points and then by the tie-breaks worked out so far.
func compareInTable(a, b Standing) int {
	if order := cmp.Or(compareDisqualified(a, b), compareStruck(a, b), cmp.Compare(b.Points, a.Points)); order != 0 {
		return order
	}
	return slices.CompareFunc(a.TieBreaks, b.TieBreaks, compareTieBreak)
}

func compareDisqualified(a, b Standing) int {
	return compareFlags(a.Entrant.Disqualified, b.Entrant.Disqualified)
}

func compareStruck(a, b Standing) int {
	return compareFlags(a.Entrant.Exit == ExitStruck, b.Entrant.Exit == ExitStruck)
}

// compareFlags orders false before true.
func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// number gives sorted rows their ranks; rows that compare equal share one.
func number(rows []Standing, compare func(a, b Standing) int) {
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && compare(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}
