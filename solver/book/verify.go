package book

import (
	"context"

	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book/internal/verify"
)

// Verify checks that the book holds exactly the positions that legal play reaches,
// and that each score follows from the rules or from the next ply. That leaves the
// deepest ply, of which it solves a sample with a solver that must not use the book.
// Of a lean book it checks the counts too, and samples all scores that no next ply proves.
// It returns a [*MismatchError] for the first fault. report is as for [Build].
func (b *Book) Verify(ctx context.Context, s *solver.Solver, sample Sample, report func(Progress)) error {
	return verify.Book{Full: b.full, Lean: b.lean}.Verify(ctx, s, sample, report)
}
