// Package spec says which book is meant: its root, its depth, its shard and how lean it is.
package spec

import (
	"errors"
	"fmt"
	"math"

	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
)

// Plan says which book to build, or which part of one.
type Plan struct {
	// Root is the position at which the book starts. It gives the board size.
	Root position.Position
	// Depth is how many moves past the root the book reaches. A depth beyond the
	// full board means to the end of the game.
	Depth int
	// Shards, unless it is 0, splits the work into that many parts, to be merged.
	// Shard, counted from 0, is the one to build.
	Shard, Shards int
	// Lean, unless it is zero, makes a lean book.
	Lean Lean
}

// Check refuses a plan that no file can describe.
func (p Plan) Check() error {
	switch {
	case p.Root.Finished():
		return errors.New("the game has ended at the root, so there is nothing to put in a book")
	case p.Depth < 0 || p.Depth > p.MovesLeft():
		return fmt.Errorf("the depth is %d, and must be from 0 to %d", p.Depth, p.MovesLeft())
	case p.Shards < 0 || p.Shards > math.MaxInt32:
		return fmt.Errorf("a book splits into 1 to %d shards, not %d", math.MaxInt32, p.Shards)
	case p.Shard < 0 || p.Shard >= max(p.Shards, 1):
		return fmt.Errorf("there is no shard %d of %d: shards count from 0", p.Shard, p.Shards)
	case p.IsLean():
		return p.Lean.check(p.Depth)
	}
	return nil
}

// IsLean reports whether the plan is that of a lean book.
func (p Plan) IsLean() bool { return p.Lean != Lean{} }

// FullDepth returns how many moves past the root the book holds every score.
func (p Plan) FullDepth() int {
	if p.IsLean() {
		return p.Lean.FullDepth
	}
	return p.Depth
}

// Reach returns how many moves past the root the book holds any score.
func (p Plan) Reach() int {
	if p.Lean.Follow > 0 {
		return min(p.Depth+followMoves, p.MovesLeft())
	}
	return p.Depth
}

// Index returns the slots of all that the book may hold.
func (p Plan) Index() *slots.Index {
	x := slots.NewIndex(p.Root, p.Reach())
	x.LeafPly = p.Depth
	return x
}

// MovesLeft returns the empty cells of the root, which no depth can exceed.
func (p Plan) MovesLeft() int { return p.Root.Size().Cells() - p.Root.Discs() }

// String describes the plan in words.
func (p Plan) String() string {
	text := fmt.Sprintf("the %v book of depth %d", p.Root.Size(), p.Depth)
	if p.Root.Discs() > 0 {
		text += fmt.Sprintf(" below a root of %d discs", p.Root.Discs())
	}
	if p.IsLean() {
		text += fmt.Sprintf(" (lean: full depth %d, horizon %d, following %d%%)", p.Lean.FullDepth, p.Lean.Horizon, p.Lean.Follow)
	}
	if p.Shards > 0 {
		text = fmt.Sprintf("shard %d/%d of %s", p.Shard, p.Shards, text)
	}
	return text
}

// Unlike describes p to a reader who has just been told of another plan.
func (p Plan) Unlike(other Plan) string {
	if p.String() == other.String() {
		return "the same below another root"
	}
	return p.String()
}

// WholeBook returns the plan of the book that p is, or is a shard of.
func (p Plan) WholeBook() Plan { return Plan{Root: p.Root, Depth: p.Depth, Lean: p.Lean} }

// blocksPerShard trades balance for sharing. The work of a position varies with
// the opening, so a shard takes blocks from all over the game tree, but each
// block is a run of neighbours, whose searches overlap.
const blocksPerShard = 16

// Owns reports whether the plan solves the nth of that many leaves.
func (p Plan) Owns(n, leaves int) bool {
	if p.Shards == 0 {
		return true
	}
	blockLength := max(leaves/(p.Shards*blocksPerShard), 1)
	return n/blockLength%p.Shards == p.Shard
}

// CheckMemory refuses a plan whose working memory, with the bytes already spoken
// for, is more than the machine or container has.
func (p Plan) CheckMemory(taken int64) error {
	// A slot takes a byte for its code, a bit for the walk, and its share of the file.
	count, fileBytes := slots.Count(p.Root, p.Reach()), float64(slots.ScaleBelow(p.Root).Bits())/8
	if p.Shards > 0 {
		fileBytes += slots.EntryLength / float64(p.Shards)
	}
	need, limit := count*(1+1.0/8+fileBytes)+float64(taken), sysmem.Limit()
	if need <= float64(limit) && count <= slots.MaxCount {
		return nil
	}
	estimate, here := sysmem.Contrast(need, limit)
	return fmt.Errorf("%v needs about %s of memory, and only %s is here: choose a lower depth",
		p.WholeBook(), estimate, here)
}
