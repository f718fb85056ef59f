package analysis

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
)

func TestPuzzleHasExactlyOneWinningMove(t *testing.T) {
	for _, size := range []string{"4x4", "5x4", "4x5"} {
		e, r := newEngine(t, size, "start")
		oracle := minimax.Oracle{}
		for seed := range uint64(10) {
			puzzle, err := e.Puzzle(t.Context(), PuzzleRequest{Size: r.Position.Size(), Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			p, err := position.FromMoves(r.Position.Size(), puzzle.Moves...)
			var winning []int
			for column, child := range p.Children {
				if oracle.Score(child) < 0 {
					winning = append(winning, column)
				}
			}
			if err != nil || len(winning) != 1 || !slices.Equal(winning, puzzle.Best) {
				t.Errorf("%s %s: columns %v win, and the puzzle says %v: %v", size, puzzle.Name(), winning, puzzle.Best, err)
			}
		}
	}
}

func TestPuzzleEndsWithItsContext(t *testing.T) {
	e, r := newEngine(t, "7x6", "start")
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if _, err := e.Puzzle(ctx, PuzzleRequest{Size: r.Position.Size()}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkPuzzle(b *testing.B) {
	for _, size := range []string{"4x4", "7x6", "9x7", "10x11", "16x7", "16x4", "4x16", "7x16"} {
		b.Run(size, func(b *testing.B) {
			e, r := newEngine(b, size, "start")
			for seed := uint64(0); b.Loop(); seed++ {
				if _, err := e.Puzzle(b.Context(), PuzzleRequest{Size: r.Position.Size(), Seed: seed}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
