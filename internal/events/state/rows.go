package state

import (
	"cmp"
	"strings"

	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// EntrantOf is an entry as the formats see it.
func EntrantOf(e *storage.Entry) tournament.Entrant {
	return tournament.Entrant{
		ID: e.PlayerID, Rating: e.Rating, Lot: e.Lot, Seed: e.Seed, Group: e.GroupNumber,
		Exit: e.Departure, Disqualified: e.Disqualified, Paused: e.Paused, ByeRounds: e.ByeRounds,
		AbsentRound: e.AbsentRound, Club: strings.Join(words.Of(e.Club), " "),
	}
}

func SlotOf(p *storage.Pairing) tournament.Slot {
	return tournament.Slot{Stage: p.Stage, Group: p.GroupNumber, Round: p.Round, Board: p.Board}
}

// PairingOf is a stored pairing as the formats see it.
func PairingOf(p *storage.Pairing) tournament.Pairing {
	pairing := tournament.Pairing{
		Slot: SlotOf(p), First: p.FirstID, Second: p.SecondID, Requested: p.Requested, ToFinal: p.ToFinal,
	}
	if p.Outcome != "" {
		pairing.Result = tournament.Result{
			Outcome: p.Outcome, Forfeit: p.Forfeit,
			FirstGames: p.FirstGames, SecondGames: p.SecondGames, DrawnGames: p.DrawnGames,
		}
	}
	return pairing
}

func SetResult(p *storage.Pairing, r tournament.Result) {
	p.Outcome, p.Forfeit = r.Outcome, r.Forfeit
	p.FirstGames, p.SecondGames, p.DrawnGames = r.FirstGames, r.SecondGames, r.DrawnGames
}

// Outcomes turns a match's outcome into a pairing's, and MatchOutcome back.
var Outcomes = map[match.Outcome]tournament.Outcome{
	match.First: tournament.FirstWins, match.Second: tournament.SecondWins,
	match.Draw: tournament.Drawn, match.Neither: tournament.BothLose,
}

func MatchOutcome(outcome tournament.Outcome) match.Outcome {
	if outcome == tournament.BothLose {
		return match.Neither
	}
	return match.Outcome(outcome)
}

// News returns up-to-date copies of the pairings whose matches have moved on,
// and of the entries of an arena's no-shows, who are paused.
func (s *State) News(matches []storage.MatchProgress) (entries []*storage.Entry, pairings []*storage.Pairing) {
	if len(matches) == 0 {
		return nil, nil
	}
	open := make(map[string]*storage.Pairing, len(matches))
	for _, p := range s.OpenMatches() {
		open[p.MatchID] = p
	}
	for _, m := range matches {
		p := open[m.MatchID] // An encounter is not among them: it follows its boards.
		if p == nil || !m.Status.Over() && p.FirstGames == m.FirstWins && p.SecondGames == m.SecondWins && p.DrawnGames == m.Draws {
			continue
		}
		p = new(*p)
		SetResult(p, ResultOf(m))
		pairings = append(pairings, p)
		for _, playerID := range []string{p.FirstID, p.SecondID} {
			if s.Traits().Continuous && p.Forfeit && PairingOf(p).Winner() != playerID {
				absent := new(*s.Entry(playerID))
				absent.Paused = true
				entries = append(entries, absent)
			}
		}
	}
	if s.HasTeams() && len(pairings) > 0 {
		pairings = append(pairings, s.With(nil, pairings).Recounted(pairings)...)
	}
	return entries, pairings
}

// ResultOf is how a match stands. It has an outcome once the match is over.
func ResultOf(m storage.MatchProgress) tournament.Result {
	result := tournament.Result{FirstGames: m.FirstWins, SecondGames: m.SecondWins, DrawnGames: m.Draws}
	if m.Status.Over() {
		result.Outcome = cmp.Or(Outcomes[m.Outcome], tournament.BothLose)
		result.Forfeit = m.Reason == play.ByForfeit || result.Outcome == tournament.BothLose
	}
	return result
}
