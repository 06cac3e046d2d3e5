package board10

// Walk calls visit with every series of jumps over some of prey, finished or not,
// by the piece on a square, until it returns false. A route is the numbers of
// the start and of each landing square, and is overwritten by the next. Nearer
// landings come first, in an order that stored games rely on.
func (b Board) Walk(square int, prey uint64, visit func(route []int, taken uint64) bool) {
	from := int(Bit(square))
	empty, king := b.Empty()|1<<from, has(b.Kings, from)
	var extend func(route []int, at int, taken uint64) bool
	extend = func(route []int, at int, taken uint64) bool {
		for _, d := range &directions {
			over := at + d
			for king && has(empty, over) {
				over += d
			}
			if !has(prey&^taken, over) {
				continue
			}
			for to := over + d; has(empty, to) && (king || to == over+d); to += d {
				longer, more := append(route, Square(uint(to))), taken|1<<over
				if !visit(longer, more) || !extend(longer, to, more) {
					return false
				}
			}
		}
		return true
	}
	extend(append(make([]int, 0, 8), square), from, 0)
}
