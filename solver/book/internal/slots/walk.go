package slots

import (
	"context"

	"github.com/c4solve/c4solve/position"
)

// Node is a position that legal play reaches from the root, and its slot.
type Node struct {
	position.Position
	Slot int
}

// IsLeaf reports whether p takes a search: the game goes on, but the book does not.
func (x *Index) IsLeaf(p position.Position) bool { return x.Ply(p) == x.LeafPly && !p.Finished() }

// Walk visits every position up to the leaves, one of each mirror pair, depth first
// and after all its children. It stops at the first error, or when ctx ends.
func (x *Index) Walk(ctx context.Context, visit func(Node) error) error {
	seen := make([]uint64, (x.Start[x.LeafPly+1]+63)/64)
	var descend func(position.Position) error
	descend = func(p position.Position) error {
		slot, _ := x.Slot(p) // whatever follows the root has one
		if seen[slot/64]>>(slot%64)&1 != 0 {
			return nil
		}
		seen[slot/64] |= 1 << (slot % 64)
		if x.Ply(p) < x.LeafPly {
			for _, child := range p.Children {
				if err := descend(child); err != nil {
					return err
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return visit(Node{p, slot})
	}
	return descend(x.Root)
}

// WalkLeaves visits the leaves alone, and numbers them from 0.
func (x *Index) WalkLeaves(ctx context.Context, visit func(number int, leaf Node) error) (leaves int, err error) {
	err = x.Walk(ctx, func(n Node) error {
		if !x.IsLeaf(n.Position) {
			return nil
		}
		leaves++
		return visit(leaves-1, n)
	})
	return leaves, err
}

// CountLeaves returns how many positions take a search.
func (x *Index) CountLeaves(ctx context.Context) (int, error) {
	return x.WalkLeaves(ctx, func(int, Node) error { return nil })
}

// Derive returns the score of a position from the rules, or else from the codes of
// its children. It means nothing if one of those has no score.
func (x *Index) Derive(p position.Position, codeAt func(slot int) Code) position.Score {
	if score, finished := p.FinalScore(); finished {
		return score
	}
	best := -x.Scale.Best
	for _, child := range p.Children {
		score, finished := child.FinalScore()
		if !finished {
			slot, _ := x.Slot(child)
			score, _ = x.Scale.Score(codeAt(slot))
		}
		best = max(best, -score)
	}
	return best
}

// VisitEach stops at the first error, or when ctx ends.
func VisitEach(ctx context.Context, nodes []Node, visit func(Node) error) error {
	for _, n := range nodes {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := visit(n); err != nil {
			return err
		}
	}
	return nil
}

// Source visits positions in turn, until a visit fails or ctx ends.
type Source func(ctx context.Context, visit func(Node) error) error

// PickLeaves is the source of some of the leaves. wanted is called once for each, in order.
func (x *Index) PickLeaves(wanted func(number int, leaf Node) bool) Source {
	return func(ctx context.Context, visit func(Node) error) error {
		_, err := x.WalkLeaves(ctx, func(number int, leaf Node) error {
			if !wanted(number, leaf) {
				return nil
			}
			return visit(leaf)
		})
		return err
	}
}

// Listed is the source of the positions in a list.
func Listed(nodes []Node) Source {
	return func(ctx context.Context, visit func(Node) error) error { return VisitEach(ctx, nodes, visit) }
}

// ChildrenOf lists each unfinished child once.
func (x *Index) ChildrenOf(parents []Node) (children []Node) {
	seen := map[int]bool{}
	for _, parent := range parents {
		for _, child := range parent.Children {
			if slot, _ := x.Slot(child); !seen[slot] && !child.Finished() {
				seen[slot] = true
				children = append(children, Node{child, slot})
			}
		}
	}
	return children
}
