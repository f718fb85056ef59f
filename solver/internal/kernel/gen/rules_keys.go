package main

import "fmt"

// plainKey keys a child as it stands.
func (r *rules) plainKey() (s step) {
	n := r.loadNode(children)
	s.storeBoard("Key", n.mover.or(n.markers))
	return s
}

// foldedKey gives one key to children that are mirror images, or that differ
// only in the colour of dead discs. That pays only where a hit saves much work.
func (r *rules) foldedKey() (s step) {
	n := r.loadNode(children)
	key := n.mover.or(n.markers).or(r.deadDiscs(n))
	mirrored := r.mirror(key)
	s.storeBoard("Key", mirrored.where(key.after(mirrored), key))
	return s
}

// deadDiscs returns discs of the waiter's that can count as the mover's without
// changing any line that either player could still complete.
func (r *rules) deadDiscs(n node) board {
	directions := append(r.across(), r.vertical())
	dead := n.waiter.andNot(union(directions, func(d direction) board {
		return d.cover(d.lines(n.waiter.or(n.empty)))
	}))

	// A dead disc still matters if it blocks a line of the mover's. They must all
	// be recoloured for this test: two of them may block the same line.
	recoloured := n.mover.or(dead)
	blocking := union(directions, func(d direction) board {
		return d.cover(d.lines(recoloured.or(n.empty)).andNot(d.lines(recoloured)))
	})
	return dead.andNot(blocking).and(r.board(geometry, "Mergeable"))
}

func (r *rules) mirror(b board) board {
	for i := range r.swaps {
		swap := fmt.Sprintf("Mirror.%d.", i)
		distance := r.word(geometry, swap+"Distance")
		hops := []*word{distance}
		if r.words == 2 { // where the distance may pass the 63 bits of one shift
			hops = []*word{distance.half(), distance.sub(distance.half())}
		}
		upper := b
		for _, hop := range hops {
			upper = upper.shr(hop)
		}
		changes := upper.xor(b).and(r.board(geometry, swap+"Mask"))
		b = b.xor(changes)
		for _, hop := range hops {
			changes = changes.shl(hop)
		}
		b = b.xor(changes)
	}
	return b
}
