package book

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// verifyLean is the rest of [Book.Verify] for a lean book whose full plies agree.
func (b *Book) verifyLean(ctx context.Context, s *solver.Solver, sample Sample, report func(Progress)) error {
	if err := b.lean.plan.checkMemory(s.Setup().TableBytes); err != nil {
		return err
	}
	decoded, err := b.decodeAll(ctx)
	if err != nil {
		return err
	}
	c := leanChecker{sheet: decoded, tally: newLeanTally(decoded.plan)}
	if err := c.checkAll(ctx, b.LeanPlies()); err != nil {
		return err
	}
	count, picks := sample.of(c.leaves + len(c.unproven))
	work := search{solver: s, solved: c.checkSolved, report: report, progress: Progress{Total: count}}
	if err := work.run(ctx, c.pickLeaves(func(int, node) bool { return picks() })); err != nil {
		return err
	}
	if picked := slices.DeleteFunc(c.unproven, func(node) bool { return !picks() }); len(picked) > 0 {
		return work.run(ctx, listed(picked))
	}
	return nil
}

// decodeAll returns a lean book as a sheet, whose scores past the full depth are clamped.
func (b *Book) decodeAll(ctx context.Context) (*sheet, error) {
	decoded := newSheet(b.lean.plan)
	for slot := range b.index.slots() {
		decoded.codes[slot] = b.code(slot)
	}
	for _, s := range b.lean.sections {
		for block := range s.blockCount() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			first, _ := s.slotsOf(block)
			s.decode(block, b.lean.blocks, decoded.codes[first:])
		}
	}
	return decoded, nil
}

// leanChecker checks a decoded lean book.
type leanChecker struct {
	*sheet
	tally           leanTally
	reached, leaves int // unfinished positions past the full depth, and the leaves among them
	// unproven is what only a search can check, beside the leaves: all that lies past
	// them, and each score before them that its next ply calls merely quick.
	unproven []node
}

// checkAll checks all that takes no search.
func (c *leanChecker) checkAll(ctx context.Context, recorded []LeanPly) error {
	err := c.walk(ctx, func(n node) error {
		ply := c.ply(n.Position)
		if ply > c.plan.fullDepth() {
			if err := c.count(n); err != nil {
				return err
			}
		}
		if ply < c.plan.fullDepth() || ply == c.leafPly || n.Finished() {
			return nil
		}
		if score, _ := c.score(n); c.bandOf(n).holds(score) && !c.plan.bandAt(n.Discs()+1).holds(score) {
			c.unproven = append(c.unproven, n)
		}
		return c.checkChildren(n)
	})
	if err != nil {
		return err
	}
	err = c.follow(ctx, func(parents, children []node) error {
		c.unproven = append(c.unproven, children...)
		return cmp.Or(visitEach(ctx, children, c.count), visitEach(ctx, parents, c.checkChildren))
	})
	if err != nil {
		return err
	}
	for i, counted := range c.tally.plies {
		if counted != recorded[i] {
			return &MismatchError{c.root, fmt.Sprintf("the book's counts for %d discs are not those of its scores", counted.Discs)}
		}
	}
	return c.checkFilled(c.start[c.plan.fullDepth()+1], c.code, c.reached)
}

func (c *leanChecker) count(n node) error {
	score, ok := c.score(n)
	if !ok {
		return &MismatchError{n.Position, "the book has no score"}
	}
	c.tally.add(n.Position, score)
	if !n.Finished() {
		c.reached++
	}
	if c.isLeaf(n.Position) {
		c.leaves++
	}
	return nil
}

// checkChildren compares a score with the next ply, as finely as that ply's band allows.
func (c *leanChecker) checkChildren(n node) error {
	return c.expect(n, c.plan.bandAt(n.Discs()+1), c.derive(n.Position, c.code), "its next ply gives")
}

func (c *leanChecker) checkSolved(n node, score position.Score) error {
	return c.expect(n, c.bandOf(n), score, "a search gives")
}

// bandOf returns the scores that the book holds in the ply of n.
func (c *leanChecker) bandOf(n node) band {
	if c.ply(n.Position) <= c.plan.fullDepth() {
		return band(c.scale.best)
	}
	return c.plan.bandAt(n.Discs())
}

func (c *leanChecker) expect(n node, b band, want position.Score, source string) error {
	if got, _ := c.score(n); b.clamp(got) != b.clamp(want) {
		return &MismatchError{n.Position, fmt.Sprintf("the book has %s, but %s %s", b.describe(got), source, b.describe(want))}
	}
	return nil
}

func (b band) describe(score position.Score) string {
	if b.holds(score) {
		return fmt.Sprintf("score %d", score)
	}
	return "a quick " + score.Outcome().String()
}
