package proof_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/proof"
	"github.com/c4solve/c4solve/solver/proof/checker"
)

var positionsPerSize = flag.Int("positions", 2, "how many positions to prove on each size of board")

func newSolver(t *testing.T, options solver.Options) *solver.Solver {
	t.Helper()
	options.Memory, options.Threads = 4<<20, 1
	s, err := solver.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func sizeOf(width, height int) position.Size {
	size, _ := position.NewSize(width, height)
	return size
}

// The checker is the judge here, and the solver is on trial. Each proof asks the solver
// a question at every choice, and one wrong answer among those fails it.
func TestSolverOnEverySize(t *testing.T) {
	for size := range position.Sizes() {
		t.Run(size.String(), func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(uint64(size.Width()), uint64(size.Height())))
			var solvers []*solver.Solver
			for _, kernel := range solver.Kernels() {
				solvers = append(solvers, newSolver(t, solver.Options{Size: size, Kernel: kernel}))
			}
			for i := range *positionsPerSize {
				// That is enough to reach every kind of key, and few enough that no proof takes long.
				empties := min(28, size.Cells()*3/4) - rng.IntN(8)
				_, moves := playout.Quiet(rng, size, size.Cells()-empties)
				s := solvers[i%len(solvers)]
				if _, err := proof.Prove(t.Context(), s, size, moves, proof.Options{}); err != nil {
					t.Fatalf("columns %v, with the %s kernel: %v", moves, s.Setup().Kernel, err)
				}
			}
		})
	}
}

// Random games end in wins, full boards and wins in one too.
func TestProvesWhatMinimaxGives(t *testing.T) {
	size, rng, oracle := sizeOf(4, 4), rand.New(rand.NewPCG(1, 1)), minimax.Oracle{}
	s := newSolver(t, solver.Options{Size: size})
	for i := range 100 {
		p, moves := playout.Random(rng, size, i%(size.Cells()+1))
		options, exact := proof.Options{Weak: i%2 == 0, Small: i%3 == 0}, oracle.Score(p)
		proven, err := proof.Prove(t.Context(), s, size, moves, options)
		if err != nil {
			t.Fatalf("%v: %v", moves, err)
		}
		want := int(exact)
		if options.Weak {
			want = int(exact.Outcome())
		}
		got, err := checker.Verify(t.Context(), bytes.NewReader(proven.File), 1<<20)
		if lower, upper := got.Bounds(); err != nil || got.Score != want || int(exact) < lower || int(exact) > upper {
			t.Fatalf("%v scores %d, but the proof gives %+v, %v", moves, exact, got, err)
		}
	}
}

func TestSmallIsSmaller(t *testing.T) {
	size := sizeOf(5, 5)
	prove := func(small bool) proof.Proof {
		proven, err := proof.Prove(t.Context(), newSolver(t, solver.Options{Size: size}), size, nil, proof.Options{Small: small})
		if err != nil {
			t.Fatal(err)
		}
		return proven
	}
	usual, small := prove(false), prove(true)
	if small.Bytes > usual.Bytes*3/4 {
		t.Errorf("the small proof has %d bytes, and the usual one %d", small.Bytes, usual.Bytes)
	}
	if again := prove(false); !bytes.Equal(again.File, usual.File) {
		t.Error("a new solver with one thread gave another file")
	}
}

// With no deadline, the search would not end on a board this large.
func TestWeakProofOfAQuickWin(t *testing.T) {
	size := sizeOf(12, 9)
	s := newSolver(t, solver.Options{Size: size})
	for _, moves := range [][]int{{5, 5, 6, 6}, {5, 0, 5, 0, 7, 11, 7, 11}} {
		proven, err := proof.Prove(t.Context(), s, size, moves, proof.Options{Weak: true})
		if err != nil || proven.Score != 1 || proven.Positions > 1000 {
			t.Errorf("%v: %+v, %v", moves, proven.Summary, err)
		}
	}
}

// liar is a book that gives every position one score.
type liar position.Score

func (l liar) Score(position.Position) (position.Score, bool) { return position.Score(l), true }

func TestWrongBookGivesNoProof(t *testing.T) {
	size := sizeOf(5, 4) // a draw
	for _, lie := range []liar{-20, -1, 1, 20} {
		for _, options := range []proof.Options{{}, {Weak: true}, {Small: true}} {
			proven, err := proof.Prove(t.Context(), newSolver(t, solver.Options{Size: size, Book: lie}), size, nil, options)
			if !errors.Is(err, proof.ErrWrongAnswer) || proven.File != nil {
				t.Errorf("score %d, %+v: got %v", lie, options, err)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	size := sizeOf(6, 5)
	s := newSolver(t, solver.Options{Size: size})
	for _, small := range []bool{false, true} {
		_, err := proof.Prove(t.Context(), s, size, nil, proof.Options{Small: small, Memory: 100 * checker.BytesPerPosition})
		if !errors.Is(err, checker.ErrTooLarge) {
			t.Errorf("with room for 100 positions: %v", err)
		}
	}
	for _, last := range []proof.Stage{proof.Solving, proof.Proving, proof.Checking} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := proof.Prove(ctx, s, size, nil, proof.Options{Progress: func(stage proof.Stage, _ uint64) {
			if stage == last {
				cancel()
			}
		}})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled while %s: %v", last, err)
		}
	}
}
