package trf

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/textenc"
	"github.com/damiera/damiera/tournament/swiss"
)

// reader gathers records, which may come in any order.
type reader struct {
	file File
	line int // being read

	players          []playerLine // parallel to file.Event.Players
	points           map[pointsKind]swiss.Points
	absences         []absence
	prohibitionLines []int // parallel to file.Event.Prohibitions
	prohibited       int   // players named in them
	count            struct{ players, line int }
	byPosition       int // the line of "XXC rank"
}

// Read reads a file and checks that it does not contradict itself. A fault in
// its content is an *Error.
func Read(source io.Reader) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(source, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, &Error{Kind: NotTRF, Cause: fmt.Sprintf("the file is larger than %d MiB", MaxSize>>20)}
	}
	r := &reader{points: map[pointsKind]swiss.Points{}}
	for line := range strings.Lines(textenc.Decode(data)) {
		r.line++
		// Old editors end a file with Ctrl-Z.
		line = strings.TrimRight(strings.ReplaceAll(line, "\u00a0", " "), " \t\n\x1a")
		if err := r.record(line); errors.Is(err, errUnsupported) {
			return nil, &Error{Unsupported, r.line, err.Error()}
		} else if err != nil {
			return nil, &Error{BadRecord, r.line, err.Error()}
		}
	}
	if len(r.players) == 0 {
		return nil, &Error{Kind: NotTRF, Cause: "this is not a TRF file: it has no player record (a line that starts with 001)"}
	}
	r.file.Event.Scoring = r.scoring()
	for _, step := range []func() error{r.checkHeaders, r.settleRounds, r.checkResults, r.checkPoints} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &r.file, nil
}

func (r *reader) checkHeaders() error {
	players := r.file.Event.Players
	if r.count.line > 0 && r.count.players != len(players) {
		return &Error{Contradiction, r.count.line, fmt.Sprintf("%d players are announced, but %d are listed", r.count.players, len(players))}
	}
	if r.byPosition > 0 && !slices.IsSortedFunc(players, func(a, b swiss.Player) int { return a.Number - b.Number }) {
		return &Error{Unsupported, r.byPosition, "pairing by position in the file is not supported: number the players in that order"}
	}
	index := r.indexByNumber()
	for i, prohibition := range r.file.Event.Prohibitions {
		for _, number := range prohibition.Players {
			if _, ok := index[number]; !ok {
				return &Error{Contradiction, r.prohibitionLines[i], fmt.Sprintf("player %d does not exist", number)}
			}
		}
	}
	return nil
}

func (r *reader) indexByNumber() map[int]int {
	index := make(map[int]int, len(r.players))
	for i, p := range r.file.Event.Players {
		index[p.Number] = i
	}
	return index
}

// settleRounds enters the announced absences, and makes an absence of each
// blank in a round that has been paired.
func (r *reader) settleRounds() error {
	event := &r.file.Event
	paired, index := event.PairedRounds(), r.indexByNumber()
	for _, a := range r.absences {
		i, ok := index[a.number]
		if !ok {
			return &Error{Contradiction, a.line, fmt.Sprintf("player %d does not exist", a.number)}
		}
		round := a.round
		if round == nextRound {
			round = paired + 1
		}
		result := resultOf(&event.Players[i], round)
		switch {
		case result.Outcome == swiss.Available:
			result.Outcome = a.outcome
		case result.Outcome != a.outcome && a.round != nextRound:
			return &Error{Contradiction, a.line, fmt.Sprintf("player %d has another result in round %d, on line %d",
				a.number, round, r.players[i].line)}
		}
	}
	for i := range event.Players {
		for round := 1; round <= paired; round++ {
			if result := resultOf(&event.Players[i], round); result.Outcome == swiss.Available {
				result.Outcome = swiss.Absent
			}
		}
	}
	return nil
}

func resultOf(p *swiss.Player, round int) *swiss.Result {
	for len(p.Results) < round {
		p.Results = append(p.Results, swiss.Result{Outcome: swiss.Available})
	}
	return &p.Results[round-1]
}

func (r *reader) checkResults() error {
	err := r.file.Event.Validate()
	if fault, ok := errors.AsType[*swiss.PlayerError](err); ok {
		return &Error{Contradiction, r.players[fault.Index].line, fault.Error()}
	}
	if err != nil {
		return &Error{Kind: Contradiction, Cause: err.Error()}
	}
	return nil
}

// checkPoints lets the stated points include byes announced for later rounds, or not.
func (r *reader) checkPoints() error {
	event := r.file.Event
	paired := event.PairedRounds()
	for i, p := range event.Players {
		stated, earned := r.players[i].points, event.Score(p, paired)
		if stated == unstated || stated == earned || stated == event.Score(p, paired+1) ||
			stated == event.Score(p, len(p.Results)) {
			continue
		}
		return &Error{WrongPoints, r.players[i].line, fmt.Sprintf(
			"player %d has %v points, but the results make %v, at %v for a win and %v for a draw (record 162 sets these)",
			p.Number, stated, earned, event.Scoring.Win, event.Scoring.Draw)}
	}
	return nil
}
