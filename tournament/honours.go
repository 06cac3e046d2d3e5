package tournament

import "slices"

const podiumRanks = 3

// Podium picks from the event's final standings the lines of ranks 1 to 3 that
// have earned a prize. Nobody moves up to a place that is left empty, and a
// bracket whose final has no winner has no podium.
func (e Event) Podium(standings []Standing) []Standing {
	if nodes := e.Bracket(); len(nodes) > 0 {
		if final := nodes[len(nodes)-1].Pairing; final == nil || final.Winner() == "" {
			return nil
		}
	}
	return e.Placed(slices.DeleteFunc(slices.Clone(standings), func(row Standing) bool { return row.Rank > podiumRanks }))
}

// Placed picks from the event's final standings the lines that have earned their
// rank: not those of entrants who never appeared, were disqualified or were struck out.
func (e Event) Placed(standings []Standing) []Standing {
	var placed []Standing
	appeared := e.appeared()
	for _, row := range standings {
		if entrant := row.Entrant; appeared[entrant.ID] && !entrant.Disqualified && entrant.Exit != ExitStruck {
			placed = append(placed, row)
		}
	}
	return placed
}

// Champion returns whoever is on the [Event.Podium] and alone ranks first, or "".
func (e Event) Champion(standings []Standing) string {
	podium := e.Podium(standings)
	if len(podium) == 0 || podium[0].Rank > 1 || len(standings) > 1 && standings[1].Rank == 1 {
		return ""
	}
	return podium[0].Entrant.ID
}

// appeared returns the entrants who played, or waited at a board for a no-show.
// A bye shows nothing. Nor does a walkover against someone who withdrew, so it
// counts only for an entrant who has never forfeited.
func (e Event) appeared() map[string]bool {
	entrants, appeared := e.byID(), map[string]bool{}
	walkedOver, forfeited := map[string]bool{}, map[string]bool{}
	for _, p := range e.Pairings {
		if p.IsBye() || p.Open() {
			continue
		}
		for _, id := range [2]string{p.First, p.Second} {
			switch {
			case !p.untouched():
				appeared[id] = true
			case p.Winner() != id:
				forfeited[id] = true
			case entrants[p.Opponent(id)].Left():
				walkedOver[id] = true
			default:
				appeared[id] = true
			}
		}
	}
	for id := range walkedOver {
		appeared[id] = appeared[id] || !forfeited[id]
	}
	return appeared
}
