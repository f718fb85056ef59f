package checker

// The recipe proposes upper cells to [board.pairingRule]. A fault here could fail a
// true proof, but never pass a false one.

// paired reports whether some pairing of the recipe's secures the waiter the target.
func (b *board) paired(p *position, target int) bool {
	covered := p.empty.without(p.playable)
	if p.empty.count()%2 == 0 {
		if b.pairingRule(p, covered.and(b.topParity), target) {
			return true
		}
	} else if oddThreats := p.waiterThreats.without(b.topParity); oddThreats.any() {
		for _, column := range b.columns {
			if column.and(oddThreats).any() && b.pairingRule(p, covered.and(b.topParity.xor(column)), target) {
				return true
			}
		}
	}
	if target > 0 {
		return false
	}
	upper, found := b.cellInEachLine(p)
	return found && b.pairingRule(p, upper, target)
}

// preferences orders the cells of falling, rising and level lines. A high cell
// reserves few others, and a central one meets many level lines.
var preferences = [3][4]int{{0, 1, 2, 3}, {3, 2, 1, 0}, {2, 1, 3, 0}}

// cellInEachLine picks the mover's threats, and then a cell in each line across the
// board that the mover could still complete.
func (b *board) cellInEachLine(p *position) (upper cells, found bool) {
	inPlay := p.empty.and(b.upTo(p.moverThreats.and(p.waiterThreats)))
	upper = p.moverThreats.and(inPlay)
	overTwoDiscs := p.playable.up(2).and(p.mover.up(3)).and(p.mover.up(4))
	allowed := inPlay.without(p.playable.or(overTwoDiscs).or(upper.up(1)).or(upper.down(1)))
	for direction, step := range b.across {
		lines := p.mover.or(inPlay).without(upper).lines(step)
		for _, place := range preferences[direction] {
			picked := lines.and(allowed)
			if place == 0 {
				upper = upper.or(picked)
			} else {
				picked = lines.and(allowed.down(place * step))
				upper = upper.or(picked.up(place * step))
			}
			lines = lines.without(picked)
		}
		if lines.any() {
			return upper, false
		}
	}
	return upper, true
}
