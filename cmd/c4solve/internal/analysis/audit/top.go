// Package audit checks what a checkpoint says, and trusts none of it.
//
// [CheckTop] finds the bounds that follow from those of the next moves by the rules alone.
// The others are the leaves, which [Solve] or [AskPeer] then work out again.
package audit

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// Bound says that the player to move scores at least Target or, unless Reached, less.
type Bound struct {
	Position position.Position
	Target   position.Score
	Reached  bool
}

// String words the bound, as in "at least 1".
func (b Bound) String() string {
	if b.Reached {
		return fmt.Sprintf("at least %d", b.Target)
	}
	return fmt.Sprintf("at most %d", b.Target-1)
}

// FalseError reports a bound that is shown to be wrong.
type FalseError struct {
	Bound Bound
	// Truth is what shows it, as in "the peer gives 0".
	Truth string
}

func (e *FalseError) Error() string {
	return fmt.Sprintf("it says that the score is %v, but %s", e.Bound, e.Truth)
}

// Top is what the rules make of a checkpoint's bounds.
type Top struct {
	// Deduced counts the bounds that follow from others.
	Deduced int
	// Leaves are the rest, with neighbours together.
	Leaves []Leaf
}

// Leaf is a bound that only a search can check.
type Leaf struct {
	Bound
	// weight is the share of a result that rests on it, or 0. A bound that needs
	// several others divides its own share among them.
	weight float64
}

// CheckTop checks the results that a checkpoint shows, and then all its proofs.
// Its error is a [*FalseError] if the rules contradict one.
func CheckTop(summary checkpoint.Summary) (Top, error) {
	if len(summary.Contradicted) > 0 {
		wrong := summary.Contradicted[0]
		return Top{}, &FalseError{Bound{wrong.Position, wrong.Lower, true}, fmt.Sprintf("also that it is at most %d", wrong.Upper)}
	}
	proofs, err := summary.Proven()
	if err != nil {
		return Top{}, err
	}
	return checkBounds(summary.Asked, proofs)
}

func checkBounds(results, proofs []checkpoint.Bounds) (Top, error) {
	c := checker{proofs: map[position.Position]checkpoint.Bounds{}, seen: map[Bound]bool{}}
	for _, proof := range proofs {
		c.proofs[proof.Position] = proof
	}
	err := c.checkAll(results, 1)
	if err == nil {
		err = c.checkAll(proofs, 0)
	}
	return c.Top, err
}

type checker struct {
	Top
	proofs map[position.Position]checkpoint.Bounds
	seen   map[Bound]bool
}

func (c *checker) checkAll(list []checkpoint.Bounds, weight float64) error {
	for _, known := range list {
		for _, b := range []Bound{{known.Position, known.Lower, true}, {known.Position, known.Upper + 1, false}} {
			if err := c.check(b, weight); err != nil {
				return err
			}
		}
	}
	return nil
}

// check finds what a bound rests on, and checks that in turn.
func (c *checker) check(b Bound, weight float64) error {
	if c.seen[b] || c.seen[Bound{b.Position.Mirror(), b.Target, b.Reached}] {
		return nil
	}
	c.seen[b] = true
	switch rules := byRules(b.Position); {
	case implies(rules, b):
		return nil
	case implies(rules, b.opposite()):
		return &FalseError{b, fmt.Sprintf("by the rules it is %v", b.opposite())}
	case c.support(b.opposite()) != nil:
		return &FalseError{b, fmt.Sprintf("by what it says of the next moves it is %v", b.opposite())}
	}
	support := c.support(b)
	if support == nil {
		c.Leaves = append(c.Leaves, Leaf{b, weight})
		return nil
	}
	c.Deduced++
	for _, next := range support {
		if err := c.check(next, weight/float64(len(support))); err != nil {
			return err
		}
	}
	return nil
}

// support returns known bounds of the next positions from which a bound follows, or nil.
// A player reaches a target T if one move holds the other below 1-T, and fails if none does.
func (c *checker) support(b Bound) (support []Bound) {
	for _, child := range b.Position.Children {
		next := Bound{child, 1 - b.Target, !b.Reached}
		switch known := c.isKnown(next); {
		case known && b.Reached:
			return []Bound{next}
		case known:
			support = append(support, next)
		case !b.Reached:
			return nil
		}
	}
	return support
}

func (c *checker) isKnown(b Bound) bool {
	for _, p := range []position.Position{b.Position, b.Position.Mirror()} {
		if proof, found := c.proofs[p]; found && implies(proof, b) {
			return true
		}
	}
	return implies(byRules(b.Position), b)
}

// byRules returns the bounds that take no search.
func byRules(p position.Position) checkpoint.Bounds {
	if score, known := checkpoint.ScoreByRules(p); known {
		return checkpoint.Bounds{Position: p, Lower: score, Upper: score}
	}
	best := p.Size().WinScore(1)
	return checkpoint.Bounds{Position: p, Lower: -best, Upper: best}
}

func implies(known checkpoint.Bounds, b Bound) bool {
	if b.Reached {
		return known.Lower >= b.Target
	}
	return known.Upper < b.Target
}

func (b Bound) opposite() Bound { return Bound{b.Position, b.Target, !b.Reached} }

// Sample returns that many leaves, or all if there are no more, in their order. It takes
// those that results rest on first, each with a chance in step with its weight. So a false
// leaf near the root, which could turn a result on its own, is the likeliest to be taken.
func (t Top) Sample(count int, seed uint64) []Bound {
	// Each leaf draws a time at a rate of its weight, and the earliest are taken.
	const negligible = 1e-100
	random := rand.New(rand.NewPCG(seed, 0))
	times, indexes := make([]float64, len(t.Leaves)), make([]int, len(t.Leaves))
	for i, leaf := range t.Leaves {
		times[i], indexes[i] = random.ExpFloat64()/max(leaf.weight, negligible), i
	}
	slices.SortFunc(indexes, func(a, b int) int { return cmp.Compare(times[a], times[b]) })
	indexes = indexes[:min(count, len(indexes))]
	slices.Sort(indexes)
	sample := make([]Bound, len(indexes))
	for i, index := range indexes {
		sample[i] = t.Leaves[index].Bound
	}
	return sample
}

// Needed counts the leaves that results rest on.
func (t Top) Needed() (count int) {
	for _, leaf := range t.Leaves {
		if leaf.weight > 0 {
			count++
		}
	}
	return count
}
