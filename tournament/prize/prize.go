// Package prize awards a list of prizes from a ranking.
//
// The prizes of one category, or of none, are a list, and go out in its order.
// Money is counted in cents, and what is paid adds up to what was awarded.
package prize

import "slices"

// Prize is one line of an event's prizes. A cup is worth 0 cents.
type Prize struct {
	// Category is empty for a general prize. It must equal a finisher's exactly.
	Category string
	Cents    int64
}

// Finisher is someone who may take a prize.
type Finisher struct {
	Category string
	// Rank is shared by those whom nothing separates.
	Rank int
	// Score is equal for those who share under [Share]. They must be neighbours.
	Score float64
}

func (f Finisher) mayTake(p Prize) bool { return p.Category == "" || p.Category == f.Category }

// Rule says how many prizes a player takes.
type Rule string

// The rules.
const (
	// Highest gives each player one prize. Of the prizes that are next in their lists the
	// largest goes first, or the earlier of two equal ones, to the best who has none.
	Highest Rule = "highest"
	// AddUp gives out each list by itself, so a player may take a prize of each.
	AddUp Rule = "add_up"
	// Share is Highest, after which equal scores divide the money that they took.
	Share Rule = "share"
)

// Nobody is the Winner of a prize for which no finisher is left.
const Nobody = -1

// Award says where a prize went. Finishers and prizes are named by their indexes.
type Award struct {
	Winner int
	// Passed are the prizes of other lists whose winners would otherwise have had this one.
	Passed []int
	// Tied says that the next who could take it has the winner's rank, so that only their order decided.
	Tied bool
	// SharedAmong is how many divide its money, or 0 if its winner keeps it.
	SharedAmong int
}

// Outcome has an award for each prize, and the cents paid to each finisher.
type Outcome struct {
	Awards []Award
	Paid   []int64
}

// Give awards prizes to finishers, who are listed best first.
func Give(prizes []Prize, finishers []Finisher, rule Rule) Outcome {
	out := Outcome{Awards: make([]Award, len(prizes)), Paid: make([]int64, len(finishers))}
	// held is the prize of each winner, where they may take only one; next is how far each list has got.
	held, next := map[int]int{}, map[string]int{}
	for _, at := range order(prizes) {
		p, award := prizes[at], Award{Winner: Nobody}
		for i := next[p.Category]; i < len(finishers); i++ {
			other, holds := held[i]
			if !finishers[i].mayTake(p) || holds && award.Winner != Nobody {
				continue
			}
			if award.Winner != Nobody {
				award.Tied = finishers[i].Rank == finishers[award.Winner].Rank
				break
			}
			if next[p.Category] = i + 1; holds {
				award.Passed = append(award.Passed, other)
			} else {
				award.Winner = i
			}
		}
		if out.Awards[at] = award; award.Winner == Nobody {
			continue
		}
		if out.Paid[award.Winner] += p.Cents; rule != AddUp {
			held[award.Winner] = at
		}
	}
	if rule == Share {
		out.share(prizes, finishers, held)
	}
	return out
}

// order merges the lists, the largest of their next prizes first.
func order(prizes []Prize) []int {
	waiting, merged := make([]int, len(prizes)), make([]int, 0, len(prizes))
	for i := range waiting {
		waiting[i] = i
	}
	for len(waiting) > 0 {
		best, seen := 0, map[string]bool{}
		for i, at := range waiting {
			if p := prizes[at]; !seen[p.Category] && p.Cents > prizes[waiting[best]].Cents {
				best = i
			}
			seen[prizes[at].Category] = true
		}
		merged = append(merged, waiting[best])
		waiting = slices.Delete(waiting, best, best+1)
	}
	return merged
}
