package rating

import "time"

// Meeting is the games that two people played against each other in one rating period.
type Meeting struct {
	First, Second                string
	FirstWins, SecondWins, Draws int
}

// Record is someone's rating, with the games behind it.
type Record struct {
	Rating
	Wins, Draws, Losses int
	PlayedAt            time.Time
}

// Pool is the ratings of people who play each other, by name or id.
type Pool map[string]Record

// Rate plays one rating period, in which every game is judged by the ratings
// from before it. Each whole rest since someone last played is an idle period.
func (p Pool) Rate(at time.Time, rest time.Duration, meetings []Meeting) {
	before := func(person string) Rating {
		if record, known := p[person]; known {
			return record.Idle(float64(at.Sub(record.PlayedAt) / rest))
		}
		return Initial()
	}
	results := map[string][]Result{}
	play := func(games int, first, second string, score float64) {
		for range games {
			results[first] = append(results[first], Result{before(second), score})
			results[second] = append(results[second], Result{before(first), 1 - score})
		}
	}
	for _, m := range meetings {
		play(m.FirstWins, m.First, m.Second, 1)
		play(m.Draws, m.First, m.Second, 0.5)
		play(m.SecondWins, m.First, m.Second, 0)
	}
	for person, games := range results {
		record := p[person]
		record.Rating, record.PlayedAt = before(person).Update(games...), at
		for _, game := range games {
			switch game.Score {
			case 1:
				record.Wins++
			case 0:
				record.Losses++
			default:
				record.Draws++
			}
		}
		p[person] = record
	}
}
