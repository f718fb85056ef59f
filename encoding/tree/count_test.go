package tree_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/encoding/tree"
	"github.com/c4solve/c4solve/position"
)

const plenty = 1 << 30

func mustSize(tb testing.TB, text string) position.Size {
	tb.Helper()
	size, err := position.ParseSize(text)
	if err != nil {
		tb.Fatal(err)
	}
	return size
}

func mustCount(tb testing.TB, size position.Size, depth int) (plies []tree.Ply) {
	tb.Helper()
	err := tree.Count(tb.Context(), size, depth, plenty, func(ply tree.Ply) error {
		plies = append(plies, ply)
		return nil
	})
	if err != nil {
		tb.Fatal(err)
	}
	return plies
}

// The figures in these two tests are from Markus Böck's Connect4-Strong-Solver.
func TestCountMatchesPublishedPlies(t *testing.T) {
	positions := []int64{1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623, 4568683, 12236101}
	finished := []int64{0, 0, 0, 0, 0, 0, 0, 728, 1892, 19412, 44225, 273261, 573323}
	plies := mustCount(t, position.Standard(), 12)
	for discs := range positions {
		if want := (tree.Ply{Discs: discs, Positions: positions[discs], Finished: finished[discs]}); plies[discs] != want {
			t.Errorf("got %+v, want %+v", plies[discs], want)
		}
	}
}

func TestCountMatchesPublishedTotals(t *testing.T) {
	for size, want := range map[string]int64{"4x4": 161029, "5x4": 3945711, "4x5": 1706255, "5x5": 69763700, "6x4": 94910577} {
		if testing.Short() && want > 1e7 {
			continue
		}
		var total int64
		for _, ply := range mustCount(t, mustSize(t, size), math.MaxInt) {
			total += ply.Positions
		}
		if total != want {
			t.Errorf("%s has %d positions, want %d", size, total, want)
		}
	}
}

// playOut returns the positions of each ply, by playing every move.
func playOut(size position.Size, depth int) []map[position.Position]bool {
	plies := []map[position.Position]bool{{position.New(size): true}}
	for discs := range depth {
		next := map[position.Position]bool{}
		for p := range plies[discs] {
			for _, child := range p.Children {
				next[child] = true
			}
		}
		plies = append(plies, next)
	}
	return plies
}

func TestCountMatchesPlayingEveryMove(t *testing.T) {
	for name, depth := range map[string]int{"4x4": 16, "4x16": 9, "16x7": 3} {
		var want []tree.Ply
		for discs, positions := range playOut(mustSize(t, name), depth) {
			want = append(want, tree.Ply{Discs: discs, Positions: int64(len(positions))})
			for p := range positions {
				if p.Finished() {
					want[discs].Finished++
				}
			}
		}
		if got := mustCount(t, mustSize(t, name), depth); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestCountRefusesWhatWouldNotFit(t *testing.T) {
	report := func(tree.Ply) error { return errors.New("a ply was counted") }
	err := tree.Count(t.Context(), position.Standard(), 12, 4<<20, report)
	if want := "depth 12 would take up to 10 MiB of memory, and the limit is 4.0 MiB: the deepest that fits is 11"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	err = tree.Count(t.Context(), mustSize(t, "8x15"), 120, math.MaxInt64, report)
	if _, refused := errors.AsType[*tree.MemoryError](err); !refused {
		t.Errorf("a full 8x15 board gives %v", err)
	}
}

func TestCountStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := tree.Count(ctx, position.Standard(), 8, plenty, func(tree.Ply) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkCount(b *testing.B) {
	for b.Loop() {
		mustCount(b, position.Standard(), 12)
	}
}
