package swiss

// A Tally counts what became of one player's games in a round.
type Tally struct {
	Won, Drawn, Lost uint8
	// Awarded and Forfeited were won and lost without play.
	Awarded, Forfeited uint8
}

// Total is the number of games.
func (t Tally) Total() int {
	return int(t.Won) + int(t.Drawn) + int(t.Lost) + int(t.Awarded) + int(t.Forfeited)
}

// Times turns the scoring of a game into that of a round of so many games.
func (s Scoring) Times(games int) Scoring {
	return s.each(func(p Points) Points { return p * Points(max(games, 1)) })
}

// PerGame is the reverse of [Scoring.Times].
func (s Scoring) PerGame(games int) Scoring {
	return s.each(func(p Points) Points { return p / Points(max(games, 1)) })
}

func (s Scoring) each(change func(Points) Points) Scoring {
	for _, p := range []*Points{
		&s.Win, &s.Draw, &s.Loss, &s.ForfeitLoss, &s.Absence, &s.HalfBye, &s.AllocatedBye, &s.ForfeitWinShort, &s.FullByeShort,
	} {
		*p = change(*p)
	}
	return s
}

// Worth returns the points of one round.
func (e Event) Worth(r Result) Points { return e.Scoring.ofRound(r, e.Games) }

func (s Scoring) ofRound(r Result, games int) Points {
	if games < 2 || !r.Outcome.Played() {
		return s.Of(r.Outcome)
	}
	t := r.Games
	return (Points(t.Won)*s.Win + Points(t.Drawn)*s.Draw + Points(t.Lost)*s.Loss +
		Points(t.Awarded)*s.Of(ForfeitWin) + Points(t.Forfeited)*s.ForfeitLoss) / Points(games)
}

// fits reports whether an opponent's games can be the other side of these.
func (t Tally) fits(theirs Tally) bool {
	return t.Won <= theirs.Lost && t.Awarded <= theirs.Forfeited && t.Awarded+t.Forfeited == theirs.Awarded+theirs.Forfeited &&
		t.Won+t.Drawn <= theirs.Lost+theirs.Drawn
}
