package arena

import (
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// newEngine returns an engine with no book, and a request about those moves.
func newEngine(tb testing.TB, sizeText, moves string) (analysis.Engine, analysis.Request) {
	tb.Helper()
	size, err := position.ParseSize(sizeText)
	if err != nil {
		tb.Fatal(err)
	}
	s, err := solver.New(solver.Options{Size: size, Memory: 16 << 20, Threads: 1})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = s.Close() })
	input, err := notation.Parse(moves, notation.Options{Size: size})
	if err != nil {
		tb.Fatal(err)
	}
	return analysis.Engine{Solver: s}, analysis.Request{Subject: analysis.Subject{Position: input.Position, Moves: input.Moves}}
}

func exactly(score position.Score) solver.Bounds { return solver.Bounds{Lower: score, Upper: score} }
