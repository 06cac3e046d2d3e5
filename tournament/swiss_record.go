package tournament

import (
	"math"
	"slices"

	"github.com/damiera/damiera/tournament/swiss"
)

// swissRecord is an event as package swiss sees it. Pairing numbers follow the
// seeds from 1, and Players is in that order.
type swissRecord struct {
	swiss.Event
	entrants []Entrant
	numbers  map[string]int
}

// SwissRecord returns a Swiss as FIDE's rules and files see it: the entrants are
// numbered in seed order, and each match is one game, worth the points of
// its games where those are counted.
func (e Event) SwissRecord() swiss.Event { return newSwissRecord(e).Event }

func newSwissRecord(e Event) swissRecord {
	r := swissRecord{
		Event: swiss.Event{
			Rounds: e.Settings.Rounds, Scoring: e.Settings.swissScoring(), ApartRounds: e.Settings.ApartRounds, Games: e.Settings.CountedGames,
		},
		entrants: slices.SortedFunc(slices.Values(e.Entrants), bySeed),
		numbers:  make(map[string]int, len(e.Entrants)),
	}
	published := e.lastRound(StageRounds)
	for i, entrant := range r.entrants {
		r.numbers[entrant.ID] = i + 1
		r.Players = append(r.Players, swiss.Player{
			Number: i + 1, Name: entrant.Name, Rating: entrant.Rating, Club: entrant.Club, Results: make([]swiss.Result, published),
		})
	}
	for _, p := range e.Pairings {
		r.enter(p)
	}
	for i, entrant := range r.entrants {
		e.Settings.announceAbsences(&r.Players[i], entrant)
	}
	for _, absence := range e.Settings.SwissLimits.Absences {
		number := r.numbers[absence.Entrant]
		if number != 0 && absence.Round > published && absence.Round <= e.Settings.Rounds {
			r.Players[number-1].Results[absence.Round-1].Outcome = swiss.Absent
		}
	}
	for _, pair := range e.Settings.SwissLimits.Forbidden {
		if a, b := r.numbers[pair[0]], r.numbers[pair[1]]; a != 0 && b != 0 {
			r.Prohibitions = append(r.Prohibitions, swiss.Prohibition{Players: []int{a, b}})
		}
	}
	r.InitialColor = r.initialColor(e.Settings.Swiss.TopSeedMoves, published)
	if e.Settings.Swiss.Acceleration == Baku {
		r.Event = r.WithBaku(r.lastAccelerated(e.Settings.SwissLimits))
	}
	return r
}

// LastAccelerated returns the last entrant of Baku's group A, or "" without that
// acceleration. Keep it in [SwissLimits] when round 1 is published, so that
// amending that round does not move it.
func (e Event) LastAccelerated() string {
	if e.Settings.Format != Swiss || e.Settings.Swiss.Acceleration != Baku {
		return ""
	}
	r := newSwissRecord(e)
	return r.id(r.lastAccelerated(e.Settings.SwissLimits))
}

func (r swissRecord) lastAccelerated(limits SwissLimits) int {
	if number, kept := r.numbers[limits.LastAccelerated]; kept {
		return number
	}
	return r.LastOfGroupA()
}

func (r swissRecord) id(number int) string {
	if number == 0 {
		return ""
	}
	return r.entrants[number-1].ID
}

func (r swissRecord) player(id string) swiss.Player { return r.Players[r.numbers[id]-1] }

func tenths(points float64) swiss.Points {
	return swiss.Points(math.Round(points * float64(swiss.Point)))
}

func (s Settings) swissScoring() swiss.Scoring {
	points := s.roundPoints()
	options := s.Swiss.withDefaults(points)
	return swiss.Scoring{
		Win: tenths(points.Win), Draw: tenths(points.Draw), Loss: tenths(points.Loss),
		AllocatedBye: tenths(*options.AllocatedBye), HalfBye: tenths(*options.RequestedBye),
		Absence: tenths(options.MissedRound), ForfeitLoss: tenths(options.MissedRound),
	}
}

