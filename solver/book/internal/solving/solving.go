// Package solving searches many positions of a book with all of a solver's threads.
package solving

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// Progress counts the positions that a build or a check has to search.
type Progress struct {
	// Done of Total are solved. Total grows when a lean build goes past its leaves.
	Done, Total int
	// Resumed is how many of Done an earlier run solved.
	Resumed int
}

// Batch solves positions of a book with one solver.
type Batch struct {
	Solver     *solver.Solver
	Checkpoint *checkpoint.Checkpoint // nil if there is none
	// Solved takes a score, on one goroutine at a time.
	Solved func(n slots.Node, score position.Score) error
	// report, if not nil, gets the progress at the start of a run and after each position.
	Report   func(Progress)
	Progress Progress
}

// Run hands positions to the solver's threads in order. In that of a walk siblings
// come together, so each finds in the table much of the tree that they share.
func (b *Batch) Run(ctx context.Context, positions slots.Source) error {
	if b.Report == nil {
		b.Report = func(Progress) {}
	}
	b.Report(b.Progress)

	var oneAtATime sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.Solver.Setup().Threads)
	sourceErr := positions(ctx, func(n slots.Node) error {
		group.Go(func() error {
			result, err := b.Solver.Solve(ctx, n.Position, solver.Query{ScoreOnly: true, Checkpoint: b.Checkpoint})
			if err != nil {
				return err
			}
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			if err := b.Solved(n, result.Lower); err != nil {
				return err
			}
			b.Progress.Done++
			b.Report(b.Progress)
			return nil
		})
		return nil
	})
	// A search that fails also ends the source, so its error is the cause.
	return cmp.Or(group.Wait(), sourceErr)
}
