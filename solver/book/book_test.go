package book

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
)

var _ solver.Book = (*Book)(nil)

// wantExact checks a book against plain minimax, on all that it should hold and
// on the ply beyond.
func wantExact(t *testing.T, b *Book, plan Plan) {
	t.Helper()
	oracle := minimax.Oracle{}
	for p := range booktest.Reachable(plan.Root, plan.Depth+1) {
		want, held := oracle.Score(p), p.Discs()-plan.Root.Discs() <= plan.Depth
		for _, image := range []position.Position{p, p.Mirror()} {
			if got, ok := b.Score(image); ok != held || held && got != want {
				t.Fatalf("%v: got %d, %v; want %d, %v for\n%v", plan, got, ok, want, held, image)
			}
		}
	}
}

func TestScoresAgreeWithMinimax(t *testing.T) {
	plans := []Plan{
		smallPlan(),
		{Root: booktest.Play("4x4", "2233"), Depth: 0},
		{Root: booktest.Play("4x4", "223311"), Depth: 99}, // to the end of the game
		{Root: booktest.Play("4x4", "121212"), Depth: 3},  // with the best score that there can be
		{Root: booktest.Play("5x4", "33332244"), Depth: 6},
	}
	rng := rand.New(rand.NewPCG(5, 6))
	for _, name := range []string{"4x5", "7x6", "8x7", "7x8", "9x6", "10x4", "4x16"} {
		size := booktest.Play(name, "").Size()
		root, _ := playout.Quiet(rng, size, size.Cells()-9-rng.IntN(2))
		plans = append(plans, Plan{Root: root, Depth: 4})
	}
	for _, plan := range plans {
		b := buildBook(t, plan)
		wantExact(t, b, plan)
		if b.Root() != plan.Root || b.Size() != plan.Root.Size() || b.Depth() != min(plan.Depth, plan.MovesLeft()) {
			t.Errorf("%v reads back with depth %d and root\n%v", plan, b.Depth(), b.Root())
		}
		must(t, b.Verify(t.Context(), newSolver(t, b.Size(), 2), Sample{Count: 10}, nil))
	}
}

func TestScoreKnowsNothingOffTheRoot(t *testing.T) {
	plan := smallPlan()
	b, below := buildBook(t, plan), booktest.Reachable(plan.Root, plan.Depth)
	for p := range booktest.Reachable(booktest.Play("4x4", ""), 7) {
		if _, ok := b.Score(p); ok != (below[p] || below[p.Mirror()]) {
			t.Fatalf("held is %v for\n%v", ok, p)
		}
	}
	if _, ok := b.Score(booktest.Play("5x4", "2233")); ok {
		t.Error("scored a position on another board")
	}
	if allocs := testing.AllocsPerRun(10, func() { b.Score(plan.Root) }); allocs != 0 {
		t.Errorf("Score allocates %v times", allocs)
	}
}

func TestPlies(t *testing.T) {
	plan, oracle := smallPlan(), minimax.Oracle{}
	want := []Ply{{Discs: 4}, {Discs: 5}, {Discs: 6}, {Discs: 7}, {Discs: 8}, {Discs: 9}}
	for p := range booktest.Reachable(plan.Root, plan.Depth) {
		ply, outcome := &want[p.Discs()-4], oracle.Score(p).Outcome()
		if p.ToMove() == position.Red {
			outcome = -outcome
		}
		*[]*int{&ply.Lost, &ply.Drawn, &ply.Won}[outcome-position.Loss]++
	}
	got, err := buildBook(t, plan).Plies(t.Context())
	must(t, err)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkScore(b *testing.B) {
	x := slots.NewIndex(position.Position{}, 8)
	blank, positions := &Book{full: slots.NewPacked(x)}, slices.Collect(maps.Keys(booktest.Reachable(x.Root, 8)))
	for i := 0; b.Loop(); i++ {
		blank.Score(positions[i%len(positions)])
	}
}

func BenchmarkOpen(b *testing.B) {
	path, plan := tempPath(b), Plan{Depth: 8}
	must(b, bookfile.Write(path, plan, make([]byte, slots.PackedLength(slots.NewIndex(plan.Root, plan.Depth)))))
	for b.Loop() {
		_, err := Open(path)
		must(b, err)
	}
}
