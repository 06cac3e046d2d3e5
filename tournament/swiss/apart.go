package swiss

import "github.com/damiera/damiera/tournament/internal/matching"

// pairApart pairs as if club-mates were forbidden to meet. If that leaves no
// pairing, it allows the fewest such pairs that give one. The wish is not FIDE's,
// and never costs a round that the rules could pair.
func (e Event) pairApart(round int) (Pairing, error) {
	e.ApartRounds = 0
	without := func(allowed func(*field) map[[2]int]bool) (Pairing, error) {
		f, err := newField(e, round)
		if err != nil {
			return Pairing{}, err
		}
		f.barClubMates(allowed(f))
		return f.pair()
	}
	if apart, err := without(func(*field) map[[2]int]bool { return nil }); err == nil {
		return apart, nil
	}
	plain, err := e.Pair(round)
	if err != nil {
		return plain, err
	}
	if apart, err := without(func(f *field) map[[2]int]bool { return f.fewestClubMates(plain) }); err == nil {
		return apart, nil
	}
	return plain, nil
}

func clubMates(a, b *contestant) bool { return a.club != "" && a.club == b.club }

// barClubMates spares the allowed pairs of ranks, which have the higher first.
func (f *field) barClubMates(allowed map[[2]int]bool) {
	clubs := map[string][]*contestant{}
	for _, c := range f.ranking {
		if c.club == "" {
			continue
		}
		for _, higher := range clubs[c.club] {
			if !allowed[[2]int{higher.rank, c.rank}] {
				c.bar(higher)
				higher.bar(c)
			}
		}
		clubs[c.club] = append(clubs[c.club], c)
	}
}

// fewestClubMates returns the club-mates of a legal pairing that has as few as
// any. It prefers those whom the plain pairing brings together, and then equal scores.
func (f *field) fewestClubMates(plain Pairing) map[[2]int]bool {
	players, n := f.ranking, len(f.ranking)
	// The plain pairing shows that there is a matching.
	sieve, _ := matching.NewSieve(n+n%2, func(u, v int) bool {
		if v == n {
			return players[u].mayHaveBye
		}
		return mayMeet(players[u], players[v])
	}, &f.effort)
	everyone, usual := make([]int, n), map[int]int{}
	for u := range everyone {
		everyone[u] = u
	}
	for _, board := range plain.Boards {
		usual[board.White.Number], usual[board.Black.Number] = board.Black.Number, board.White.Number
	}
	mates := func(u, v int) bool { return v < n && clubMates(players[u], players[v]) }
	sieve.Minimise(everyone, func(u, v int) int { return count(mates(u, v)) })
	sieve.Minimise(everyone, func(u, v int) int { return count(v == n) * int(players[u].score) })
	sieve.Minimise(everyone, func(u, v int) int { return count(mates(u, v) && usual[players[u].number] != players[v].number) })
	sieve.Minimise(everyone, func(u, v int) int {
		if v == n {
			return 0
		}
		return abs(int(players[u].score - players[v].score))
	})
	allowed := map[[2]int]bool{}
	for u := range players {
		if v := sieve.Mate(u); u < v && mates(u, v) {
			allowed[[2]int{u, v}] = true
		}
	}
	return allowed
}
