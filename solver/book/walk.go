package book

import (
	"context"

	"github.com/c4solve/c4solve/position"
)

// node is a position that legal play reaches from the root, and its slot.
type node struct {
	position.Position
	slot int
}

// isLeaf reports whether p takes a search: the game goes on, but the book does not.
func (x *index) isLeaf(p position.Position) bool { return x.ply(p) == x.depth && !p.Finished() }

// walk visits every position of the book, one of each mirror pair, depth first
// and after all its children. It stops at the first error, or when ctx ends.
func (x *index) walk(ctx context.Context, visit func(node) error) error {
	seen := make([]uint64, (x.slots()+63)/64)
	var descend func(position.Position) error
	descend = func(p position.Position) error {
		slot, _ := x.slot(p) // whatever follows the root has one
		if seen[slot/64]>>(slot%64)&1 != 0 {
			return nil
		}
		seen[slot/64] |= 1 << (slot % 64)
		if x.ply(p) < x.depth {
			for _, child := range p.Children {
				if err := descend(child); err != nil {
					return err
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return visit(node{p, slot})
	}
	return descend(x.root)
}

// walkLeaves visits the leaves alone, and numbers them from 0.
func (x *index) walkLeaves(ctx context.Context, visit func(number int, leaf node) error) (leaves int, err error) {
	err = x.walk(ctx, func(n node) error {
		if !x.isLeaf(n.Position) {
			return nil
		}
		leaves++
		return visit(leaves-1, n)
	})
	return leaves, err
}

func (x *index) countLeaves(ctx context.Context) (int, error) {
	return x.walkLeaves(ctx, func(int, node) error { return nil })
}

// derive returns the score of a position that is no leaf, from the rules or from
// the codes of its children. It returns false if one of those has no score.
func (x *index) derive(p position.Position, codeAt func(slot int) code) (position.Score, bool) {
	if score, finished := p.FinalScore(); finished {
		return score, true
	}
	best := -x.scale.best
	for _, child := range p.Children {
		slot, _ := x.slot(child)
		score, ok := x.scale.score(codeAt(slot))
		if !ok {
			return 0, false
		}
		best = max(best, -score)
	}
	return best, true
}
