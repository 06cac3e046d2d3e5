package lists

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// maxNamesakes bounds the known people of one name who are compared with a row.
const maxNamesakes = 100

type person = *storage.KnownPerson

// Recognise finds the known person of each row: by handle, else by card, else by
// a name that leaves no doubt. No person is given to two rows.
func Recognise(rows []RosterRow, known []storage.KnownPerson) {
	byHandle, byCard, byName := map[string]person{}, map[string][]person{}, map[string][]person{}
	for i := range known {
		p := &known[i]
		if byHandle[strings.ToLower(p.Handle)] != nil {
			continue
		}
		byHandle[strings.ToLower(p.Handle)] = p
		if card := roster.CardKey(p.Card); card != "" {
			byCard[card] = append(byCard[card], p)
		}
		if name := roster.NameKey(p.Name); name != "" {
			byName[name] = append(byName[name], p)
		}
	}
	taken, byNameAlone := map[person]bool{}, []*RosterRow{}
	for i := range rows {
		row := &rows[i]
		holders := byCard[roster.CardKey(row.Card)]
		switch named := byHandle[strings.ToLower(row.Account)]; {
		case row.Problem != "":
		case named != nil && len(holders) > 0 && !slices.Contains(holders, named):
			row.refuse("card_of_another", row.Card)
		case named != nil:
			row.take(named, "account", taken)
		case row.Account != "":
		case len(holders) == 0:
			byNameAlone = append(byNameAlone, row)
		default:
			row.takeHolder(holders, taken)
		}
	}
	recogniseNames(byNameAlone, byName, taken)
}

// takeHolder doubts a card whose holder has quite another name: a slip would give one person another's results.
func (r *RosterRow) takeHolder(holders []person, taken map[person]bool) {
	given := strings.Fields(roster.NameKey(r.Name))
	alike := likeliest(holders, func(p person) bool {
		return slices.ContainsFunc(strings.Fields(roster.NameKey(p.Name)), func(word string) bool { return slices.Contains(given, word) })
	})
	if len(alike) == 0 {
		r.refuse("card_of_another", r.Card)
		return
	}
	r.take(alike[0], "card", taken)
}

func recogniseNames(rows []*RosterRow, byName map[string][]person, taken map[person]bool) {
	candidates, claims := make([][]person, len(rows)), map[person]int{}
	for i, row := range rows {
		namesakes := byName[roster.NameKey(row.Name)]
		row.Namesake = len(namesakes) > 0
		if row.Ambiguous = len(namesakes) > maxNamesakes; row.Ambiguous {
			continue
		}
		candidates[i] = likeliest(namesakes, func(p person) bool { return !taken[p] && row.couldBe(p) })
		for _, p := range candidates[i] {
			claims[p]++
		}
	}
	for i, row := range rows {
		if len(candidates[i]) == 1 && claims[candidates[i][0]] == 1 {
			row.take(candidates[i][0], "name", taken)
		} else if len(candidates[i]) > 0 {
			row.Ambiguous = true
		}
	}
}

// likeliest returns those who fit, and of them only the members if there are any.
func likeliest(people []person, fits func(person) bool) []person {
	var members, others []person
	for _, p := range people {
		switch {
		case !fits(p):
		case p.Role.Belongs():
			members = append(members, p)
		default:
			others = append(others, p)
		}
	}
	if members != nil {
		return members
	}
	return others
}

// couldBe reports whether nothing tells the row from a person of its name. Its card, if any, is nobody's.
func (r *RosterRow) couldBe(p person) bool {
	return (r.Card == "" || p.Card == "") && (r.BirthYear == 0 || p.BirthYear == 0 || r.BirthYear == p.BirthYear) &&
		(r.Club == "" || p.Club == "" || roster.NameKey(r.Club) == roster.NameKey(p.Club))
}

func (r *RosterRow) take(p person, by string, taken map[person]bool) {
	if taken[p] {
		r.Refuse(string(roster.Duplicate))
		return
	}
	taken[p], r.Known, r.Player, r.MatchedBy, r.Namesake = true, p, p.Handle, by, false
}
