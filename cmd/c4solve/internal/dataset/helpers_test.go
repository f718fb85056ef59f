package dataset

import (
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// rows is a Writer that keeps what it gets.
type rows []Example

func (r *rows) Write(x Example) error {
	*r = append(*r, x)
	return nil
}

func (*rows) HoldsRows() bool { return true }

func sizeOf(tb testing.TB, text string) position.Size {
	tb.Helper()
	size, err := position.ParseSize(text)
	if err != nil {
		tb.Fatal(err)
	}
	return size
}

// newEngine returns an engine with no book.
func newEngine(tb testing.TB, size position.Size, threads int) analysis.Engine {
	tb.Helper()
	s, err := solver.New(solver.Options{Size: size, Memory: 4 << 20, Threads: threads})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = s.Close() })
	return analysis.Engine{Solver: s}
}

func smallSampling(tb testing.TB) Sampling {
	tb.Helper()
	return Sampling{Size: sizeOf(tb, "5x4"), Count: 400, Seed: 3, MinDiscs: 8, MaxDiscs: 18, Level: analysis.Easy}
}
