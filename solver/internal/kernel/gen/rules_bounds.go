package main

import "slices"

// proof is conditions that together prove a fact about a node. Portable code
// tests them in order and stops at the first that fails.
type proof []*word

func (p proof) holds() *word {
	all := p[0]
	for _, condition := range p[1:] {
		all = all.and(condition)
	}
	return all
}

// noneIn returns a proof that all the boards are empty. Portable code should be given
// the likeliest to fail first, since it computes no more than it needs.
func (r *rules) noneIn(boards ...board) (p proof) {
	var all board
	for _, b := range boards {
		all, p = all.or(b), append(p, b.none())
	}
	if r.vector {
		return proof{all.none()}
	}
	return p
}

// judge settles what it can of a child without searching it. Its results are
// whether judgeDefence might settle it yet, whether it is open, and whether it
// wins the parent its target. The portable kernel decides the same with branches.
func (r *rules) judge() step {
	n := r.loadNode(children)
	reaches := r.reachesByCount(n).holds()
	// The pairing rules need a mover with a choice, as all have that the count leaves open.
	fails := r.failsByCount(n).holds().or(r.failsByFollowUp(n).holds()).andNot(reaches)

	inUse, sameMover := r.laneMove().any(), r.sameMover(n)
	wins, open := reaches.and(sameMover).or(fails.andNot(sameMover)), inUse.andNot(reaches.or(fails))
	return step{results: []*word{open.and(r.mayBeHeldOff(n).holds()), open, inUse.and(wins)}}
}

// judgeDefence applies the bounds that concern only a mover who needs a win. Its results
// are whether an open child fails by them, and whether the child's mover is the parent's.
func (r *rules) judgeDefence() step {
	n := r.loadNode(children)
	fails := r.failsByUndercut(n).holds().or(r.failsByClaims(n).holds())
	return step{results: []*word{fails, r.sameMover(n)}}
}

func (r *rules) sameMover(child node) *word { return child.target.equal(r.word(parent, "Target")) }

// A win that leaves e cells empty scores e/2 + 1, so a target is a deadline.
// No bound is asked about a mover who wins at once, or whose move is forced.

// reachesByCount proves that the waiter cannot win soon enough to hold the mover
// below the target: on the next move if the mover has no safe one, else two later.
func (r *rules) reachesByCount(n node) proof {
	worstLoss := n.moves.none().choose(n.empties, n.empties.plus(-2)).half()
	return proof{r.constant(1).greater(n.target.add(worstLoss))}
}

// failsByCount proves that the mover, who cannot win at once, is too late or is
// out of safe moves.
func (r *rules) failsByCount(n node) proof {
	best := n.moves.none().choose(r.constant(0).sub(n.empties.half()), n.empties.plus(-1).half())
	return proof{n.target.greater(best)}
}

// failsByFollowUp proves that the waiter holds the mover below the target by
// answering every move in the same column.
//
// With an even number of empty cells, that secures the waiter every empty cell
// of the top row's parity that is not playable now. The playable ones come in
// pairs, where the waiter takes one when the mover takes the other.
//
// With an odd number it takes an odd threat: one on the other parity. The mover
// cannot play under it, so its column ends there, pairs up on the other parity,
// and leaves an even number again.
func (r *rules) failsByFollowUp(n node) proof {
	topParity := r.topParity()
	even := n.empties.isEven()
	oddThreats := n.waiterThreats.andNot(topParity)
	oddColumn := r.columnsOf(oddThreats.first())
	secured := n.empty.andNot(n.playable).and(topParity.where(even, topParity.xor(oddColumn)))

	// The waiter wins on reaching a secured threat, so nobody plays above one.
	inPlay := r.upTo(n.waiterThreats.and(secured))
	moverAtBest := n.mover.or(n.empty.andNot(secured).and(inPlay))
	waiterAtWorst := n.waiter.or(secured)

	// A line of the mover's directly above one of the waiter's is completed too late.
	moverLines := func(d direction) board { return d.lines(moverAtBest).andNot(d.lines(waiterAtWorst).up(1)) }
	waiterLines := union(r.across(), func(d direction) board { return d.lines(waiterAtWorst) })

	// The mover does not win. If the waiter does, it is with the cells out of play still empty.
	inTime := n.empty.andNot(inPlay).count().add(n.target.twice()).greater(r.constant(-1))
	return slices.Concat(
		proof{even.or(oddThreats.any()), n.target.isPositive().or(inTime)},
		r.noneIn(moverLines(r.level()), moverLines(r.falling()), moverLines(r.rising()), r.vertical().lines(moverAtBest)),
		proof{n.target.isPositive().or(waiterLines.any())},
	)
}

// columnsOf returns the bits below the guard in each column that has one of the cells.
func (r *rules) columnsOf(cells board) board {
	guards := r.guardsOver(cells)
	return guards.sub(r.toBottom(guards))
}
