// Package swiss pairs and ranks Swiss tournaments.
//
// Pairings follow the FIDE Dutch system (Handbook C.04.3, in force from
// 1 February 2026) and tie-breaks follow C.07 (from 1 March 2026). Comments
// cite their articles. A "game" of those rules is a whole match here, and White
// is whoever moves first in its first game. With [Event.Games], its points are
// those of its games.
package swiss

import "strconv"

// The limits of an event, which are those of a TRF file.
const (
	MaxPlayers = 9999
	MaxRounds  = 99
)

// Points are counted in tenths, so that sums are exact.
type Points int

// Point is one whole point.
const Point Points = 10

// Float returns the number of whole points.
func (p Points) Float() float64 { return float64(p) / float64(Point) }

func (p Points) String() string { return strconv.FormatFloat(p.Float(), 'f', -1, 64) }

// Scoring says what each outcome is worth.
type Scoring struct {
	Win          Points
	Draw         Points
	Loss         Points
	ForfeitLoss  Points
	Absence      Points
	HalfBye      Points
	AllocatedBye Points

	// A forfeit win and a full bye are worth a win, less these.
	ForfeitWinShort, FullByeShort Points
}

// NewScoring scores an allocated bye as a win, a half bye as a draw, and a
// missed round as nothing.
func NewScoring(win, draw, loss Points) Scoring {
	return Scoring{Win: win, Draw: draw, Loss: loss, HalfBye: draw, AllocatedBye: win}
}

// Of returns what an outcome is worth.
func (s Scoring) Of(o Outcome) Points {
	switch o {
	case Win:
		return s.Win
	case ForfeitWin:
		return s.Win - s.ForfeitWinShort
	case FullBye:
		return s.Win - s.FullByeShort
	case Draw:
		return s.Draw
	case Loss:
		return s.Loss
	case ForfeitLoss:
		return s.ForfeitLoss
	case Absent:
		return s.Absence
	case HalfBye:
		return s.HalfBye
	case AllocatedBye:
		return s.AllocatedBye
	}
	return 0
}

// Color is a player's side in a pairing.
type Color uint8

// The colours.
const (
	NoColor Color = iota
	White
	Black
)

// Opposite returns the other side's colour.
func (c Color) Opposite() Color {
	switch c {
	case White:
		return Black
	case Black:
		return White
	}
	return NoColor
}

// Outcome is what became of a player's round.
type Outcome uint8

// The outcomes.
const (
	Absent       Outcome = iota // not yet entered, withdrawn, or away for no points
	HalfBye                     // away by request
	FullBye                     // left out by the organiser, for a win's points
	Available                   // to be paired, in a round that has not been
	AllocatedBye                // left over by the pairing
	Pending                     // paired, with no result yet
	Win
	Draw
	Loss
	ForfeitWin
	ForfeitLoss
)

// Played reports whether the round was decided by play.
func (o Outcome) Played() bool { return o == Win || o == Draw || o == Loss }

// Paired reports whether the player took part in the round's pairing.
func (o Outcome) Paired() bool { return o != Available && !o.leftOut() }

func (o Outcome) leftOut() bool { return o == Absent || o == HalfBye || o == FullBye }

// A Result is one round of one player. The zero value is an absence.
type Result struct {
	Opponent int // a pairing number, or 0
	Color    Color
	Outcome  Outcome
	// Games are those of a played round, where [Event.Games] is more than 1.
	Games Tally
}

// A Player is an entrant and their rounds so far.
type Player struct {
	Number int // the pairing number: lower is stronger
	Name   string
	Rating int // 0 if unrated

	// Results holds one entry a round, from the first. A past round beyond its
	// end is an absence. For a round still to be paired, an entry that is Absent,
	// HalfBye or FullBye leaves the player out, and so does a bye given in advance:
	// see [Event.ByeInAdvance].
	Results []Result
	// Club is the same for club-mates, and empty for a player without one.
	Club string
	// Virtual are the points added for the pairing of each round, from the first (C.04.7).
	Virtual []Points
}

// Result returns the player's entry for a round, counted from 1.
func (p Player) Result(round int) Result {
	if round < 1 || round > len(p.Results) {
		return Result{}
	}
	return p.Results[round-1]
}

// A Prohibition keeps players from meeting each other.
type Prohibition struct {
	Players               []int
	FirstRound, LastRound int // 0 for no bound
}

// An Event is everything that pairings and standings depend on.
type Event struct {
	Rounds       int // as announced; pairing needs it, standings do not
	Scoring      Scoring
	InitialColor Color // drawn by lot (Article 5.1); if NoColor, inferred from the first colours given
	Players      []Player
	Prohibitions []Prohibition

	// EffortLimit, if not 0, makes Pair give up on a round that needs more work,
	// counted roughly in pairs of players examined. A round needs a few times the
	// square of the field, and far more after many colours forced by hand.
	EffortLimit int64
	// ApartRounds is how many of the first rounds keep club-mates apart, as far as they can.
	ApartRounds int
	// Games, if more than 1, is how many games of each round are scored. Scoring is
	// still that of a whole round, and each game is worth its share: see [Scoring.Times].
	Games int
}

// PairedRounds returns the number of the last round that has been paired.
func (e Event) PairedRounds() int {
	longest := 0
	for _, p := range e.Players {
		longest = max(longest, len(p.Results))
	}
	for round := longest; round > 0; round-- {
		if games, byes, waiting := e.census(round); games || byes && !waiting {
			return round
		}
	}
	return 0
}

// ByeInAdvance reports whether the arbiter has chosen the bye of a round that is
// still to be paired: it has an allocated bye (or a forfeit win over nobody), no
// game, and players who are Available.
func (e Event) ByeInAdvance(round int) bool {
	games, byes, waiting := e.census(round)
	return byes && waiting && !games
}

func (e Event) census(round int) (games, byes, waiting bool) {
	for _, p := range e.Players {
		result := p.Result(round)
		games = games || result.Opponent != 0
		byes = byes || result.Opponent == 0 && result.Outcome.Paired()
		waiting = waiting || result.Outcome == Available
	}
	return games, byes, waiting
}

// Score returns a player's points after a round.
func (e Event) Score(p Player, round int) Points {
	var sum Points
	for r := 1; r <= round; r++ {
		sum += e.Scoring.ofRound(p.Result(r), e.Games)
	}
	return sum
}
