package checker

// The recipe proposes upper cells to [board.pairingRule]. A fault here could fail a
// true proof, but never pass a false one.

// paired reports whether one of the recipe's pairings secures the waiter the target.
func (b *board) paired(p *position, target int) bool {
	try := func(upper cells) bool { return b.pairingRule(p, upper.and(p.empty).without(p.playable), target) }
	// An odd column has an odd number of empty cells. It may be better left unpaired.
	oddColumns := b.overTop.minus(p.playable.and(b.topParity)).and(p.empty)
	if p.empty.count()%2 == 0 {
		if try(b.topParity) || try(b.topParity.without(oddColumns)) {
			return true
		}
	} else {
		// One column is paired on the other rows.
		for _, column := range b.columns {
			own, others := column.without(b.topParity), b.topParity.without(column)
			if own.and(p.waiterThreats).any() && (try(own.or(others)) || try(own.or(others.without(oddColumns)))) {
				return true
			}
			if target <= 0 && column.and(oddColumns).any() && try(own) {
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

// preferences orders the cells of level, falling and rising lines. A high cell
// reserves few others, and a central one meets many level lines.
var preferences = [3][4]int{{2, 1, 3, 0}, {0, 1, 2, 3}, {3, 2, 1, 0}}

// cellInEachLine picks the mover's threats, and then a cell in each line across the
// board that the mover could still complete.
func (b *board) cellInEachLine(p *position) (upper cells, found bool) {
	inPlay := p.empty.and(b.upTo(p.moverThreats.and(p.waiterThreats)))
	upper = p.moverThreats.and(inPlay)
	overTwoDiscs := p.playable.up(2).and(p.mover.up(3)).and(p.mover.up(4))
	for direction, step := range b.across {
		allowed := inPlay.without(p.playable.or(overTwoDiscs).or(upper.up(1)).or(upper.down(1)))
		lines := p.mover.or(inPlay).without(upper).lines(step).without(p.covered(upper).lines(step))
		for _, place := range preferences[direction] {
			met := lines.and(allowed.down(place * step))
			upper, lines = upper.or(met.up(place*step)), lines.without(met)
		}
		if lines.any() {
			return upper, false
		}
	}
	return upper, true
}
