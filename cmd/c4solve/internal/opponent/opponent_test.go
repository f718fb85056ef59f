package opponent

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/c4solve/c4solve/internal/minimax"
	"github.com/c4solve/c4solve/internal/playout"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

func newEngine(t *testing.T, size position.Size) *solver.Solver {
	t.Helper()
	engine, err := solver.New(solver.Options{Size: size, Memory: 4 << 20, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}

// Each level errs only beyond its horizon, and the weak ones do err.
func TestLevelsAgainstMinimax(t *testing.T) {
	size, _ := position.NewSize(5, 4)
	engine, oracle, rng := newEngine(t, size), minimax.Oracle{}, rand.New(rand.NewPCG(3, 4))
	mistakes := map[Level]int{}
	for range 150 {
		p, _ := playout.Quiet(rng, size, 9+rng.IntN(4))
		columns, err := Survey(t.Context(), engine, p, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, level := range []Level{Easy, Medium, Hard, Perfect} {
			child, err := p.Play(level.Choose(p, columns, rng))
			if err != nil {
				t.Fatal(err)
			}
			best, got := oracle.Score(p), -oracle.Score(child)
			if got == best {
				continue
			}
			mistakes[level]++
			if best > 0 && p.LastMove(best)-p.Discs() <= level.horizon() || got < 0 && p.LastMove(got)-p.Discs() <= level.horizon() {
				t.Errorf("%s scored %d where it could see %d, on\n%v", level, got, best, p)
			}
		}
	}
	if mistakes[Perfect] != 0 || mistakes[Medium] == 0 || mistakes[Easy] <= mistakes[Medium] {
		t.Errorf("mistakes: %v", mistakes)
	}
}

func TestWinsAndBlocksWithNoTime(t *testing.T) {
	size, _ := position.NewSize(16, 7)
	engine := newEngine(t, size)
	for _, moves := range [][]int{{15, 0, 15, 0, 15}, {15, 0, 15, 0, 15, 0}} {
		p, _ := position.FromMoves(size, moves...)
		columns, err := Survey(t.Context(), engine, p, time.Nanosecond)
		if err != nil {
			t.Fatal(err)
		}
		for _, level := range []Level{Easy, Perfect} {
			if best := level.Best(p, columns); !slices.Equal(best, []int{15}) {
				t.Errorf("%s would play %v after %v", level, best, moves)
			}
		}
	}
}

func TestSurveyStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	size, _ := position.NewSize(9, 8)
	if _, err := Survey(ctx, newEngine(t, size), position.New(size), 0); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestLinesThrough(t *testing.T) {
	size, total := position.Standard(), 0
	for cell := range size.Cells() {
		total += linesThrough(size, cell%size.Width(), cell/size.Width())
	}
	if centre := linesThrough(size, 3, 2); total != 4*69 || centre != 13 {
		t.Errorf("%d cells in lines and %d lines through the centre, want 4 x 69 and 13", total, centre)
	}
}
