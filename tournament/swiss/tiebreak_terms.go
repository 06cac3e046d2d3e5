package swiss

import "slices"

// A table is an event with the scores that its tie-breaks draw on.
type table struct {
	Event
	rounds   int // paired so far
	ended    int // all but a last one that is in play
	players  map[int]Player
	scores   map[int]Points
	adjusted map[int]Points // as opponents count them
}

func newTable(e Event) *table {
	n := len(e.Players)
	t := &table{e, e.PairedRounds(), 0, make(map[int]Player, n), make(map[int]Points, n), make(map[int]Points, n)}
	t.ended = t.rounds - count(slices.ContainsFunc(e.Players, func(p Player) bool { return p.Result(t.rounds).Outcome == Pending }))
	for _, p := range e.Players {
		if t.ended < t.rounds && p.Result(t.rounds).Opponent == 0 {
			// A bye or an absence scores when its round ends, or its holder would pass those still playing.
			results := make([]Result, t.rounds)
			copy(results, p.Results)
			results[t.rounds-1].Outcome = Pending
			p.Results = results
		}
		t.players[p.Number] = p
		t.scores[p.Number] = e.Score(p, t.rounds)
		t.adjusted[p.Number] = t.adjustedScore(p)
	}
	return t
}

// roundsOf leaves out a round that the player is still playing.
func (t *table) roundsOf(p Player) int {
	return t.rounds - count(p.Result(t.rounds).Outcome == Pending)
}

func (o Outcome) requestedBye() bool { return o == Absent || o == HalfBye }

// voluntarilyUnplayed applies Article 16.1.2.
func (o Outcome) voluntarilyUnplayed() bool { return o.requestedBye() || o == ForfeitLoss }

// adjustedScore applies Article 16.3: a requested bye after which the player
// never came back, as after a withdrawal, counts as a draw.
func (t *table) adjustedScore(p Player) Points {
	score := t.scores[p.Number]
	for round := t.roundsOf(p); round >= 1 && p.Result(round).Outcome.voluntarilyUnplayed(); round-- {
		if outcome := p.Result(round).Outcome; outcome.requestedBye() {
			score += t.Scoring.Draw - t.Scoring.Of(outcome)
		}
	}
	return score
}

func (p Points) hundredths() int { return int(p) * hundredths / int(Point) }

// opponentScore is a round's Buchholz. By Article 16.4 an unplayed round counts
// against a dummy with the player's own score, up to a cap.
func (t *table) opponentScore(p Player, round int) (term, bool) {
	result := p.Result(round)
	score := t.adjusted[result.Opponent]
	if result.Opponent == 0 {
		score = t.Scoring.Draw * Points(t.ended) // 16.4.2
	}
	dummy := !result.Outcome.Played()
	if dummy {
		score = min(score, t.scores[p.Number])
	}
	return term{
		value: score.hundredths(), significance: int(score),
		dummy: dummy, voluntary: result.Outcome.voluntarilyUnplayed(),
	}, result.Outcome != Pending
}

// weightedScore is a round's Sonneborn-Berger.
func (t *table) weightedScore(p Player, round int) (term, bool) {
	term, counts := t.opponentScore(p, round)
	term.value = term.value * int(t.Worth(p.Result(round))) / int(Point)
	return term, counts
}

func (t *table) runningScore(p Player, round int) (term, bool) {
	return term{value: t.Score(p, round).hundredths()}, true
}

func (t *table) win(p Player, round int) (term, bool) {
	result := p.Result(round)
	if t.Games > 1 && result.Outcome.Played() {
		won := int(result.Games.Won + result.Games.Awarded)
		return term{value: won * hundredths}, won > 0
	}
	return term{value: max(t.Games, 1) * hundredths}, t.Scoring.Of(result.Outcome) == t.Scoring.Win
}

func (t *table) gameWon(p Player, round int) (term, bool) {
	result := p.Result(round)
	if t.Games > 1 {
		return term{value: int(result.Games.Won) * hundredths}, result.Games.Won > 0
	}
	return term{value: hundredths}, result.Outcome == Win
}

// opponentRating leaves out unrated opponents, for whom Article 10 has no rule.
func (t *table) opponentRating(p Player, round int) (term, bool) {
	result := p.Result(round)
	rating := t.players[result.Opponent].Rating
	return term{value: rating * hundredths}, result.Outcome.Played() && rating > 0
}
