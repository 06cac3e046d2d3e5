package tournament

import (
	"maps"
	"math/bits"
	"slices"
)

// MaxApartRounds bounds [Settings.ApartRounds].
const MaxApartRounds = 9

// NoteClubMates is "true" on a pairing of club-mates who were to be kept apart.
const NoteClubMates = "club_mates"

func (s Settings) checkApart() error {
	if s.ApartRounds != 0 && !s.Format.Traits().KeepsApart {
		return &SettingError{"apart_rounds", "applies only to a Swiss, a bracket and groups"}
	}
	return checkRange("apart_rounds", s.ApartRounds, 0, MaxApartRounds)
}

// noteClubMates marks the new pairings in which the wish could not be met.
func (e Event) noteClubMates(due []Pairing) {
	if e.Settings.ApartRounds == 0 || len(due) == 0 {
		return
	}
	entrants := e.byID()
	for i, p := range due {
		early := p.Round <= e.Settings.ApartRounds && (p.Stage == StageRounds || p.Stage == StageKnockout || p.Stage == StageUpper)
		if e.Settings.Format.Traits().Groups {
			early = p.Stage == StageRounds
		}
		if club := entrants[p.First].Club; early && club != "" && !p.IsBye() && club == entrants[p.Second].Club {
			due[i].Notes = map[string]string{NoteClubMates: "true"}
			maps.Copy(due[i].Notes, p.Notes)
		}
	}
}

// A berth is a seed's place in the draw.
type berth struct {
	// Entrants may change places only within a band.
	band int
	// sections are the parts of the draw that hold it, the one whose members meet soonest first.
	sections []int
}

// berths lays out the draw of groups or of a bracket. Other formats have none.
func berths(s Settings, field int) []berth {
	all := make([]berth, field)
	switch traits := s.Format.Traits(); {
	case traits.Groups:
		groups := groupCount(s, field)
		for i := range all {
			all[i] = berth{band: i / groups, sections: []int{snakeGroup(i, groups)}}
		}
	case traits.Bracket:
		rounds := bracketRounds(field)
		for position, seed := range seedOrder(rounds) {
			if seed > field {
				continue
			}
			// The bands are 1, 2, 3-4, 5-8 and so on, and nobody gains or loses a bye.
			b := &all[seed-1]
			if b.band = 2 * bits.Len(uint(seed-1)); seed > 1<<rounds-field {
				b.band++
			}
			for round := 1; round <= min(s.ApartRounds, rounds); round++ {
				b.sections = append(b.sections, position>>round)
			}
		}
	default:
		return nil
	}
	return all
}

// spread counts the members of each club in each section of a draw.
type spread struct {
	berths  []berth
	drawn   []Entrant
	members map[clubSection]int
}

type clubSection struct {
	club           string
	level, section int
}

// separateClubMates reorders entrants, who are in seed order. From the last seed
// up, each changes places with the nearest of their band who most reduces the
// club-mates that can meet early, until no exchange helps.
func separateClubMates(s Settings, drawn []Entrant) {
	if s.ApartRounds == 0 {
		return
	}
	d := spread{berths: berths(s, len(drawn)), drawn: drawn, members: map[clubSection]int{}}
	for at := range d.berths {
		d.count(at, 1)
	}
	for improved := true; improved; {
		improved = false
		for at := range slices.Backward(d.berths) {
			if other := d.bestExchange(at); other != at {
				d.exchange(at, other)
				improved = true
			}
		}
	}
}

func (d spread) count(at, change int) {
	if club := d.drawn[at].Club; club != "" {
		for level, section := range d.berths[at].sections {
			d.members[clubSection{club, level, section}] += change
		}
	}
}

func (d spread) exchange(a, b int) {
	d.count(a, -1)
	d.count(b, -1)
	d.drawn[a], d.drawn[b] = d.drawn[b], d.drawn[a]
	d.count(a, 1)
	d.count(b, 1)
}

// bestExchange returns at itself if no exchange helps.
func (d spread) bestExchange(at int) int {
	best, least := at, [MaxApartRounds]int{}
	sections := d.berths[at].sections
	if widest := len(sections) - 1; d.members[clubSection{d.drawn[at].Club, widest, sections[widest]}] < 2 {
		return at
	}
	for distance := 1; distance < len(d.drawn); distance++ {
		for _, other := range [2]int{at + distance, at - distance} {
			if other < 0 || other >= len(d.drawn) || d.berths[other].band != d.berths[at].band || d.drawn[other].Club == d.drawn[at].Club {
				continue
			}
			var change [MaxApartRounds]int
			for level := range sections {
				change[level] = d.matesGained(at, other, level) + d.matesGained(other, at, level)
			}
			if slices.Compare(change[:], least[:]) < 0 {
				best, least = other, change
			}
		}
	}
	return best
}

// matesGained is how many more club-mates an entrant would have in their section after a move.
func (d spread) matesGained(from, to, level int) int {
	club, here, there := d.drawn[from].Club, d.berths[from].sections[level], d.berths[to].sections[level]
	if club == "" || here == there {
		return 0
	}
	return d.members[clubSection{club, level, there}] - (d.members[clubSection{club, level, here}] - 1)
}
