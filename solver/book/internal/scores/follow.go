package scores

import (
	"context"

	"github.com/c4solve/c4solve/solver/book/internal/lean"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
)

// closeScore bounds the scores that are followed: those of games that perfect
// play decides only in the last six moves, or not at all.
const closeScore = 3

// Follow goes past the leaves of a lean book, a ply at a time. It calls visit with
// the positions that it follows and with their unfinished children, whose scores
// decide the next ply. A position with no score, such as another shard's, is not followed.
func (t *Table) Follow(ctx context.Context, visit func(parents, children []slots.Node) error) error {
	if t.Depth == t.LeafPly {
		return nil
	}
	urgent := lean.NewUrgentBoards(t.Plan)
	candidates := t.PickLeaves(func(int, slots.Node) bool { return true })
	for range t.Depth - t.LeafPly {
		var parents []slots.Node
		err := candidates(ctx, func(n slots.Node) error {
			if t.isClose(n) && urgent.Has(n.Slot) {
				parents = append(parents, n)
			}
			return nil
		})
		if err != nil {
			return err
		}
		children := t.ChildrenOf(parents)
		if err := visit(parents, children); err != nil {
			return err
		}
		candidates = slots.Listed(children)
	}
	return nil
}

// isClose reports whether n has a score that the book holds, and that is worth following.
func (t *Table) isClose(n slots.Node) bool {
	score, ok := t.Score(n)
	return ok && max(score, -score) <= closeScore && t.Plan.BandAt(n.Discs()).Holds(score)
}
