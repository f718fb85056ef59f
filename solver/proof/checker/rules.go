package checker

// The two static rules. Each is argued in docs/formats/proof.md, under its name.

// countRule bounds the mover's score by the soonest that each player could win.
func countRule(p *position) (least, most int) {
	empties := p.empty.count()
	switch {
	case p.playable.and(p.moverThreats).any():
		return winScore(empties - 1), winScore(empties - 1)
	case !p.safeMoves().any():
		return -winScore(empties - 2), -winScore(empties - 2)
	default:
		return -winScore(empties - 4), winScore(empties - 3)
	}
}

// pairingRule reports whether the waiter scores at least the target by pairing each of
// the upper cells with the lower one under it. The waiter never plays a lower cell, and
// otherwise answers each move directly on top of it. The rule is sound for any set of cells.
func (b *board) pairingRule(p *position, upper cells, target int) bool {
	// 1. The pairs are empty, and do not overlap.
	lower := upper.down(1)
	if upper.without(p.empty).or(upper.and(p.playable)).or(upper.and(lower)).any() {
		return false
	}

	// 2. The mover completes no line across the board, except on top of one of the waiter's.
	// Nobody plays above an upper cell that wins the game.
	inPlay := p.empty.and(b.upTo(upper.and(p.waiterThreats)))
	moverAtBest, covered := p.mover.or(inPlay.without(upper)), p.covered(upper)
	for _, step := range b.across {
		if moverAtBest.lines(step).without(covered.lines(step)).any() {
			return false
		}
	}

	// 3. The mover completes no vertical line.
	if p.mover.or(p.playable).or(p.playable.up(1).and(lower)).lines(1).any() {
		return false
	}

	// 4. That holds until the waiter is stuck, with only lower cells to play.
	if !b.neverStuck(p, upper) {
		free := p.empty.and(b.upTo(lower)).without(lower).count()
		stuckWith := p.empty.count() - free
		if free%2 == 0 {
			stuckWith -= 3
		}
		return -winScore(stuckWith-2) >= target
	}
	return target <= 0 || b.hasFour(p.waiter.or(upper)) && winScore(p.empty.without(inPlay).count()) >= target
}

// covered returns the cells that the mover can hold only on top of a disc of the waiter's.
func (p *position) covered(upper cells) cells {
	return p.waiter.or(upper).up(1).or(p.empty.up(1).without(upper.down(1)))
}

// neverStuck reports whether parity always leaves the waiter a move that is no lower cell.
func (b *board) neverStuck(p *position, upper cells) bool {
	oddUpper := upper.without(b.topParity)
	if p.empty.count()%2 == 0 {
		return !oddUpper.any()
	}
	for _, column := range b.columns {
		if upper.and(column) == oddUpper && (oddUpper == upper || oddUpper.and(p.waiterThreats).any()) {
			return true
		}
	}
	return false
}
