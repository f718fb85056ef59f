package book

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Progress counts the positions that [Build] or [Book.Verify] has to search.
type Progress struct {
	// Done of Total are solved.
	Done, Total int
	// Resumed is how many of Done an earlier run solved.
	Resumed int
}

// search solves some of the leaves of a book with one solver.
type search struct {
	solver *solver.Solver
	// wanted picks the leaves. It is called once for each, in order.
	wanted func(number int, leaf node) bool
	// solved takes a score, on one goroutine at a time.
	solved func(leaf node, score position.Score) error
	// report, if not nil, gets the progress at the start and after each leaf.
	report func(Progress)
}

// run hands the leaves to the solver's threads in the order of the walk. Siblings
// come together, so each finds in the table much of the tree that they share.
func (s search) run(ctx context.Context, x *index, progress Progress) error {
	if s.report == nil {
		s.report = func(Progress) {}
	}
	s.report(progress)

	var oneAtATime sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.solver.Setup().Threads)
	_, walkErr := x.walkLeaves(ctx, func(number int, leaf node) error {
		if !s.wanted(number, leaf) {
			return nil
		}
		group.Go(func() error {
			result, err := s.solver.Solve(ctx, leaf.Position, solver.Query{})
			if err != nil {
				return err
			}
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			if err := s.solved(leaf, result.Lower); err != nil {
				return err
			}
			progress.Done++
			s.report(progress)
			return nil
		})
		return nil
	})
	// A search that fails also ends the walk, so its error is the cause.
	return cmp.Or(group.Wait(), walkErr)
}
