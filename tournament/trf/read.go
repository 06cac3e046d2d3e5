package trf

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/platform/textenc"
	"github.com/damiera/damiera/tournament/swiss"
)

// reader gathers records, which may come in any order.
type reader struct {
	file File
	line int // being read

	players          []playerLine // parallel to file.Event.Players
	points           pointsTable  // of record 162 and the BB records
	xxs              pointsTable
	absences         []absence
	prohibitionLines []int // parallel to file.Event.Prohibitions
	prohibited       int   // players named in them
	count            struct{ players, line int }
	byPosition       int // the line of "XXC rank"
	boosts           []boost
	boosted          int // players named in them
	bakuLine         int // of a record that names the method
	customLine       int // of "192 CUSTOM_SWISS"
	games            struct{ each, line int }
}

// Read reads a file and checks that it does not contradict itself. A fault in
// its content is an *Error.
func Read(source io.Reader) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(source, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, refusal(NotTRF, 0, swiss.Because("too_large", "the file is larger than %d MiB", MaxSize>>20))
	}
	r := &reader{points: pointsTable{}, xxs: pointsTable{}}
	for line := range strings.Lines(textenc.Decode(data)) {
		r.line++
		// Old editors end a file with Ctrl-Z.
		line = strings.TrimRight(strings.ReplaceAll(line, "\u00a0", " "), " \t\n\x1a")
		err := r.record(line)
		if unsupported, ok := errors.AsType[unsupportedError](err); ok {
			return nil, refusal(Unsupported, r.line, unsupported.Reason)
		} else if err != nil {
			return nil, refusal(BadRecord, r.line, err)
		}
	}
	if len(r.players) == 0 {
		return nil, refusal(NotTRF, 0,
			swiss.Because("not_trf", "this is not a TRF file: it has no player record (a line that starts with 001)"))
	}
	for _, step := range []func() error{
		r.checkHeaders, r.settleScoring, r.settleRounds, r.settleBoosts, r.checkResults, r.checkPoints, r.gatherGames, r.settleBaku,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &r.file, nil
}

func (r *reader) checkHeaders() error {
	players := r.file.Event.Players
	if r.count.line > 0 && r.count.players != len(players) {
		return refusal(Contradiction, r.count.line,
			swiss.Because("player_count", "%d players are announced, but %d are listed", r.count.players, len(players)))
	}
	if r.byPosition > 0 && !slices.IsSortedFunc(players, func(a, b swiss.Player) int { return a.Number - b.Number }) {
		return refusal(Unsupported, r.byPosition,
			swiss.Because("by_position", "pairing by position in the file is not supported: number the players in that order"))
	}
	if r.customLine > 0 && r.games.line == 0 {
		return refusal(Unsupported, r.customLine, otherSystem(customSwiss))
	}
	index := r.indexByNumber()
	for i, prohibition := range r.file.Event.Prohibitions {
		for _, number := range prohibition.Players {
			if _, ok := index[number]; !ok {
				return unknownPlayer(r.prohibitionLines[i], number)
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
	r.awaitPairing()
	next, index := event.PairedRounds()+1, r.indexByNumber()
	for _, a := range r.absences {
		i, ok := index[a.number]
		if !ok {
			return unknownPlayer(a.line, a.number)
		}
		result := resultOf(&event.Players[i], cmp.Or(a.round, next))
		switch {
		case result.Outcome == swiss.Available:
			result.Outcome = a.outcome
		case result.Outcome != a.outcome && a.round != nextRound:
			return refusal(Contradiction, a.line, swiss.Because("other_result",
				"player %d has another result in round %d, on line %d", a.number, a.round, r.players[i].line))
		}
	}
	paired := event.PairedRounds()
	for i := range event.Players {
		for round := 1; round <= paired; round++ {
			if result := resultOf(&event.Players[i], round); result.Outcome == swiss.Available {
				result.Outcome = swiss.Absent
			}
		}
	}
	return nil
}

// awaitPairing tells a bye given in advance from a round that has been paired:
// it comes after the last game, and leaves two players or more with a blank.
func (r *reader) awaitPairing() {
	players := r.file.Event.Players
	for round := swiss.MaxRounds; round > 0; round-- {
		var blank []int
		bye := false
		for i, p := range players {
			switch result := p.Result(round); {
			case result.Opponent != 0:
				return
			case round > len(p.Results) || result.Outcome == swiss.Available:
				blank = append(blank, i)
			case result.Outcome.Paired():
				bye = true
			}
		}
		if bye && len(blank) > 1 {
			for _, i := range blank {
				resultOf(&players[i], round)
			}
		}
	}
}

func unknownPlayer(line, number int) error {
	return refusal(Contradiction, line, swiss.Because("unknown_player", "player %d does not exist", number))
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
		return refusal(Contradiction, r.players[fault.Index].line, fault)
	}
	if err != nil {
		return refusal(Contradiction, 0, err)
	}
	return nil
}
