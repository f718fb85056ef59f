package checker

// The two static rules. Each is argued in docs/formats/proof.md, under its name.

// countRule bounds the mover's score by the soonest that each player could win.
func countRule(p *position) (lower, upper int) {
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
// the upper cells with the one under it: never playing the lower cell, and taking the
// upper one as soon as the mover does. It is sound for any set of cells.
func (b *board) pairingRule(p *position, upper cells, target int) bool {
	// 1. The pairs are empty, and do not overlap.
	lower := upper.down(1)
	if upper.without(p.empty).or(upper.and(p.playable)).or(upper.and(lower)).any() {
		return false
	}

	// 2. The mover completes no line across the board, except on top of one of the waiter's.
	// Nobody plays above an upper cell that wins the game.
	inPlay := p.empty.and(b.upTo(upper.and(p.waiterThreats)))
	moverAtBest, waiterAtWorst := p.mover.or(inPlay.without(upper)), p.waiter.or(upper)
	for _, step := range b.across {
		if lines := moverAtBest.lines(step); lines.any() && lines.without(waiterAtWorst.lines(step).up(1)).any() {
			return false
		}
	}

	// 3. The mover completes no vertical line. The waiter answers on top, except on a lower cell.
	if p.mover.or(p.playable).or(p.playable.up(1).and(lower)).lines(1).any() {
		return false
	}

	// 4. That holds until the waiter has only lower cells to play.
	free := p.empty.and(b.upTo(lower)).without(lower)
	reserved := p.empty.without(free).count()
	switch {
	case free.count()%2 == 1:
		return -winScore(reserved-2) >= target
	case inPlay.without(upper.or(lower)) != free:
		return -winScore(reserved-5) >= target
	case b.hasFour(waiterAtWorst):
		return winScore(p.empty.without(inPlay).count()) >= target
	default:
		return target <= 0
	}
}
