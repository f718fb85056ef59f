package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book/internal/counts"
	"github.com/c4solve/c4solve/solver/book/internal/scores"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/solving"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// verifyLean is the rest of [Book.Verify] for a lean book whose full plies agree.
func (b Book) verifyLean(ctx context.Context, s *solver.Solver, sample Sample, report func(solving.Progress)) error {
	if err := b.Lean.Plan.CheckMemory(s.Setup().TableBytes); err != nil {
		return err
	}
	decoded, err := b.decodeAll(ctx)
	if err != nil {
		return err
	}
	c := leanChecker{Table: decoded, tally: counts.NewLeanTally(decoded.Plan)}
	if err := c.checkAll(ctx, b.Lean.Plies()); err != nil {
		return err
	}
	count, picks := sample.of(c.leaves + len(c.unproven))
	work := solving.Batch{Solver: s, Solved: c.checkSolved, Report: report, Progress: solving.Progress{Total: count}}
	if err := work.Run(ctx, c.PickLeaves(func(int, slots.Node) bool { return picks() })); err != nil {
		return err
	}
	if picked := slices.DeleteFunc(c.unproven, func(slots.Node) bool { return !picks() }); len(picked) > 0 {
		return work.Run(ctx, slots.Listed(picked))
	}
	return nil
}

// decodeAll returns a lean book as a table, whose scores past the full depth are clamped.
func (b Book) decodeAll(ctx context.Context) (*scores.Table, error) {
	decoded := scores.NewTable(b.Lean.Plan)
	for slot := range b.Full.Slots() {
		decoded.Codes[slot] = b.Full.Code(slot)
	}
	return decoded, b.Lean.DecodeInto(ctx, decoded.Codes)
}

// leanChecker checks a decoded lean book.
type leanChecker struct {
	*scores.Table
	tally           counts.LeanTally
	reached, leaves int // unfinished positions past the full depth, and the leaves among them
	// unproven is what only a search can check, beside the leaves: all that lies past
	// them, and each score before them that its next ply calls merely quick.
	unproven []slots.Node
}

// checkAll checks all that takes no search.
func (c *leanChecker) checkAll(ctx context.Context, recorded []counts.LeanPly) error {
	err := c.Walk(ctx, func(n slots.Node) error {
		ply := c.Ply(n.Position)
		if ply > c.Plan.FullDepth() {
			if err := c.count(n); err != nil {
				return err
			}
		}
		if ply < c.Plan.FullDepth() || ply == c.LeafPly || n.Finished() {
			return nil
		}
		if score, _ := c.Score(n); c.bandOf(n).Holds(score) && !c.Plan.BandAt(n.Discs()+1).Holds(score) {
			c.unproven = append(c.unproven, n)
		}
		return c.checkChildren(n)
	})
	if err != nil {
		return err
	}
	err = c.Follow(ctx, func(parents, children []slots.Node) error {
		c.unproven = append(c.unproven, children...)
		return cmp.Or(slots.VisitEach(ctx, children, c.count), slots.VisitEach(ctx, parents, c.checkChildren))
	})
	if err != nil {
		return err
	}
	for i, counted := range c.tally.Plies {
		if counted != recorded[i] {
			return &MismatchError{c.Root, fmt.Sprintf("the book's counts for %d discs are not those of its scores", counted.Discs)}
		}
	}
	return checkFilled(c.Index, c.Start[c.Plan.FullDepth()+1], c.Code, c.reached)
}

func (c *leanChecker) count(n slots.Node) error {
	score, ok := c.Score(n)
	if !ok {
		return &MismatchError{n.Position, "the book has no score"}
	}
	c.tally.Add(n.Position, score)
	if !n.Finished() {
		c.reached++
	}
	if c.IsLeaf(n.Position) {
		c.leaves++
	}
	return nil
}

// checkChildren compares a score with the next ply, as finely as that ply's band allows.
func (c *leanChecker) checkChildren(n slots.Node) error {
	return c.expect(n, c.Plan.BandAt(n.Discs()+1), c.Derive(n.Position, c.Code), "its next ply gives")
}

func (c *leanChecker) checkSolved(n slots.Node, score position.Score) error {
	return c.expect(n, c.bandOf(n), score, "a search gives")
}

// bandOf returns the scores that the book holds in the ply of n.
func (c *leanChecker) bandOf(n slots.Node) spec.Band {
	if c.Ply(n.Position) <= c.Plan.FullDepth() {
		return spec.Band(c.Scale.Best)
	}
	return c.Plan.BandAt(n.Discs())
}

func (c *leanChecker) expect(n slots.Node, b spec.Band, want position.Score, source string) error {
	if got, _ := c.Score(n); b.Clamp(got) != b.Clamp(want) {
		return &MismatchError{n.Position, fmt.Sprintf("the book has %s, but %s %s", describe(b, got), source, describe(b, want))}
	}
	return nil
}

func describe(b spec.Band, score position.Score) string {
	if b.Holds(score) {
		return fmt.Sprintf("score %d", score)
	}
	return "a quick " + score.Outcome().String()
}
