package book

import (
	"context"

	"github.com/c4solve/c4solve/position"
)

// Ply counts the positions of a book that have one number of discs. Mirror images
// count separately.
type Ply struct {
	Discs int
	// Won, Drawn and Lost are for the first player, and include finished games.
	Won, Drawn, Lost int
}

// add counts a position and its mirror image, and returns how many positions that is.
func (ply *Ply) add(p position.Position, score position.Score) (images int) {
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

// Plies counts the book's positions by outcome, from its root to its [Book.Depth].
func (b *Book) Plies(ctx context.Context) ([]Ply, error) {
	plies := make([]Ply, b.Depth()+1)
	for i := range plies {
		plies[i].Discs = b.Root().Discs() + i
	}
	err := b.index.walk(ctx, func(n node) error {
		if score, ok := b.Score(n.Position); ok {
			plies[b.index.ply(n.Position)].add(n.Position, score)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return plies, nil
}

// LeanPly counts the positions of a lean book at a number of discs past its
// [Book.Depth]: all that play reaches, or beyond the depth of its plan all that
// the build solved.
type LeanPly struct {
	Ply
	// Scored is how many of them have their score in the book.
	Scored int
}

// LeanPlies returns the counts that the build of a lean book recorded, and that
// [Book.Verify] makes again. It returns nil for any other book.
func (b *Book) LeanPlies() (plies []LeanPly) {
	if b.lean != nil {
		for _, s := range b.lean.sections {
			plies = append(plies, s.readCounts())
		}
	}
	return plies
}

// leanTally counts the positions of each lean ply.
type leanTally struct {
	plan  Plan
	plies []LeanPly
}

func newLeanTally(plan Plan) leanTally {
	plies := make([]LeanPly, plan.reach()-plan.fullDepth())
	for i := range plies {
		plies[i].Discs = plan.Root.Discs() + plan.fullDepth() + 1 + i
	}
	return leanTally{plan, plies}
}

func (t leanTally) add(p position.Position, score position.Score) {
	ply := &t.plies[p.Discs()-t.plies[0].Discs]
	if images := ply.add(p, score); !p.Finished() && t.plan.bandAt(p.Discs()).holds(score) {
		ply.Scored += images
	}
}
