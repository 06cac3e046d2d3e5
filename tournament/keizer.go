package tournament

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/damiera/damiera/tournament/internal/matching"
)

// Keizer is a ladder for club evenings: a round an evening, among whoever came.
// A correction resets nothing: it changes only scores and later pairings.
//
// An excused absence is a Requested bye whose outcome is Drawn. Any other absence
// has no pairing or, if the organiser wrote one, the outcome BothLose.
var Keizer = Register(Definition{
	Name:     "keizer",
	Traits:   Traits{OpenEntry: true, Byes: true, Attendance: true, PlaceValues: true},
	MaxField: 500,
	Options: []Option{
		{Name: roundsOption.Name, Kind: Integer, Min: 1, Max: roundsOption.Max, Default: 30},
		noRepeatOption, topValueOption, byePercentOption, excusedPercentOption,
	},
	Due: keizerDue, Size: swissSize, Standings: keizerStandings, Admit: admitToSwiss,
	checkRound: checkKeizerRound, judge: keizerJudge,
})

var (
	noRepeatOption       = Option{Name: "options.no_repeat", Kind: Integer, Max: roundsOption.Max, Default: 3, Suggested: "3", Rare: true}
	topValueOption       = Option{Name: "options.top_value", Kind: Integer, Min: 2, Max: 1000, Default: 50, Suggested: "50", Rare: true}
	byePercentOption     = Option{Name: "options.bye_percent", Kind: Integer, Max: 100, Default: 67, Suggested: "67", Rare: true}
	excusedPercentOption = Option{Name: "options.excused_percent", Kind: Integer, Max: 100, Default: 33, Suggested: "33", Rare: true}
)

// The keys of a ladder pairing's notes, beside [NoteByHand].
const (
	// NoteFirstPlace and NoteSecondPlace are the places in the ranking before the round.
	NoteFirstPlace  = "first_place"
	NoteSecondPlace = "second_place"
	// NoteRepeat is the round in which the two last met, if that is too recent.
	NoteRepeat = "repeat"
	// NoteAway is "excused" or "absent".
	NoteAway = "away"
)

// keizerPasses bounds how often a round's table is worked out. Values and places
// depend on each other, and two entrants can change places for ever.
const keizerPasses = 20

func (s Settings) whole(o Option) int {
	key, _ := o.Key()
	number, _ := s.Options[key].(float64)
	return int(number)
}

// ExcusedPercent is the share of their own value that an excused entrant earns,
// in a format with [Traits.PlaceValues].
func (s Settings) ExcusedPercent() int { return s.whole(excusedPercentOption) }

// keizerPercent is the share of a value that an encounter earns: of the
// opponent's, or without one of the entrant's own.
func (s Settings) keizerPercent(enc Encounter) int {
	switch {
	case enc.Verdict == Won:
		return 100
	case enc.Verdict == Drew:
		return 50
	case enc.Excused:
		return s.ExcusedPercent()
	case enc.Verdict == Bye:
		return s.whole(byePercentOption)
	}
	return 0
}

// A rung is an entrant on the ladder. Scores are in hundredths, so that sums are exact.
type rung struct {
	*Standing
	score int
	// sources has, for each encounter, the entrant of whose value it earns a share.
	sources []*rung
}

func keizerStandings(e Event) []Standing {
	ladder := keizerRungs(e)
	top := max(e.Settings.whole(topValueOption), len(ladder))
	for round := range e.lastRound(StageRounds) + 1 {
		for range keizerPasses {
			if !rerank(ladder, top, round) {
				break
			}
		}
	}
	rows := make([]Standing, len(ladder))
	for place, r := range ladder {
		r.Rank, r.Points = place+1, float64(r.score)/100
		for i, source := range r.sources {
			enc := &r.Encounters[i]
			enc.Value, enc.Points = source.Value, float64(enc.Percent*source.Value)/100
		}
		rows[place] = *r.Standing
	}
	return rows
}

