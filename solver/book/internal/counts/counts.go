// Package counts adds up the positions of a book by ply and outcome.
package counts

import (
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// Ply counts the positions of a book that have one number of discs. Mirror images
// count separately.
type Ply struct {
	Discs int
	// Won, Drawn and Lost are for the first player, and include finished games.
	Won, Drawn, Lost int
}

// Add counts a position and its mirror image, and returns how many positions that is.
func (ply *Ply) Add(p position.Position, score position.Score) (images int) {
	images = 2
	if p == p.Mirror() {
		images = 1
	}
	switch {
	case score == 0:
		ply.Drawn += images
	case score > 0 == (p.ToMove() == position.Yellow):
		ply.Won += images
	default:
		ply.Lost += images
	}
	return images
}

// LeanPly counts the positions of a lean book at a number of discs past its
// full depth: all that play reaches, or beyond the depth of its plan all that
// the build solved.
type LeanPly struct {
	Ply
	// Scored is how many of them have their score in the book.
	Scored int
}

// LeanTally counts the positions of each lean ply.
type LeanTally struct {
	plan  spec.Plan
	Plies []LeanPly
}

// NewLeanTally returns counts of zero for the lean plies of a plan.
func NewLeanTally(plan spec.Plan) LeanTally {
	plies := make([]LeanPly, plan.Reach()-plan.FullDepth())
	for i := range plies {
		plies[i].Discs = plan.Root.Discs() + plan.FullDepth() + 1 + i
	}
	return LeanTally{plan, plies}
}

// Add counts a position of a lean ply, and its mirror image.
func (t LeanTally) Add(p position.Position, score position.Score) {
	ply := &t.Plies[p.Discs()-t.Plies[0].Discs]
	if images := ply.Add(p, score); !p.Finished() && t.plan.BandAt(p.Discs()).Holds(score) {
		ply.Scored += images
	}
}
