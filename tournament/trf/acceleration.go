package trf

import (
	"fmt"
	"iter"
	"slices"

	"github.com/damiera/damiera/tournament/swiss"
)

// A boost gives a range of players virtual points in consecutive rounds.
type boost struct {
	line, firstPlayer, lastPlayer, firstRound int
	points                                    []swiss.Points
}

// boostRange reads record 250: the points, two rounds and two players. Before
// them may stand the match points of a team.
func (r *reader) boostRange(fields []string) error {
	const usual = 5
	if len(fields) == usual+1 {
		if matchPoints, err := parsePoints(fields[0]); err != nil {
			return err
		} else if matchPoints > 0 {
			return errTeams
		}
		fields = fields[1:]
	}
	if len(fields) != usual {
		return swiss.Because("bad_acceleration", "an acceleration needs points, a first and a last round, and a first and a last player")
	}
	points, err := parsePoints(fields[0])
	if err != nil {
		return err
	}
	b, lastRound := boost{line: r.line}, 0
	if b.firstRound, err = number(fields[1], theFirstRound, 1, swiss.MaxRounds); err != nil {
		return err
	}
	if lastRound, err = number(fields[2], theLastRound, b.firstRound, swiss.MaxRounds); err != nil {
		return err
	}
	if b.firstPlayer, err = number(fields[3], theNumber, 1, swiss.MaxPlayers); err != nil {
		return err
	}
	if b.lastPlayer, err = number(fields[4], theNumber, b.firstPlayer, swiss.MaxPlayers); err != nil {
		return err
	}
	b.points = slices.Repeat([]swiss.Points{points}, lastRound-b.firstRound+1)
	return r.addBoost(b)
}

// boostPlayer reads record XXA: a player, and five columns a round, which may be blank.
func (r *reader) boostPlayer(line columns) error {
	const width = 5
	b := boost{line: r.line, firstRound: 1}
	for gap := numberField.last + 1; gap <= len(line); gap += width {
		if len(b.points) == swiss.MaxRounds {
			return swiss.Because("too_many_rounds", "an event has at most %d rounds", swiss.MaxRounds)
		}
		if err := line.checkGaps(gap); err != nil {
			return err
		}
		points, err := parsePoints(line.field(span{gap + 1, gap + width - 1}))
		if err != nil {
			return err
		}
		b.points = append(b.points, points)
	}
	player, err := number(line.field(numberField), theNumber, 1, swiss.MaxPlayers)
	if err != nil {
		return err
	}
	b.firstPlayer, b.lastPlayer = player, player
	return r.addBoost(b)
}

func (r *reader) addBoost(b boost) error {
	if r.boosted += b.lastPlayer - b.firstPlayer + 1; r.boosted > maxMentions {
		return errTooManyMentions
	}
	r.boosts = append(r.boosts, b)
	return nil
}

// settleBoosts lets a later record override an earlier one.
func (r *reader) settleBoosts() error {
	if len(r.boosts) == 0 {
		return nil
	}
	index := r.indexByNumber()
	for _, b := range r.boosts {
		for number := b.firstPlayer; number <= b.lastPlayer; number++ {
			i, exists := index[number]
			switch {
			case exists:
				p := &r.file.Event.Players[i]
				p.Virtual = append(p.Virtual, make([]swiss.Points, max(0, b.firstRound-1+len(b.points)-len(p.Virtual)))...)
				copy(p.Virtual[b.firstRound-1:], b.points)
				for len(p.Virtual) > 0 && p.Virtual[len(p.Virtual)-1] == 0 {
					p.Virtual = p.Virtual[:len(p.Virtual)-1]
				}
			case number == b.firstPlayer || number == b.lastPlayer:
				return unknownPlayer(b.line, number)
			}
		}
	}
	return nil
}

// settleBaku works out the virtual points of a file that names the method and states none.
func (r *reader) settleBaku() error {
	if r.bakuLine == 0 || len(r.boosts) > 0 {
		return nil
	}
	if !r.file.Event.Scoring.AllowsBaku() {
		return refusal(Contradiction, r.bakuLine,
			swiss.Because("baku_points", "Baku acceleration needs a win worth two draws, and a loss worth nothing"))
	}
	r.file.impliedBaku = true
	r.file.SetRounds(r.file.Event.Rounds)
	return nil
}

// boostRecords has a record 250 for each run of players and of rounds with the same virtual points.
func boostRecords(e swiss.Event) (lines []string) {
	players := slices.SortedFunc(slices.Values(e.Players), func(a, b swiss.Player) int { return a.Number - b.Number })
	for first, last := range runs(players, func(a, b swiss.Player) bool { return slices.Equal(a.Virtual, b.Virtual) }) {
		points := players[first].Virtual
		if e.Rounds > 0 {
			points = points[:min(len(points), e.Rounds)]
		}
		for from, to := range runs(points, func(a, b swiss.Points) bool { return a == b }) {
			if points[from] > 0 {
				lines = append(lines, fmt.Sprintf("250      %4.1f %03d %03d %4d %4d",
					points[from].Float(), from+1, to+1, players[first].Number, players[last].Number))
			}
		}
	}
	return lines
}

// runs yields the first and last index of each run of like items.
func runs[T any](items []T, alike func(a, b T) bool) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for first, next := 0, 1; next <= len(items); next++ {
			if next == len(items) || !alike(items[first], items[next]) {
				if !yield(first, next-1) {
					return
				}
				first = next
			}
		}
	}
}
