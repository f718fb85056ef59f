// Package playout plays seeded random games, for samples and for tests.
package playout

import (
	"math/rand/v2"

	"github.com/c4solve/c4solve/position"
)

// Random plays uniformly random moves until the board holds that many discs or
// the game ends, and returns the position and its moves.
func Random(rng *rand.Rand, size position.Size, discs int) (position.Position, []int) {
	p, moves, _ := play(rng, size, discs, func(position.Position) bool { return true })
	return p, moves
}

// Quiet returns a position with exactly that many discs, which must be fewer
// than the cells, and its moves. In no position on the way can the player to
// move win at once, so even a nearly full board is still undecided.
func Quiet(rng *rand.Rand, size position.Size, discs int) (position.Position, []int) {
	for {
		if p, moves, ok := play(rng, size, discs, isQuiet); ok {
			return p, moves
		}
	}
}

func isQuiet(p position.Position) bool {
	for _, child := range p.Children {
		if child.Winner() != position.Nobody {
			return false
		}
	}
	return true
}

// play makes random moves to accepted positions, and reports whether it got as
// far as that many discs.
func play(rng *rand.Rand, size position.Size, discs int, accept func(position.Position) bool) (position.Position, []int, bool) {
	p, moves := position.New(size), make([]int, 0, discs)
nextMove:
	for p.Discs() < discs {
		for _, column := range rng.Perm(size.Width()) {
			if child, err := p.Play(column); err == nil && accept(child) {
				p, moves = child, append(moves, column)
				continue nextMove
			}
		}
		return p, moves, false
	}
	return p, moves, true
}
