package main

import "fmt"

// A child gets one of the keys that frame.KeyKind lists. All but the plain ones leave
// out what can no longer matter, so that positions which differ only there share a key.

// liveParts is what can still matter in a position, beside the height of each column.
//
// A player who can win at once does so. From then on the game is decided by which
// cells play can reach, by each player's threats among them, and by the empty cells
// of each player's live lines: those that the player can still complete, and that
// hold none of that player's threats. Filling such a threat has already won.
type liveParts struct {
	mover, waiter livePlayer
}

type livePlayer struct {
	threats board // that play can reach
	usable  board // the empty cells that a live line may hold
	inLines board // the discs and empty cells of the live lines
}

func (r *rules) liveParts(n node) liveParts {
	// Whoever fills a shared threat wins, and so does the owner of two stacked threats, at
	// the upper one if not before. So nobody plays above either.
	stacked := func(threats board) board { return threats.and(threats.up(1)) }
	ends := n.moverThreats.and(n.waiterThreats).or(stacked(n.moverThreats)).or(stacked(n.waiterThreats))
	reachable := n.empty.and(r.upTo(ends))
	player := func(discs, threats board) livePlayer {
		usable := reachable.andNot(threats)
		return livePlayer{threats: threats.and(reachable), usable: usable, inLines: r.cellsInLines(discs.or(usable))}
	}
	return liveParts{mover: player(n.mover, n.moverThreats), waiter: player(n.waiter, n.waiterThreats)}
}

// cellsInLines returns the cells of every line of four that lies within b.
func (r *rules) cellsInLines(b board) board {
	return union(r.directions(), func(d direction) board { return d.cover(d.lines(b)) })
}

// distinctMoves returns a node's safe moves, with only one among the dead columns: those
// with no live empty cell. A move there only passes the turn, so all are worth the same.
func (r *rules) distinctMoves(n node, live liveParts) board {
	liveCells := live.mover.inLines.or(live.waiter.inLines).and(n.empty).or(live.mover.threats).or(live.waiter.threats)
	deadBottoms := r.toBottom(r.guards.andNot(r.guardsOver(liveCells)))
	passes := n.mover.or(n.waiter).add(deadBottoms).and(n.moves)
	return n.moves.andNot(passes.and(passes.sub(passes.number(1))))
}

// plainKey keys a child as it stands. It is also a live key that leaves nothing out.
func (r *rules) plainKey() (s step) {
	n := r.loadNode(children)
	s.storeBoard("Key", n.mover.or(n.markers))
	s.storeBoard("WaiterKey", n.waiter.or(n.markers))
	return s
}

// liveKey keys a child by its live parts, in a bitboard for each player. That holds the
// player's discs in live lines, the markers, and the player's threats. No threat of an
// open child's is playable, so a column's marker is the lowest bit that both have.
func (r *rules) liveKey() (s step) {
	n := r.loadNode(children)
	live := r.liveParts(n)
	s.storeBoard("Key", n.mover.and(live.mover.inLines).or(live.mover.threats).or(n.markers))
	s.storeBoard("WaiterKey", n.waiter.and(live.waiter.inLines).or(live.waiter.threats).or(n.markers))
	s.storeBoard("Moves", r.distinctMoves(n, live))
	return s
}

// foldedKey is half as long as a live key, because it is still a board: it gives the
// mover the discs whose colour changes none of the live parts. It merges fewer
// positions that way, but it merges mirror images too.
func (r *rules) foldedKey() (s step) {
	n := r.loadNode(children)
	live := r.liveParts(n)
	key := n.mover.or(n.markers).or(r.deadDiscs(n, live))
	mirrored := r.mirror(key)
	s.storeBoard("Key", mirrored.where(key.after(mirrored), key))
	s.storeBoard("Moves", r.distinctMoves(n, live))
	return s
}

// deadDiscs returns discs of the waiter's that can count as the mover's.
func (r *rules) deadDiscs(n node, live liveParts) board {
	makeThreats := r.cellsInLines(n.waiter.or(live.waiter.threats))
	dead := n.waiter.andNot(live.waiter.inLines.or(makeThreats))

	// A dead disc still matters if it blocks a line of the mover's. They must all
	// be recoloured for this test: two of them may block the same line.
	recoloured := n.mover.or(dead)
	blocking := union(r.directions(), func(d direction) board {
		return d.cover(d.lines(recoloured.or(live.mover.usable)).andNot(d.lines(recoloured)))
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
