// Package playout plays seeded random games, for samples and for tests.
package playout

import (
	"math/rand/v2"
	"slices"

	"github.com/c4solve/c4solve/position"
)

// Random plays uniformly random moves until the board holds that many discs or
// the game ends, and returns the position and its moves.
func Random(rng *rand.Rand, size position.Size, discs int) (position.Position, []int) {
	p, moves := position.New(size), make([]int, 0, discs)
	for p.Discs() < discs && !p.Finished() {
		columns := rng.Perm(size.Width())
		column := columns[slices.IndexFunc(columns, p.CanPlay)]
		p, _ = p.Play(column)
		moves = append(moves, column)
	}
	return p, moves
}