// initialColor draws on the top seed's lot, until round 1 itself shows the colour.
func (r swissRecord) initialColor(topSeedMoves string, published int) swiss.Color {
	switch {
	case topSeedMoves == sideFirst:
		return swiss.White
	case topSeedMoves == sideSecond:
		return swiss.Black
	case published > 0 || len(r.entrants) == 0:
		return swiss.NoColor
	case r.entrants[0].Lot%2 == 0:
		return swiss.Black
	}
	return swiss.White
}

func (r swissRecord) enter(p Pairing) {
	first, second := r.numbers[p.First], r.numbers[p.Second]
	if p.IsBye() {
		r.Players[first-1].Results[p.Round-1].Outcome = byeOutcome(p)
		return
	}
	white := swiss.Result{Opponent: second, Color: swiss.White, Outcome: swissOutcome(p, p.First)}
	black := swiss.Result{Opponent: first, Color: swiss.Black, Outcome: swissOutcome(p, p.Second)}
	if r.Games > 1 && white.Outcome.Played() {
		white.Games, black.Games = p.Result.tallies(r.Games)
	}
	r.Players[first-1].Results[p.Round-1], r.Players[second-1].Results[p.Round-1] = white, black
}

// tallies counts a match's games for each side. Those that it left unplayed go as the match did.
func (r Result) tallies(games int) (first, second swiss.Tally) {
	unplayed := uint8(games - r.FirstGames - r.SecondGames - r.DrawnGames)
	side := func(won, lost int, winning Outcome) swiss.Tally {
		t := swiss.Tally{Won: uint8(won), Drawn: uint8(r.DrawnGames), Lost: uint8(lost)}
		switch {
		case r.Outcome == Drawn:
			t.Drawn += unplayed
		case r.Forfeit && r.Outcome == winning:
			t.Awarded = unplayed
		case r.Forfeit:
			t.Forfeited = unplayed
		case r.Outcome == winning:
			t.Won += unplayed
		default:
			t.Lost += unplayed
		}
		return t
	}
	return side(r.FirstGames, r.SecondGames, FirstWins), side(r.SecondGames, r.FirstGames, SecondWins)
}

func byeOutcome(p Pairing) swiss.Outcome {
	switch {
	case p.Result.Outcome == BothLose:
		return swiss.Absent
	case !p.Requested:
		return swiss.AllocatedBye
	case p.Result.Outcome == Drawn:
		return swiss.HalfBye
	}
	return swiss.FullBye
}

// untouched reports whether no move of the match has been played.
func (p Pairing) untouched() bool {
	r := p.Result
	return !p.Begun && r.FirstGames+r.SecondGames+r.DrawnGames == 0 && (p.Open() || p.IsBye() || r.Forfeit)
}

// swissOutcome counts a match that was forfeited part-way as played, since the
// two have met and had their colours.
func swissOutcome(p Pairing, id string) swiss.Outcome {
	switch won := p.Winner() == id; {
	case p.Open():
		return swiss.Pending
	case p.Result.Outcome == Drawn:
		return swiss.Draw
	case p.untouched() && won:
		return swiss.ForfeitWin
	case p.untouched():
		return swiss.ForfeitLoss
	case won:
		return swiss.Win
	}
	return swiss.Loss
}

// announceAbsences extends a player's results over the rounds to come that they will miss.
func (s Settings) announceAbsences(p *swiss.Player, entrant Entrant) {
	allowance := *s.Swiss.withDefaults(s.Points).ScoringByes - countHalfByes(*p)
	for round := len(p.Results) + 1; round <= s.Rounds; round++ {
		outcome := swiss.Absent
		switch {
		case entrant.Left():
		case !slices.Contains(entrant.ByeRounds, round):
			outcome = swiss.Available
		case allowance > 0 && (round < s.Rounds || s.Swiss.LastRoundBye):
			outcome = swiss.HalfBye
			allowance--
		}
		p.Results = append(p.Results, swiss.Result{Outcome: outcome})
	}
}

func countHalfByes(p swiss.Player) (count int) {
	for _, result := range p.Results {
		if result.Outcome == swiss.HalfBye {
			count++
		}
	}
	return count
}
