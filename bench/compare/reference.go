package compare

import (
	"context"
	"errors"
	"slices"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/solver"
)

// solveUnscored returns the suite with the answers that it lacks taken from a
// solver with the default key.
func solveUnscored(ctx context.Context, suite bench.Suite, config bench.Config) (_ bench.Suite, err error) {
	positions, err := suite.Positions()
	if err != nil || suite.Unscored(config.Weak) == 0 {
		return suite, err
	}
	s, err := solver.New(solver.Options{Size: suite.Size, Memory: config.Solver.Memory})
	if err != nil {
		return suite, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	suite.Cases = slices.Clone(suite.Cases)
	for i, p := range positions {
		known := &suite.Cases[i].Known
		if known.Lower == known.Upper {
			continue
		}
		result, err := s.Solve(ctx, p, solver.Query{})
		if err != nil {
			return suite, err
		}
		// A score outside the known bounds is left for the first search to report.
		if known.Lower <= result.Lower && result.Upper <= known.Upper {
			*known = result.Bounds
		}
	}
	return suite, nil
}
