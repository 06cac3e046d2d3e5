package tournament

import (
	"errors"
	"slices"

	"github.com/damiera/damiera/tournament/swiss"
)

// swissSystem pairs by the FIDE Dutch rules, a whole round at a time. A
// correction resets nothing: it changes only scores and later pairings.
//
// A bye is a pairing with one entrant. If it is Requested, its outcome says what
// it scores: Drawn as a requested bye, BothLose as a missed round, and FirstWins,
// which only an imported event has, as a win.
var swissSystem = Definition{
	Name:     Swiss,
	Traits:   Traits{OpenEntry: true, ReseedsLatecomers: true, CountsGames: true, Byes: true, ForbiddenPairs: true, TRF: true, KeepsApart: true},
	MaxField: maxSwissField,
	TieBreaks: []TieBreak{
		BuchholzCut1, Buchholz, BuchholzMedian, Solkoff, SolkoffMedian, SolkoffShort, SolkoffTruncated,
		SonnebornBerger, Progressive, DirectEncounter, Wins, AverageRating, Lot,
	},
	DefaultTieBreaks: []TieBreak{BuchholzCut1, Buchholz, SonnebornBerger, DirectEncounter, Wins, Lot},
	Options:          swissOptions,

	Due: swissDue, Size: swissSize, Standings: swissStandings, Admit: admitToSwiss, CheckSettings: checkSwissSettings,
	warnings: swissWarnings, checkRound: checkSwissRound, judge: swissJudge,
}

func swissSize(s Settings, field int) Size {
	return Size{Rounds: s.Rounds, Matches: s.Rounds * (field / 2)}
}

func admitToSwiss(e Event, latecomer Entrant) (Entrant, error) {
	// The last round still has a place: against whoever has its bye.
	if e.lastRound(StageRounds) >= e.Settings.Rounds && (!e.playing() || !e.hasAllocatedBye(e.Settings.Rounds)) {
		return latecomer, ErrNoPlace
	}
	latecomer.Seed = e.nextSeed()
	return latecomer, nil
}

func (e Event) hasAllocatedBye(round int) bool {
	return slices.ContainsFunc(e.Pairings, func(p Pairing) bool { return p.Round == round && p.isAllocatedBye() })
}

func (p Pairing) isAllocatedBye() bool { return p.IsBye() && !p.Requested }

// RoundDue returns the round that is to be paired now, or 0, in a format that
// plays [Settings.Rounds] one after another.
func (e Event) RoundDue() int {
	round := e.lastRound(StageRounds) + 1
	if e.Closed || e.playing() || round > e.Settings.Rounds || len(slices.DeleteFunc(slices.Clone(e.Entrants), Entrant.Left)) < 2 {
		return 0
	}
	return round
}

func swissDue(e Event) ([]Pairing, bool, error) {
	round := e.RoundDue()
	if round == 0 {
		return nil, false, nil
	}
	record := newSwissRecord(e)
	record.EffortLimit = maxSwissEffort
	pairing, err := record.Pair(round)
	nobodyPresent := err == nil && len(pairing.Boards) == 0 && pairing.Bye == 0
	if errors.Is(err, swiss.ErrNoPairing) || errors.Is(err, swiss.ErrEffortLimit) || nobodyPresent {
		return nil, false, ErrDeadEnd
	}
	if err != nil {
		return nil, false, err
	}

	var due []Pairing
	for _, board := range pairing.Boards {
		due = append(due, Pairing{First: record.id(board.White.Number), Second: record.id(board.Black.Number), Notes: boardNotes(board)})
	}
	if pairing.Bye != 0 {
		bye := Pairing{First: record.id(pairing.Bye), Result: Result{Outcome: FirstWins}}
		bye.Notes = record.scoreNotes(bye, round)
		due = append(due, bye)
	}
	for i, entrant := range record.entrants {
		if outcome := record.Players[i].Result(round).Outcome; !entrant.Left() && outcome != swiss.Available {
			due = append(due, requestedBye(entrant.ID, outcome))
		}
	}
	return numberBoards(due, round), false, nil
}

func numberBoards(pairings []Pairing, round int) []Pairing {
	for i := range pairings {
		pairings[i].Slot = Slot{Stage: StageRounds, Round: round, Board: i + 1}
	}
	return pairings
}

// requestedByeOutcomes says how each kind of absence is published.
var requestedByeOutcomes = map[swiss.Outcome]Outcome{swiss.FullBye: FirstWins, swiss.HalfBye: Drawn, swiss.Absent: BothLose}

func requestedBye(id string, scoresAs swiss.Outcome) Pairing {
	return Pairing{First: id, Requested: true, Result: Result{Outcome: requestedByeOutcomes[scoresAs]}}
}

// The keys of a Swiss pairing's notes.
const (
	// NoteFirstScore and NoteSecondScore are the points before the round. If they
	// differ, virtual points included, the entrant with more has floated down and the other up.
	NoteFirstScore  = "first_score"
	NoteSecondScore = "second_score"
	// NoteFirstVirtual and NoteSecondVirtual are the points that an acceleration added, if any.
	NoteFirstVirtual  = "first_virtual"
	NoteSecondVirtual = "second_virtual"
	// NoteFirstDue and NoteSecondDue are the side that each was due, "first" or
	// "second". They are missing for an entrant who has not yet played.
	NoteFirstDue  = "first_due"
	NoteSecondDue = "second_due"
	// NoteColorRule is a [swiss.ColorRule].
	NoteColorRule = "color_rule"
	// NoteByHand is "true" on a board that the organiser made.
	NoteByHand = "by_hand"
	// NoteBreach is the [BoardProblem] of such a board, which a dead end excused.
	NoteBreach = "breach"
)

var sides = map[swiss.Color]string{swiss.White: sideFirst, swiss.Black: sideSecond}

func boardNotes(b swiss.Board) map[string]string {
	notes := map[string]string{
		NoteFirstScore: b.White.Score.String(), NoteSecondScore: b.Black.Score.String(), NoteColorRule: string(b.ColorRule),
	}
	noteVirtual(notes, NoteFirstVirtual, b.White.Virtual)
	noteVirtual(notes, NoteSecondVirtual, b.Black.Virtual)
	for key, seat := range map[string]swiss.Seat{NoteFirstDue: b.White, NoteSecondDue: b.Black} {
		if side, ok := sides[seat.Preference.Color]; ok {
			notes[key] = side
		}
	}
	return notes
}

func noteVirtual(notes map[string]string, key string, points swiss.Points) {
	if points > 0 {
		notes[key] = points.String()
	}
}

// scoreNotes gives the points with which a board's entrants come to a round.
func (r swissRecord) scoreNotes(p Pairing, round int) map[string]string {
	notes := map[string]string{}
	note := func(id, score, virtual string) {
		notes[score] = r.Score(r.player(id), round-1).String()
		noteVirtual(notes, virtual, r.player(id).VirtualIn(round))
	}
	note(p.First, NoteFirstScore, NoteFirstVirtual)
	if !p.IsBye() {
		note(p.Second, NoteSecondScore, NoteSecondVirtual)
	}
	return notes
}
