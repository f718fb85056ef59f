// Package dataset makes training data. It takes positions from seeded games or from the
// user, labels them with exact scores, and splits them into a training and a test set.
package dataset

import (
	"context"
	"slices"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/internal/ordered"
)

// Writer takes the rows of one set.
type Writer interface {
	Write(Example) error
	// HoldsRows reports whether the rows stay in memory until the last has come.
	HoldsRows() bool
}

// Options say how to label positions, and where the examples go.
type Options struct {
	// ZeroBased and Weak are as in [analysis.Subject].
	ZeroBased, Weak bool
	// Timeout, unless 0, limits the search of each position. Running out of time is
	// an [ErrTimeLimit], since every label is exact.
	Timeout time.Duration
	// Mirror follows each example with its mirror image, unless that is the same.
	Mirror bool
	// Test, if not nil, gets about TestShare of the examples, and Train the others.
	Train, Test Writer
	TestShare   float64
	// Progress, if not nil, is told how many more positions have been labelled.
	Progress func(labelled int)
}

// FromGames writes the positions of seeded games. None equals or mirrors another, the
// threads make no difference, and a larger count extends the same list.
//
// It returns how many positions it left out to keep the test set apart.
func FromGames(ctx context.Context, e analysis.Engine, s Sampling, o Options) (leftOut int, err error) {
	bytesEach := seenBytes
	if o.Test != nil || o.Train.HoldsRows() {
		bytesEach = heldBytes
	}
	if err := s.validate(bytesEach); err != nil {
		return 0, err
	}
	out := output{Options: o}
	if err := labelGames(ctx, e, s, o, out.add); err != nil {
		return 0, err
	}
	// Each batch was a game, and no position came twice, so the nodes are numbered as the rows are.
	return out.finish(func(*graph) [][]int { return consecutive(out.batchLengths) })
}

// FromPositions writes the user's positions, which must be unfinished, in their order
// and with their repeats. It returns what [FromGames] does.
func FromPositions(ctx context.Context, e analysis.Engine, subjects []analysis.Subject, o Options) (leftOut int, err error) {
	out := output{Options: o}
	labelOne := func(ctx context.Context, s analysis.Subject) (Example, error) { return label(ctx, e, s, o, nil) }
	if err := ordered.Map(ctx, e.Solver.Setup().Threads, slices.Values(subjects), labelOne, out.add); err != nil {
		return 0, err
	}
	return out.finish((*graph).findGames)
}

// consecutive returns the numbers from 0 in groups of those lengths.
func consecutive(lengths []int) [][]int {
	groups, next := make([][]int, len(lengths)), 0
	for i, length := range lengths {
		for range length {
			groups[i] = append(groups[i], next)
			next++
		}
	}
	return groups
}

// output passes examples to the writers. If there is a test set, it holds them back
// until the last has come, since any of them may be next to an earlier one.
type output struct {
	Options
	held         []Example
	batchLengths []int
}

func (o *output) add(batch []Example) error {
	if o.Progress != nil {
		o.Progress(len(batch))
	}
	if o.Test != nil {
		o.held, o.batchLengths = append(o.held, batch...), append(o.batchLengths, len(batch))
		return nil
	}
	for _, example := range batch {
		if err := o.write(o.Train, example); err != nil {
			return err
		}
	}
	return nil
}

// finish splits and writes what was held back. gamesOf groups the graph's nodes by game.
func (o *output) finish(gamesOf func(*graph) [][]int) (leftOut int, err error) {
	g := newGraph(o.held)
	sides := split(g, gamesOf(g), o.TestShare)
	for row, example := range o.held {
		switch sides[g.nodeOfRow[row]] {
		case trainSide:
			err = o.write(o.Train, example)
		case testSide:
			err = o.write(o.Test, example)
		case noSide:
			leftOut++
		}
		if err != nil {
			return 0, err
		}
	}
	return leftOut, nil
}

func (o *output) write(to Writer, example Example) error {
	if err := to.Write(example); err != nil || !o.Mirror {
		return err
	}
	if mirror := example.mirror(); mirror.Position != example.Position {
		return to.Write(mirror)
	}
	return nil
}
