package bench_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func size(text string) position.Size { return must(position.ParseSize(text)) }

func span(low, high int) bench.Range { return bench.Range{Min: low, Max: high} }

func generate(ctx context.Context, recipe bench.Recipe, options solver.Options) (cases []bench.Case, err error) {
	options.Size, options.Memory = recipe.Size, max(options.Memory, solver.MinMemory)
	s := must(solver.New(options))
	err = bench.Generate(ctx, s, recipe, func(found bench.Generated) error {
		cases = append(cases, found.Case)
		return nil
	})
	return cases, errors.Join(err, s.Close())
}

// playOut returns the length of a perfect game from p, by playing one.
func playOut(oracle minimax.Oracle, p position.Position) int {
	for _, child := range p.Children {
		if -oracle.Score(child) == oracle.Score(p) {
			return 1 + playOut(oracle, child)
		}
	}
	return 0
}

func TestGenerateMeetsItsRecipe(t *testing.T) {
	for _, recipe := range []bench.Recipe{
		{Size: size("4x4"), Count: 60, Discs: span(7, 15)},
		{Size: size("7x6"), Count: 30, Discs: span(33, 41), MovesLeft: span(3, 6), Seed: 2},
		{Size: size("5x5"), Count: 20, Discs: span(16, 16), MovesLeft: span(9, 99), Seed: 3},
		{Size: size("16x7"), Count: 3, Discs: span(104, 106), Seed: 4},
	} {
		cases, err := generate(t.Context(), recipe, solver.Options{})
		if err != nil || len(cases) != recipe.Count {
			t.Fatalf("%+v: %d cases, error %v", recipe, len(cases), err)
		}
		oracle, seen := minimax.Oracle{}, map[position.Position]bool{}
		for _, c := range cases {
			p := must(position.FromMoves(recipe.Size, c.Moves...))
			if score, known := c.Known.Score(); !known || score != oracle.Score(p) {
				t.Errorf("%v: score %v, want %d", c.Moves, c.Known, oracle.Score(p))
			}
			if p.Finished() || seen[p] || p.Discs() < recipe.Discs.Min || p.Discs() > recipe.Discs.Max {
				t.Errorf("%v is finished, a repeat or without %v discs", c.Moves, recipe.Discs)
			}
			if left := playOut(oracle, p); recipe.MovesLeft.Max > 0 && (left < recipe.MovesLeft.Min || left > recipe.MovesLeft.Max) {
				t.Errorf("%v has %d moves left, want %v", c.Moves, left, recipe.MovesLeft)
			}
			seen[p], seen[p.Mirror()] = true, true
		}
	}
}

func TestGenerateDependsOnTheRecipeAlone(t *testing.T) {
	recipe := bench.Recipe{Count: 20, Discs: span(26, 32), MovesLeft: span(6, 11), Seed: 7}
	want := must(generate(t.Context(), recipe, solver.Options{Threads: 1}))
	for _, kernel := range solver.Kernels() {
		got := must(generate(t.Context(), recipe, solver.Options{Threads: 3, Kernel: kernel, Memory: 5 << 20}))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("kernel %s on 3 threads:\n%s", kernel, diff)
		}
	}
	recipe.Count = 5
	if diff := cmp.Diff(want[:5], must(generate(t.Context(), recipe, solver.Options{}))); diff != "" {
		t.Errorf("a smaller count is not the start of the list:\n%s", diff)
	}
	recipe.Seed++
	if cmp.Equal(want[:5], must(generate(t.Context(), recipe, solver.Options{}))) {
		t.Error("another seed gave the same positions")
	}
}

func TestGenerateRefusesTheImpossible(t *testing.T) {
	for want, recipe := range map[string]bench.Recipe{
		"count must be at least 1":    {Discs: span(30, 30)},
		"count must be at most":       {Count: 2e9, Discs: span(30, 30)},
		"ask for at least 9 discs":    {Size: size("9x7"), Count: 1, Discs: span(2, 40)},
		"cannot have 30-42 discs":     {Count: 1, Discs: span(30, 42)},
		"cannot have 9-8 discs":       {Count: 1, Discs: span(9, 8)},
		"30 discs on 7x6 leave 12":    {Count: 1, Discs: span(30, 40), MovesLeft: span(13, 20)},
		"cannot have 5-4 moves left":  {Count: 1, Discs: span(30, 40), MovesLeft: span(5, 4)},
		"cannot have 1 move left":     {Count: 1, Discs: span(30, 40), MovesLeft: span(1, 1)},
		"found only 8 of 9 positions": {Size: size("4x4"), Count: 9, Discs: span(2, 2)}, // 16, halved by mirroring
	} {
		if _, err := generate(t.Context(), recipe, solver.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// drawn is a book that calls every position a draw.
type drawn struct{}

func (drawn) Score(position.Position) (position.Score, bool) { return 0, true }

func TestGenerateGivesUpWhenNothingFits(t *testing.T) {
	recipe := bench.Recipe{Count: 1, Discs: span(8, 8), MovesLeft: span(2, 4)}
	const want = "found only 0 of 1 positions: the last 2000 with 8 discs did not have 2-4 moves left"
	if _, err := generate(t.Context(), recipe, solver.Options{Book: drawn{}}); err == nil || err.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestGenerateStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := generate(ctx, bench.Recipe{Count: 9, Discs: span(0, 4)}, solver.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func token(c bench.Case) string { return notation.Options{}.FormatMoves(c.Moves) }
