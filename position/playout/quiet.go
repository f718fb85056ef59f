package playout

import (
	"math/rand/v2"

	"github.com/c4solve/c4solve/position"
)

// maxSteps is how many moves a game may try.
const maxSteps = 2000

// TryQuiet plays that many moves, and never lets a player have a win in one, so
// that even a nearly full board is still undecided. It backs out of dead ends,
// without which a large board would hardly ever fill. It returns the position and
// its moves, or false if that takes too long.
//
// Users rely on a seed to give the same positions in every version, so the way
// that it draws random numbers must never change.
func TryQuiet(rng *rand.Rand, size position.Size, discs int) (position.Position, []int, bool) {
	g := game{rng: rng, moves: make([]int, discs)}
	p, ok := g.playFrom(position.New(size))
	return p, g.moves, ok
}

// Quiet is [TryQuiet], tried until it succeeds.
func Quiet(rng *rand.Rand, size position.Size, discs int) (position.Position, []int) {
	for {
		if p, moves, ok := TryQuiet(rng, size, discs); ok {
			return p, moves
		}
	}
}

type game struct {
	rng   *rand.Rand
	moves []int // as many as are to be played
	steps int
}

func (g *game) playFrom(p position.Position) (position.Position, bool) {
	if p.Discs() == len(g.moves) {
		return p, true
	}
	for _, column := range g.rng.Perm(p.Size().Width()) {
		child, err := p.Play(column)
		if err != nil {
			continue
		}
		g.steps++
		if g.steps > maxSteps {
			break
		}
		if canWinAtOnce(child) {
			continue
		}
		g.moves[p.Discs()] = column
		if end, ok := g.playFrom(child); ok {
			return end, true
		}
	}
	return p, false
}

func canWinAtOnce(p position.Position) bool {
	for _, child := range p.Children {
		if child.Winner() != position.Nobody {
			return true
		}
	}
	return false
}
