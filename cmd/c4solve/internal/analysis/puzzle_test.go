package analysis

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/solver"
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

func TestASeedWithNoDifficultyKeepsItsPuzzle(t *testing.T) {
	for seed, want := range map[uint64][2]string{
		1: {"7x6", "224247245327462777145"},
		2: {"7x6", "572665754316376755211365127117"},
		3: {"9x7", "4938411388758669578632242222881374112136476164343"},
		4: {"5x4", "2251231455"},
	} {
		e, r := newEngine(t, want[0], "start")
		if puzzle, err := e.Puzzle(t.Context(), PuzzleRequest{Size: r.Position.Size(), Seed: seed}); puzzle.Name() != want[1] {
			t.Errorf("seed %d gives %s, %v, want %s", seed, puzzle.Name(), err, want[1])
		}
	}
}

func TestDifficultySetsTheLengthOfTheWin(t *testing.T) {
	e, r := newEngine(t, "5x5", "start")
	for difficulty, want := range map[Difficulty]struct{ shortest, longest, mostDiscs int }{
		EasyPuzzle: {2, 3, 17}, MediumPuzzle: {4, 5, 17}, HardPuzzle: {6, 13, 17}, OpeningPuzzle: {4, 13, 6},
	} {
		for seed := range uint64(5) {
			puzzle, err := e.Puzzle(t.Context(), PuzzleRequest{Size: r.Position.Size(), Seed: seed, Difficulty: difficulty})
			if err != nil {
				t.Fatal(err)
			}
			line, err := e.Solver.BestLine(t.Context(), puzzle.Position, solver.Query{})
			moves := (len(line) + 1) / 2
			if err != nil || len(line)%2 == 0 || moves < want.shortest || moves > want.longest || len(puzzle.Moves) > want.mostDiscs {
				t.Errorf("%s puzzle %s is won by %v, %v", difficulty, puzzle.Name(), line, err)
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
