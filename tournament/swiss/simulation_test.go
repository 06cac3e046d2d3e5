package swiss_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/damiera/damiera/tournament/swiss"
)

// A simulation plays out an event with random results.
type simulation struct {
	swiss.Event
	random                    *rand.Rand
	draws, forfeits, absences float64
	baku                      bool
	// arrivals are the first rounds of the latecomers, by pairing number.
	arrivals map[int]int
}

func newSimulation(seed uint64, players, rounds int) *simulation {
	s := &simulation{random: rand.New(rand.NewPCG(seed, 0)), draws: 0.3, forfeits: 0.05, absences: 0.02}
	s.Event = swiss.Event{Rounds: rounds, Scoring: swiss.NewScoring(20, 10, 0), InitialColor: swiss.White}
	for i := range players {
		s.Players = append(s.Players, swiss.Player{Number: i + 1, Rating: 2600 - 1200*i/players})
	}
	return s
}

// variedSimulation also draws the size, the points, the rates and some forbidden pairs.
func variedSimulation(seed uint64, mostPlayers int) *simulation {
	r := rand.New(rand.NewPCG(seed, 1))
	players := 3 + r.IntN(mostPlayers-2)
	s := newSimulation(seed, players, 2+r.IntN(min(players-1, 11)))
	s.draws, s.forfeits, s.absences = 0.7*r.Float64(), 0.1*float64(r.IntN(3)), 0.1*float64(r.IntN(3))
	s.InitialColor = oneOf(r, swiss.White, swiss.Black)
	s.Scoring = oneOf(r, s.Scoring, swiss.NewScoring(10, 5, 0), swiss.NewScoring(30, 10, 0), swiss.NewScoring(30, 20, 10))
	s.Scoring.AllocatedBye = oneOf(r, s.Scoring.Win, s.Scoring.Win, s.Scoring.Draw)
	for range oneOf(r, 0, 0, 1, 3) {
		group := r.Perm(players)[:2+r.IntN(2)]
		for i := range group {
			group[i]++
		}
		s.Prohibitions = append(s.Prohibitions, swiss.Prohibition{Players: group})
	}
	return s
}

// acceleratedSimulation uses the Baku method, and may have latecomers anywhere in the list.
func acceleratedSimulation(seed uint64, mostPlayers int) *simulation {
	s := variedSimulation(seed, mostPlayers)
	r, draw := s.random, oneOf[swiss.Points](s.random, 5, 10)
	s.Scoring, s.baku, s.arrivals = swiss.NewScoring(2*draw, draw, 0), true, map[int]int{}
	s.Scoring.AllocatedBye = oneOf(r, 2*draw, 2*draw, draw)
	for range r.IntN(3) {
		s.arrivals[1+r.IntN(len(s.Players))] = 2 + r.IntN(2)
	}
	return s
}

func oneOf[T any](r *rand.Rand, values ...T) T { return values[r.IntN(len(values))] }

func (s *simulation) announceAbsences(round int) {
	for i := range s.Players {
		if round < s.arrivals[i+1] {
			s.record(i+1, round, swiss.Result{Outcome: swiss.Absent})
		} else if s.random.Float64() < s.absences {
			outcome := oneOf(s.random, swiss.Absent, swiss.Absent, swiss.HalfBye, swiss.HalfBye, swiss.FullBye)
			s.record(i+1, round, swiss.Result{Outcome: outcome})
		}
	}
}

func (s *simulation) record(number, round int, result swiss.Result) {
	p := &s.Players[number-1]
	p.Results = append(p.Results[:round-1], result)
}

func (s *simulation) play(round int, pairing swiss.Pairing) {
	if pairing.Bye != 0 {
		s.record(pairing.Bye, round, swiss.Result{Outcome: swiss.AllocatedBye})
	}
	for _, b := range pairing.Boards {
		outcomes := s.outcomes(s.Players[b.White.Number-1].Rating - s.Players[b.Black.Number-1].Rating)
		s.record(b.White.Number, round, swiss.Result{Opponent: b.Black.Number, Color: swiss.White, Outcome: outcomes[0]})
		s.record(b.Black.Number, round, swiss.Result{Opponent: b.White.Number, Color: swiss.Black, Outcome: outcomes[1]})
	}
}

func (s *simulation) outcomes(whiteLead int) [2]swiss.Outcome {
	switch r := s.random; {
	case r.Float64() < s.forfeits:
		return oneOf(r, [2]swiss.Outcome{swiss.ForfeitWin, swiss.ForfeitLoss},
			[2]swiss.Outcome{swiss.ForfeitLoss, swiss.ForfeitWin}, [2]swiss.Outcome{swiss.ForfeitLoss, swiss.ForfeitLoss})
	case r.Float64() < s.draws:
		return [2]swiss.Outcome{swiss.Draw, swiss.Draw}
	case r.Float64() < 1/(1+math.Pow(10, -float64(whiteLead)/400)):
		return [2]swiss.Outcome{swiss.Win, swiss.Loss}
	}
	return [2]swiss.Outcome{swiss.Loss, swiss.Win}
}

// scramble turns some boards round, as an arbiter might, to reach colour
// histories that the rules alone would not.
func (s *simulation) scramble(pairing swiss.Pairing) swiss.Pairing {
	pairing.Boards = slices.Clone(pairing.Boards)
	for i, b := range pairing.Boards {
		if s.random.IntN(3) == 0 {
			pairing.Boards[i] = swiss.Board{White: b.Black, Black: b.White}
		}
	}
	return pairing
}

// run pairs and plays each round until the end or a dead end. It shows check each
// pairing before it is played.
func (s *simulation) run(scrambled bool, check func(round int, pairing swiss.Pairing, err error)) {
	for round := 1; round <= s.Rounds; round++ {
		s.announceAbsences(round)
		if s.baku && round == 1 {
			s.Event = s.WithBaku(s.LastOfGroupA())
		}
		pairing, err := s.Pair(round)
		check(round, pairing, err)
		if err != nil || len(pairing.Boards) == 0 {
			return
		}
		if scrambled {
			pairing = s.scramble(pairing)
		}
		s.play(round, pairing)
	}
}