// keizerRungs returns the ladder before its first round, with every result to come.
func keizerRungs(e Event) []*rung {
	counted := slices.DeleteFunc(slices.Clone(e.withoutByesInPlay()), func(p Pairing) bool {
		return p.IsBye() && p.Result.Outcome == BothLose
	})
	slots := bySlot(counted)
	rows := score(e.Settings, slices.SortedFunc(slices.Values(e.Entrants), bySeed), counted)
	ladder, byID := make([]*rung, len(rows)), make(map[string]*rung, len(rows))
	for i := range rows {
		ladder[i] = &rung{Standing: &rows[i]}
		byID[rows[i].Entrant.ID] = ladder[i]
	}
	for _, r := range ladder {
		for i := range r.Encounters {
			enc := &r.Encounters[i]
			enc.Excused = slots[enc.Slot].Requested
			enc.Percent = e.Settings.keizerPercent(*enc)
			r.sources = append(r.sources, cmp.Or(byID[enc.Opponent], r))
		}
	}
	return ladder
}

// rerank gives each place its value, scores the rounds up to one, and sorts the
// ladder, equal scores keeping their order. It reports whether anyone moved.
func rerank(ladder []*rung, top, round int) bool {
	for place, r := range ladder {
		r.Value = top - place
	}
	for _, r := range ladder {
		r.score = 100 * r.Value
		for i, source := range r.sources {
			if enc := &r.Encounters[i]; enc.Round <= round {
				r.score += enc.Percent * source.Value
			}
		}
	}
	order := func(a, b *rung) int {
		return cmp.Or(compareFlags(a.Entrant.Disqualified, b.Entrant.Disqualified), cmp.Compare(b.score, a.score))
	}
	if slices.IsSortedFunc(ladder, order) {
		return false
	}
	slices.SortStableFunc(ladder, order)
	return true
}

// A climber is what the pairing needs to know of an entrant.
type climber struct {
	Entrant
	place, byes, matches int
	// firstMoves is how many more matches they began as first mover than as second.
	firstMoves int
	// lastSide is 1 after moving first, and -1 after moving second.
	lastSide int
	// recent has the round of the last meeting with each opponent who must not come again yet.
	recent map[string]int
	// sideAgainst is lastSide in the last match with each opponent.
	sideAgainst map[string]int
}

// An evening is the round to be paired, with those still in the event from the top down.
type evening struct {
	round  int
	ladder []*climber
	byID   map[string]*climber
}

// newEvening is nil when no round is due.
func newEvening(e Event) *evening {
	round := e.RoundDue()
	if round == 0 {
		return nil
	}
	v := &evening{round: round, byID: map[string]*climber{}}
	for _, row := range keizerStandings(e) {
		c := &climber{Entrant: row.Entrant, place: row.Rank, recent: map[string]int{}, sideAgainst: map[string]int{}}
		if v.byID[c.ID] = c; !c.Left() {
			v.ladder = append(v.ladder, c)
		}
	}
	noRepeat := e.Settings.whole(noRepeatOption)
	for _, p := range slices.SortedStableFunc(slices.Values(e.Pairings), func(a, b Pairing) int { return a.Round - b.Round }) {
		first, second := v.byID[p.First], v.byID[p.Second]
		if p.isAllocatedBye() {
			first.byes++
		}
		if p.IsBye() {
			continue
		}
		first.matches++
		second.matches++
		if round-p.Round <= noRepeat {
			first.recent[p.Second], second.recent[p.First] = p.Round, p.Round
		}
		if !p.untouched() {
			first.firstMoves, first.lastSide = first.firstMoves+1, 1
			second.firstMoves, second.lastSide = second.firstMoves-1, -1
			first.sideAgainst[p.Second], second.sideAgainst[p.First] = 1, -1
		}
	}
	return v
}

func (v *evening) excused(c *climber) bool { return slices.Contains(c.ByeRounds, v.round) }

func keizerDue(e Event) ([]Pairing, bool, error) {
	v := newEvening(e)
	if v == nil {
		return nil, false, nil
	}
	var present []*climber
	var away []Pairing
	for _, c := range v.ladder {
		if v.excused(c) {
			away = append(away, v.board(Pairing{First: c.ID, Requested: true}))
		} else if c.AbsentRound != v.round {
			present = append(present, c)
		}
	}
	if len(present)+len(away) == 0 {
		return nil, false, ErrDeadEnd
	}
	return numberBoards(append(v.pair(present), away...), v.round), false, nil
}

