package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// referenceMemory is the least that the search for missing scores gets.
const referenceMemory = 64 << 20

// findScores fills in the scores that the suite lacks, which must not be left to
// each table's own word. If that runs out of time no answer could be checked, so it
// marks the rows as unfinished.
func (s *searcher) findScores(ctx context.Context, rows []Row) error {
	searchable := func(row Row) bool { return row.Missing == nil }
	if s.suite.Unscored(s.Weak) == 0 || !slices.ContainsFunc(rows, searchable) {
		return nil
	}
	limited, cancel := s.limit(ctx, 0)
	defer cancel()
	err := s.solveUnscored(limited)
	if !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
		return err
	}
	for i, row := range rows {
		if searchable(row) {
			rows[i].Missing = fmt.Errorf("%w: the missing scores alone took over %v", ErrUnfinished, s.Timeout)
		}
	}
	return nil
}

// solveUnscored takes the answers that the suite lacks from a solver with the default key.
func (s *searcher) solveUnscored(ctx context.Context) (err error) {
	engine, err := solver.New(solver.Options{Size: s.suite.Size, Memory: max(slices.Max(s.Memories), referenceMemory)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()

	s.suite.Cases = slices.Clone(s.suite.Cases)
	for i, p := range s.positions {
		known := &s.suite.Cases[i].Known
		if one := (bench.Suite{Cases: s.suite.Cases[i : i+1]}); one.Unscored(s.Weak) == 0 {
			continue
		}
		result, err := engine.Solve(ctx, p, solver.Query{Weak: s.Weak})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if s.Weak {
			result.Bounds = bench.NewCase(notation.Record{Position: p, Outcome: new(result.Lower.Outcome())}).Known
		}
		// A score outside the known bounds is left for the first search to report.
		if known.Lower <= result.Lower && result.Upper <= known.Upper {
			*known = result.Bounds
		}
	}
	return nil
}
