// Package minimax is the independent truth that tests hold the solver to: it
// tries every move, prunes nothing and shares no code with the search.
package minimax

import "github.com/c4solve/c4solve/position"

// Oracle scores positions and remembers every one that it has met.
type Oracle map[position.Position]position.Score

// Score returns the strong score of p. It is practical on 4x4 and 5x4, and
// elsewhere with up to about 14 empty cells.
func (o Oracle) Score(p position.Position) position.Score {
	if score, finished := p.FinalScore(); finished {
		return score
	}
	best, known := o[p]
	if known {
		return best
	}
	best = -position.Score(p.Size().Cells())
	for _, child := range p.Children {
		best = max(best, -o.Score(child))
	}
	o[p] = best
	return best
}
