package index

import "slices"

// A Query picks games. It is a Range, All or Any.
type Query interface {
	// Ranges adds to a list the ranges that the query is made of.
	Ranges(list []Range) []Range
	// MayMatch is false if too many of those have found nothing, which is quick to tell.
	MayMatch(Found) bool
}

// Found has the games of some ranges in one volume.
type Found map[Range]Groups

// Range matches the games with a key that Block.Between yields.
type Range struct {
	Shard, Low, High string
	// ByKey has each key's games read as a Group of their own.
	ByKey bool
}

// Prefix matches the games with a key that starts with the term's.
func Prefix(term Term) Range { return Range{Shard: term.Shard, Low: term.Key, High: term.Key} }

// All matches the games that each of its queries matches. It must have one.
type All []Query

// Any matches the games that one or more of its queries match.
type Any []Query

func (r Range) Ranges(list []Range) []Range { return append(list, r) }

func (r Range) MayMatch(found Found) bool { return len(found[r]) > 0 }

func (queries All) Ranges(list []Range) []Range { return Any(queries).Ranges(list) }

func (queries All) MayMatch(found Found) bool {
	return !slices.ContainsFunc(queries, func(query Query) bool { return !query.MayMatch(found) })
}

func (queries Any) Ranges(list []Range) []Range {
	for _, query := range queries {
		list = query.Ranges(list)
	}
	return list
}

func (queries Any) MayMatch(found Found) bool {
	return slices.ContainsFunc(queries, func(query Query) bool { return query.MayMatch(found) })
}

// Add adds the games that a query matches. It is no method of Query, so that sets can stay on the stack.
func (s *Set) Add(query Query, found Found) {
	switch query := query.(type) {
	case Range:
		for _, group := range found[query] {
			group.addTo(s)
		}
	case Any:
		for _, one := range query {
			s.Add(one, found)
		}
	case All:
		if len(query) == 1 {
			s.Add(query[0], found)
		} else if query.MayMatch(found) {
			s.addShared(query, found)
		}
	}
}

func (s *Set) addShared(queries All, found Found) {
	var shared, next Set
	shared.Add(queries[0], found)
	for _, query := range queries[1:] {
		clear(next[:])
		next.Add(query, found)
		if shared.intersect(&next); shared.IsEmpty() {
			return
		}
	}
	s.unite(&shared)
}
