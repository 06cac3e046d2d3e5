package tournament

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/damiera/damiera/tournament/swiss"
)

// BoardProblem is the stable key of what is wrong with boards made by hand.
type BoardProblem string

// The problems. The last three are allowed in a round that has no legal pairing.
const (
	NoRoundDue     BoardProblem = "no_round_due"
	NoBoards       BoardProblem = "no_boards"
	NotPlaying     BoardProblem = "not_playing"
	SeatedTwice    BoardProblem = "seated_twice"
	NotSeated      BoardProblem = "not_seated"
	BoardBegun     BoardProblem = "board_begun"
	TwoByesInRound BoardProblem = "two_byes_in_round"
	Rematch        BoardProblem = "rematch"
	SecondBye      BoardProblem = "second_bye"
	ForbiddenPair  BoardProblem = "forbidden_pair"
)

// BoardError refuses boards made by hand.
type BoardError struct {
	Problem BoardProblem
	// Entrants are the ids of those concerned: none, one or two.
	Entrants []string
}

func (e *BoardError) Error() string { return fmt.Sprintf("%s %v", e.Problem, e.Entrants) }

func refuse(problem BoardProblem, entrants ...string) *BoardError {
	return &BoardError{problem, entrants}
}

// A handRound checks boards for the round that follows those of its event. It
// pairs nothing, so it is quick enough for a transaction.
type handRound struct {
	swissRecord
	event   Event
	round   int
	deadEnd bool
}

func newHandRound(e Event) (*handRound, error) {
	h := &handRound{event: e, round: e.RoundDue()}
	if h.round == 0 {
		return nil, refuse(NoRoundDue)
	}
	h.swissRecord = newSwissRecord(e)
	err := h.CheckPairing(h.round)
	if h.deadEnd = errors.Is(err, swiss.ErrNoPairing); h.deadEnd {
		return h, nil
	}
	return h, err
}

func checkSwissRound(e Event, round []Pairing) ([]Pairing, error) {
	h, err := newHandRound(e)
	if err != nil {
		return nil, err
	}
	// Those who asked for a bye need not be listed.
	round = slices.Clone(round)
	seated := seatsOf(round)
	for _, entrant := range h.entrants {
		switch {
		case entrant.Left() || seated[entrant.ID]:
		case h.player(entrant.ID).Result(h.round).Outcome != swiss.Available:
			round = append(round, Pairing{First: entrant.ID, Requested: true})
		default:
			return nil, refuse(NotSeated, entrant.ID)
		}
	}
	boards, err := completeBoards(e, round, nil, h.judge)
	return numberBoards(boards, h.round), err
}

func seatsOf(pairings []Pairing) map[string]bool {
	seats := map[string]bool{}
	for _, p := range pairings {
		seats[p.First], seats[p.Second] = true, true
	}
	delete(seats, "")
	return seats
}

// A boardJudge returns a board made by hand with its notes and the result of a
// bye, or the rule that it breaks.
type boardJudge func(Pairing) (Pairing, error)

func swissJudge(e Event) (boardJudge, error) {
	h, err := newHandRound(e)
	if err != nil {
		return nil, err
	}
	return h.judge, nil
}

func (h *handRound) judge(p Pairing) (Pairing, error) {
	board := h.board(p)
	if breach := h.breach(p); breach != nil {
		if !h.deadEnd {
			return board, breach
		}
		board.Notes[NoteBreach] = string(breach.Problem)
	}
	return board, nil
}

// completeBoards checks new boards beside those kept, and returns them with their
// notes and the results of byes, the byes last.
func completeBoards(e Event, boards, kept []Pairing, judge boardJudge) ([]Pairing, error) {
	if err := e.checkSeats(boards); err != nil {
		return nil, err
	}
	all := slices.Concat(kept, boards)
	if len(boards) == 0 || !slices.ContainsFunc(all, func(p Pairing) bool { return !p.IsBye() || !p.Requested }) {
		return nil, refuse(NoBoards)
	}
	if byes := slices.DeleteFunc(all, func(p Pairing) bool { return !p.isAllocatedBye() }); len(byes) > 1 {
		return nil, refuse(TwoByesInRound, byes[0].First, byes[1].First)
	}
	var matches, byes []Pairing
	for _, p := range boards {
		board, err := judge(p)
		if err != nil {
			return nil, err
		}
		if p.IsBye() {
			byes = append(byes, board)
		} else {
			matches = append(matches, board)
		}
	}
	return append(matches, byes...), nil
}

func (e Event) checkSeats(boards []Pairing) error {
	entrants, seated := e.byID(), map[string]bool{}
	for _, p := range boards {
		ids := []string{p.First}
		if !p.IsBye() {
			ids = append(ids, p.Second)
		}
		for _, id := range ids {
			switch {
			case entrants[id] == nil || entrants[id].Left():
				return refuse(NotPlaying, id)
			case seated[id]:
				return refuse(SeatedTwice, id)
			}
			seated[id] = true
		}
	}
	return nil
}

// breach returns the absolute criterion that a board breaks. Colours are left to the organiser.
func (h *handRound) breach(p Pairing) *BoardError {
	first := h.player(p.First)
	switch {
	case p.isAllocatedBye() && !h.MayHaveBye(first, h.round):
		return refuse(SecondBye, p.First)
	case p.IsBye():
		return nil
	case slices.ContainsFunc(first.Results, func(r swiss.Result) bool {
		return r.Opponent == h.numbers[p.Second] && r.Outcome.Played()
	}):
		return refuse(Rematch, p.First, p.Second)
	case slices.ContainsFunc(h.event.Settings.SwissLimits.Forbidden, func(pair [2]string) bool {
		return p.Has(pair[0]) && p.Opponent(pair[0]) == pair[1]
	}):
		return refuse(ForbiddenPair, p.First, p.Second)
	}
	return nil
}

// board keeps the notes of a board that the rules made, while its scores stand.
func (h *handRound) board(p Pairing) Pairing {
	if p.IsBye() && p.Requested {
		if h.player(p.First).Result(h.round).Outcome == swiss.HalfBye {
			return requestedBye(p.First, swiss.HalfBye)
		}
		return requestedBye(p.First, swiss.Absent)
	}
	made := Pairing{First: p.First, Second: p.Second, Notes: h.scoreNotes(p, h.round)}
	made.Notes[NoteByHand] = "true"
	if p.IsBye() {
		made.Result.Outcome = FirstWins
	}
	changed := func(key string) bool { return p.Notes[key] != made.Notes[key] }
	scores := []string{NoteFirstScore, NoteSecondScore, NoteFirstVirtual, NoteSecondVirtual}
	if p.Notes[NoteByHand] == "" && !slices.ContainsFunc(scores, changed) {
		made.Notes = maps.Clone(p.Notes)
	}
	return made
}