// pair gives what backtracking from the top down would: the first player meets
// the highest one who leaves the rest a pairing, and so on. It sifts matchings
// instead, which takes polynomial time, and gives the fewest and oldest repeats
// where some cannot be avoided.
func (v *evening) pair(present []*climber) []Pairing {
	n := len(present) // In an odd number, the mate of vertex n has the bye.
	sieve, _ := matching.NewSieve(n+n%2, func(_, _ int) bool { return true }, &matching.Effort{})
	players, met := make([]int, n), make([][]int, n)
	for u, c := range present {
		players[u], met[u] = u, make([]int, n+1)
		for w, other := range present {
			met[u][w] = c.recent[other.ID]
		}
	}
	minimiseForBye := func(cost func(u int) int) {
		if n%2 == 1 {
			sieve.Minimise([]int{n}, func(_, u int) int { return cost(u) })
		}
	}
	sieve.Minimise(players, func(u, w int) int { return min(met[u][w], 1) })
	minimiseForBye(func(u int) int { return present[u].byes })
	sieve.Minimise(players, func(u, w int) int { return met[u][w] })
	// A newcomer starts last, and did not come to watch.
	minimiseForBye(func(u int) int { return 1 - min(present[u].matches, 1) })
	minimiseForBye(func(u int) int { return n - u })

	var boards, bye []Pairing
	for u, c := range present {
		sieve.Settle(u)
		if w := sieve.Mate(u); w == n {
			bye = append(bye, v.board(Pairing{First: c.ID}))
		} else if w > u {
			boards = append(boards, v.board(keizerSides(c, present[w])))
		}
	}
	return append(boards, bye...)
}

// keizerSides gives the first move to whoever has had it less, then to whoever
// did not have it when they last met, or in their last match, and then to the lower placed.
func keizerSides(higher, lower *climber) Pairing {
	if cmp.Or(higher.firstMoves-lower.firstMoves, higher.sideAgainst[lower.ID], higher.lastSide-lower.lastSide) < 0 {
		return Pairing{First: higher.ID, Second: lower.ID}
	}
	return Pairing{First: lower.ID, Second: higher.ID}
}

// board returns two seats with their notes, or a bye with its result too.
func (v *evening) board(p Pairing) Pairing {
	first := v.byID[p.First]
	made := Pairing{First: p.First, Second: p.Second, Notes: map[string]string{NoteFirstPlace: strconv.Itoa(first.place)}}
	switch {
	case !p.IsBye():
		made.Notes[NoteSecondPlace] = strconv.Itoa(v.byID[p.Second].place)
		if round := first.recent[p.Second]; round > 0 {
			made.Notes[NoteRepeat] = strconv.Itoa(round)
		}
	case !p.Requested:
		made.Result.Outcome = FirstWins
	case v.excused(first):
		made.Requested, made.Result.Outcome, made.Notes = true, Drawn, map[string]string{NoteAway: "excused"}
	default:
		made.Requested, made.Result.Outcome, made.Notes = true, BothLose, map[string]string{NoteAway: "absent"}
	}
	return made
}

// judge lets the organiser repeat a match or a bye, and seat someone who was not expected.
func (v *evening) judge(p Pairing) (Pairing, error) {
	made := v.board(p)
	if !p.Requested && (p.Notes == nil || p.Notes[NoteByHand] != "") {
		made.Notes[NoteByHand] = "true"
	}
	return made, nil
}

func keizerJudge(e Event) (boardJudge, error) {
	v := newEvening(e)
	if v == nil {
		return nil, refuse(NoRoundDue)
	}
	return v.judge, nil
}

func checkKeizerRound(e Event, round []Pairing) ([]Pairing, error) {
	v := newEvening(e)
	if v == nil {
		return nil, refuse(NoRoundDue)
	}
	round, seated := slices.Clone(round), seatsOf(round)
	for _, c := range v.ladder {
		switch {
		case seated[c.ID]:
		case v.excused(c):
			round = append(round, Pairing{First: c.ID, Requested: true})
		case c.AbsentRound != v.round:
			return nil, refuse(NotSeated, c.ID)
		}
	}
	boards, err := completeBoards(e, round, nil, v.judge)
	return numberBoards(boards, v.round), err
}
