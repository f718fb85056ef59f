package book

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// Progress counts the positions that [Build] or [Book.Verify] has to search.
type Progress struct {
	// Done of Total are solved. Total grows when a lean build goes past its leaves.
	Done, Total int
	// Resumed is how many of Done an earlier run solved.
	Resumed int
}

// search solves positions of a book with one solver.
type search struct {
	solver     *solver.Solver
	checkpoint *checkpoint.Checkpoint // nil if there is none
	// solved takes a score, on one goroutine at a time.
	solved func(n node, score position.Score) error
	// report, if not nil, gets the progress at the start of a run and after each position.
	report   func(Progress)
	progress Progress
}

// source visits positions in turn, until a visit fails or ctx ends.
type source func(ctx context.Context, visit func(node) error) error

// pickLeaves is the source of some of the leaves. wanted is called once for each, in order.
func (x *index) pickLeaves(wanted func(number int, leaf node) bool) source {
	return func(ctx context.Context, visit func(node) error) error {
		_, err := x.walkLeaves(ctx, func(number int, leaf node) error {
			if !wanted(number, leaf) {
				return nil
			}
			return visit(leaf)
		})
		return err
	}
}

func listed(nodes []node) source {
	return func(ctx context.Context, visit func(node) error) error { return visitEach(ctx, nodes, visit) }
}

// run hands positions to the solver's threads in order. In that of a walk siblings
// come together, so each finds in the table much of the tree that they share.
func (s *search) run(ctx context.Context, positions source) error {
	if s.report == nil {
		s.report = func(Progress) {}
	}
	s.report(s.progress)

	var oneAtATime sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.solver.Setup().Threads)
	sourceErr := positions(ctx, func(n node) error {
		group.Go(func() error {
			result, err := s.solver.Solve(ctx, n.Position, solver.Query{ScoreOnly: true, Checkpoint: s.checkpoint})
			if err != nil {
				return err
			}
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			if err := s.solved(n, result.Lower); err != nil {
				return err
			}
			s.progress.Done++
			s.report(s.progress)
			return nil
		})
		return nil
	})
	// A search that fails also ends the source, so its error is the cause.
	return cmp.Or(group.Wait(), sourceErr)
}
