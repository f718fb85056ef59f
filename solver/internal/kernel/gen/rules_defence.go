package main

import "slices"

// Both bounds here prove that the waiter holds off a win, and both rest on
// undercutting. A waiter who always plays directly above the mover's last disc owns
// the cell under every disc that the mover adds, except in the cells that are playable
// now. A line of the mover's that lies wholly on such cells lies on a line of the
// waiter's, which is complete first. That needs no parity.

// overWaiter returns the cells that the mover can hold only on top of a disc of the
// waiter's, if the waiter always answers in the same column.
func overWaiter(n node) board { return n.waiter.or(n.empty).up(1) }

// notUndercut returns the first cells of the lines within moverAtBest that do not lie wholly in overWaiter.
func (d direction) notUndercut(moverAtBest, overWaiter board) board {
	return d.lines(moverAtBest).andNot(d.lines(overWaiter))
}

// mayBeHeldOff is a quick test that most nodes fail which neither bound would settle. Both
// serve only a mover who needs a win, and neither can block a line that lacks only playable cells.
func (r *rules) mayBeHeldOff(n node) proof {
	return proof{n.target.isPositive(), r.level().notUndercut(n.mover.or(n.playable), overWaiter(n)).none()}
}

// failsByUndercut proves that the mover never wins, if the waiter answers every move
// in the same column. The mover then never adds two discs to a vertical line.
//
// When the mover fills a column, the waiter has to move elsewhere, and that swaps who
// gets which rows there. Some columns can always be spared, and in those the waiter is
// sure of every second cell. With an even number of empty cells they are all columns
// that have an even number, since an odd one is left whenever the waiter is to move.
// With an odd number it is any one odd column, since that is never all that is left.
func (r *rules) failsByUndercut(n node) proof {
	topParity, even := r.topParity(), n.empties.isEven()
	odd := n.playable.and(topParity)
	central := odd.and(r.board(geometry, "FromCentre"))
	oneOdd := central.where(central.any(), odd).first()
	oddColumns := r.columnsOf(odd.where(even, oneOdd))
	secured := n.empty.and(topParity.andNot(oddColumns).where(even, oddColumns.andNot(topParity)))

	moverAtBest := n.mover.or(r.belowWaiterWin(n, n.moverThreats.or(secured)).andNot(secured))
	moverLines := func(d direction) board { return d.notUndercut(moverAtBest, overWaiter(n)) }
	return append(proof{n.target.isPositive()}, r.noneIn(moverLines(r.level()), moverLines(r.falling()), moverLines(r.rising()))...)
}

// belowWaiterWin returns the empty cells that the mover can fill. None is above the
// lower of two stacked threats of the waiter's, or above one that lies in decisive:
// cells that the waiter is sure to get, or that end the game whoever gets them.
func (r *rules) belowWaiterWin(n node, decisive board) board {
	return n.empty.and(r.upTo(n.waiterThreats.and(decisive.or(n.waiterThreats.below()))))
}

// failsByClaims proves that the waiter can hold off a win until it comes too late
// for the target.
//
// The waiter claims a cell by never playing under it, and by taking it when the
// mover does. Otherwise the waiter answers in the same column, where there is room. If
// every line that the mover could still complete holds a claimed cell or is undercut,
// the mover cannot win before the waiter runs out of moves: that is, before only the
// reserved cells, from under each claim upwards, are empty. Vertical lines need
// no claim, since answering in the same column blocks them.
func (r *rules) failsByClaims(n node) proof {
	// Two of the mover's discs under a playable cell can force a block two cells
	// higher, so the cell above that block cannot be claimed.
	exposed := n.playable.up(2).and(n.mover.up(3)).and(n.mover.up(4))
	open := r.belowWaiterWin(n, n.moverThreats)
	c := claims{
		moverAtBest: n.mover.or(open),
		claimable:   open.andNot(n.playable.or(exposed)),
		overWaiter:  overWaiter(n),
	}
	c.add(n.moverThreats.and(open))

	// A high claim reserves few cells, and a central one meets many level lines.
	unmetLevel := c.meetLines(r.level(), [4]int{2, 1, 3, 0})
	unmetFalling := c.meetLines(r.falling(), [4]int{0, 1, 2, 3})
	unmetRising := c.meetLines(r.rising(), [4]int{3, 2, 1, 0})

	// A later claim may have spoilt the undercutting of a line that was passed over.
	spoilt := union(r.across(), func(d direction) board { return d.notUndercut(c.moverAtBest, c.overWaiter) })
	return slices.Concat(
		proof{n.target.isPositive()},
		r.noneIn(unmetLevel, unmetFalling, unmetRising),
		proof{r.outlastsTarget(n, c.cells.below())},
		r.noneIn(c.cells.and(c.cells.below().or(exposed)).or(spoilt)),
	)
}

// outlastsTarget returns whether a waiter who keeps out of the cells under the claims
// has other moves until the mover's target is out of reach.
func (r *rules) outlastsTarget(n node, underClaims board) *word {
	// Playing under a claim costs nothing where that wins the game.
	forbidden := underClaims.andNot(n.waiterThreats)
	free := n.empty.and(r.upTo(forbidden)).andNot(forbidden).count()
	// With an even number of free cells it is the mover who runs out, and must
	// first change the parity by opening up at least three reserved cells.
	reserved := n.empties.sub(free)
	reserved = free.isEven().choose(reserved.plus(-3), reserved)
	// That is impossible if every column reserves an even number, whatever is opened up.
	forever := n.empties.isEven().and(forbidden.misses(r.topParity()))
	return n.target.twice().greater(reserved).or(forever)
}

// claims is the cells that the waiter has claimed so far, and what follows from them.
type claims struct {
	cells, claimable board
	// moverAtBest is the cells that the mover has or may get, and overWaiter those
	// that the mover can hold only on top of a disc of the waiter's.
	moverAtBest, overWaiter board
}

func (c *claims) add(cells board) {
	c.cells, c.moverAtBest = c.cells.or(cells), c.moverAtBest.andNot(cells)
	// A claim cannot be the cell under another.
	c.claimable = c.claimable.andNot(cells.up(1).or(cells.below()))
	// The waiter cannot answer under a claim, so the mover may get there on top of their own disc.
	c.overWaiter = c.overWaiter.andNot(cells.below())
}

// meetLines claims a cell in each line of one direction that needs it, trying a line's
// cells in that order. It returns the first cells of the lines where it found none.
func (c *claims) meetLines(d direction, preference [4]int) (unmet board) {
	unmet = d.notUndercut(c.moverAtBest, c.overWaiter)
	var chosen board
	for _, i := range preference {
		available := d.toFirst(c.claimable, i)
		chosen = chosen.or(d.fromFirst(unmet.and(available), i))
		unmet = unmet.andNot(available)
	}
	c.add(chosen)
	return unmet
}
