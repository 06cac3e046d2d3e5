package trf

import (
	"slices"

	"github.com/damiera/damiera/tournament/swiss"
)

// spreadGames returns an event that has a round for each game of the given one.
func spreadGames(e swiss.Event) (swiss.Event, error) {
	each := e.Games
	if each < 2 {
		return e, nil
	}
	if games := each * max(e.Rounds, e.PairedRounds()); games > swiss.MaxRounds {
		return e, swiss.Because("too_many_games", "a TRF file holds %d games a player, and this event has %d", swiss.MaxRounds, games)
	}
	e.Games, e.Rounds, e.Scoring = 0, e.Rounds*each, e.Scoring.PerGame(each)
	e.Players, e.Prohibitions = slices.Clone(e.Players), slices.Clone(e.Prohibitions)
	for i, whole := range e.Players {
		p := &e.Players[i]
		p.Results, p.Virtual = nil, nil
		for _, round := range whole.Results {
			color := round.Color
			for _, outcome := range outcomesOf(round, each) {
				p.Results = append(p.Results, swiss.Result{Opponent: round.Opponent, Color: color, Outcome: outcome})
				color = color.Opposite()
			}
		}
		for _, points := range whole.Virtual {
			p.Virtual = append(p.Virtual, slices.Repeat([]swiss.Points{points}, each)...)
		}
	}
	for i, p := range e.Prohibitions {
		e.Prohibitions[i].FirstRound = min(max(0, (p.FirstRound-1)*each+1), maxRoundField)
		e.Prohibitions[i].LastRound = min(p.LastRound*each, maxRoundField)
	}
	return e, nil
}

// outcomesOf lists a round's games. Their true order is not known, so both players
// put White's best results first, and the unplayed games last.
func outcomesOf(round swiss.Result, each int) []swiss.Outcome {
	times := func(outcome swiss.Outcome, count uint8) []swiss.Outcome {
		return slices.Repeat([]swiss.Outcome{outcome}, int(count))
	}
	if !round.Outcome.Played() {
		return slices.Repeat([]swiss.Outcome{round.Outcome}, each)
	}
	t := round.Games
	played := slices.Concat(times(swiss.Win, t.Won), times(swiss.Draw, t.Drawn), times(swiss.Loss, t.Lost))
	unplayed := slices.Concat(times(swiss.ForfeitWin, t.Awarded), times(swiss.ForfeitLoss, t.Forfeited))
	if round.Color == swiss.Black {
		slices.Reverse(played)
		slices.Reverse(unplayed)
	}
	return append(played, unplayed...)
}

func (r *reader) gamesInARound(value string) (err error) {
	r.games.line = r.line
	r.games.each, err = number(value, theGames, 1, swiss.MaxRounds)
	return err
}

// gatherGames is the reverse of spreadGames.
func (r *reader) gatherGames() error {
	e, each := &r.file.Event, r.games.each
	if each < 2 {
		return nil
	}
	if e.Rounds%each != 0 {
		return refusal(Contradiction, r.games.line,
			swiss.Because("uneven_games", "record 142 counts games here, and %d games do not make rounds of %d", e.Rounds, each))
	}
	e.Games, e.Rounds, e.Scoring = each, e.Rounds/each, e.Scoring.Times(each)
	for i, single := range e.Players {
		p := &e.Players[i]
		p.Results, p.Virtual = nil, nil
		for games := range slices.Chunk(single.Results, each) {
			missing := slices.Repeat([]swiss.Result{{Outcome: swiss.Available}}, each-len(games))
			round, alike := roundOf(append(games, missing...))
			if !alike {
				return refusal(Contradiction, r.players[i].line, p.Fault(i, len(p.Results)+1, swiss.Because("games_differ",
					"the %d games of a round need the same opponent or bye, and either all have a result or none", each)))
			}
			p.Results = append(p.Results, round)
		}
		for points := range slices.Chunk(single.Virtual, each) {
			p.Virtual = append(p.Virtual, points[0])
		}
	}
	for i, p := range e.Prohibitions {
		e.Prohibitions[i].FirstRound, e.Prohibitions[i].LastRound = (p.FirstRound+each-1)/each, (p.LastRound+each-1)/each
	}
	return r.checkResults()
}

// roundOf makes one round of games, if they can be one.
func roundOf(games []swiss.Result) (round swiss.Result, alike bool) {
	round = games[0]
	var t swiss.Tally
	counters := map[swiss.Outcome]*uint8{
		swiss.Win: &t.Won, swiss.Draw: &t.Drawn, swiss.Loss: &t.Lost, swiss.ForfeitWin: &t.Awarded, swiss.ForfeitLoss: &t.Forfeited,
	}
	same := true
	for i, game := range games {
		if game.Opponent != round.Opponent {
			return round, false
		}
		same = same && game.Outcome == round.Outcome
		if counter := counters[game.Outcome]; counter != nil {
			*counter++
		}
		// A forfeited game need not have a colour.
		if round.Color == swiss.NoColor {
			if round.Color = game.Color; i%2 == 1 {
				round.Color = game.Color.Opposite()
			}
		}
	}
	switch {
	case same && !round.Outcome.Played():
		return round, true
	case round.Opponent == 0 || t.Total() < len(games):
		return round, false
	case t.Forfeited > 0, t.Awarded == 0 && t.Won < t.Lost:
		round.Outcome = swiss.Loss
	case t.Awarded > 0, t.Won > t.Lost:
		round.Outcome = swiss.Win
	default:
		round.Outcome = swiss.Draw
	}
	round.Games = t
	return round, true
}
