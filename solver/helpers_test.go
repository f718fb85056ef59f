package solver_test

import (
	"testing"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

func newSolver(tb testing.TB, options solver.Options) *solver.Solver {
	tb.Helper()
	s, err := solver.New(options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := s.Close(); err != nil {
			tb.Error(err)
		}
	})
	return s
}

// parse reads a size, and moves as digits from 1.
func parse(tb testing.TB, sizeText, moves string) position.Position {
	tb.Helper()
	size, err := position.ParseSize(sizeText)
	p := position.New(size)
	for i := 0; err == nil && i < len(moves); i++ {
		p, err = p.Play(int(moves[i] - '1'))
	}
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func solve(tb testing.TB, s *solver.Solver, p position.Position) solver.Result {
	tb.Helper()
	result, err := s.Solve(tb.Context(), p, solver.Query{})
	if _, exact := result.Score(); err != nil || !exact {
		tb.Fatalf("bounds %v, error %v\n%v", result.Bounds, err, p)
	}
	return result
}

func keyerOf(tb testing.TB, codec *encoding.Codec) encoding.TableKeyer {
	tb.Helper()
	keyer, err := codec.TableKeyer()
	if err != nil {
		tb.Fatal(err)
	}
	return keyer
}

func exactly(score position.Score) solver.Bounds { return solver.Bounds{Lower: score, Upper: score} }
