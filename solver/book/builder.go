package book

import (
	"context"

	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book/internal/build"
)

// Builder holds the settings of a build that have no bearing on its result.
type Builder struct {
	// Solver must be for the board of the plan. Its keys must be exact, and so must its
	// own book if it has one. A merge needs none.
	Solver *solver.Solver
	// Force lets the result replace an output file that holds anything else. Without
	// it such a file is refused.
	Force bool
	// Report, if not nil, is called when the search starts and after each position,
	// on one goroutine at a time.
	Report func(Progress)
	// Warn, if not nil, is told of damaged records, which are skipped, and of a
	// checkpoint that is left behind.
	Warn func(message string)
}

// Build is [Builder.Build] with the default settings.
func Build(ctx context.Context, s *solver.Solver, plan Plan, path string, report func(Progress)) (built bool, err error) {
	return Builder{Solver: s, Report: report}.Build(ctx, plan, path)
}

// Build writes the book of a plan to path or, if the plan names a shard, that
// part of it. It searches the deepest positions with all of the solver's threads
// and derives the others. If path already holds the result, it returns false.
//
// Each score is saved at once in path+".journal", and the work on unfinished
// positions in the folder path+".checkpoint". However a build stops, the same plan
// and path resume it, with any solver, and give the same bytes. At the end it removes
// what it saved, and nothing else. A second build on one path is refused while the
// first runs.
func (b Builder) Build(ctx context.Context, plan Plan, path string) (built bool, err error) {
	return build.Settings(b).Run(ctx, plan, path)
}

// Estimate solves that many of the positions of a plan, and returns what [Builder.Build]
// would cost. It saves nothing. For a lean plan it gives the cost of the full book of that depth.
func (b Builder) Estimate(ctx context.Context, plan Plan, sample int) (Estimate, error) {
	return build.Settings(b).Estimate(ctx, plan, sample)
}

// Merge joins the parts that [Builder.Build] made of every shard, in any order, and writes
// to path the very book that one build would have. It refuses a set with a shard
// missing, a part of another book, and parts that disagree. A part may come twice.
func (b Builder) Merge(ctx context.Context, path string, parts ...string) error {
	return build.Settings(b).Merge(ctx, path, parts...)
}

// OpenWork describes the part or the journal at path, whose build may be running.
// It returns nil if path is anything else, such as a book for [Open].
// Warn is as in [Builder].
func OpenWork(ctx context.Context, path string, warn func(message string)) (*Work, error) {
	return build.DescribeWork(ctx, path, warn)
}
