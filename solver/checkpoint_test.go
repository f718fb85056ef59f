package solver_test

import (
	"context"
	"encoding/binary"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint"
	"github.com/c4solve/c4solve/solver/checkpoint/checkpointtest"
)

func under(t *testing.T, dir string, size position.Size, work func(context.Context, *checkpoint.Checkpoint) error) {
	t.Helper()
	if err := checkpoint.Do(t.Context(), checkpoint.Options{Dir: dir, Size: size}, work); err != nil {
		t.Fatal(err)
	}
}

// checkProofs reads a checkpoint of a board of up to 64 bits as the manual describes
// it, and checks its proofs against a solver that has no checkpoint.
func checkProofs(t *testing.T, dir string, size position.Size, s *solver.Solver) {
	t.Helper()
	const headerLength, recordLength, reaches, fails = 16, 22, 1, 2
	checked := 0
	names, _ := filepath.Glob(dir + "/*.proofs")
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for record := range slices.Chunk(data[headerLength:], recordLength) {
			if record[0] != reaches && record[0] != fails {
				continue
			}
			p, target := positionOf(t, size, binary.LittleEndian.Uint64(record[2:])), position.Score(int8(record[1]))
			if score := solve(t, s, p).Lower; score >= target != (record[0] == reaches) {
				t.Errorf("a record of kind %d and target %d for a score of %d:\n%v", record[0], target, score, p)
			}
			checked++
		}
	}
	if checked == 0 {
		t.Error("nothing was saved")
	}
}

func positionOf(t *testing.T, size position.Size, key uint64) position.Position {
	t.Helper()
	var boards [2]position.Board // with Yellow to move, and with Red
	discs, players := 0, [2]position.Player{position.Red, position.Yellow}
	for column := range size.Width() {
		stack := key >> (column * (size.Height() + 1)) % (2 << size.Height())
		for row := range bits.Len64(stack) - 1 {
			boards[0] = boards[0].With(size, column, row, players[stack>>row&1])
			boards[1] = boards[1].With(size, column, row, players[stack>>row&1^1])
			discs++
		}
	}
	p, err := position.FromBoard(size, boards[discs%2])
	if err != nil {
		t.Fatal(err)
	}
	return p
}

const forever = checkpointtest.Forever

// newWarmSolver returns a solver whose main table loses no early proof.
func newWarmSolver(t *testing.T) *solver.Solver {
	t.Helper()
	s := newSolver(t, solver.Options{Memory: 16 << 20, Threads: 1})
	s.WarmUp()
	return s
}

// costlyPosition returns the first of some positions that takes many times the nodes at
// which a checkpoint saves, with its result and the solver that found it.
func costlyPosition(t *testing.T) (position.Position, solver.Result, *solver.Solver) {
	t.Helper()
	const enoughNodes = 1_000_000
	for _, moves := range []string{"444", "44", "4", ""} {
		p, s := parse(t, "7x6", moves), newWarmSolver(t)
		if result := solve(t, s, p); result.Nodes >= enoughNodes {
			return p, result, s
		}
	}
	t.Fatal("no position is costly enough: take a larger board")
	return position.Position{}, solver.Result{}, nil
}

func TestCheckpoint(t *testing.T) {
	if testing.Short() {
		t.Skip("searches millions of nodes")
	}
	sim := checkpointtest.Simulation{PerNode: 10 * time.Microsecond, NewSolver: newWarmSolver}
	root, plain, reference := costlyPosition(t)
	sim.Root = root
	whole := time.Duration(plain.Nodes) * sim.PerNode
	solved := func(t *testing.T, o checkpointtest.Outcome) {
		t.Helper()
		if last := o.Bounds[len(o.Bounds)-1]; last != plain.Bounds {
			t.Errorf("got %v, want %v", last, plain.Bounds)
		}
	}

	t.Run("a lone run searches few more nodes, and a second hardly any", func(t *testing.T) {
		dir := t.TempDir()
		first, second := sim.Run(t, dir, solver.Query{}, forever), sim.Run(t, dir, solver.Query{}, forever)
		solved(t, first)
		solved(t, second)
		if first.Nodes > 2*plain.Nodes || second.Nodes > plain.Nodes/4 {
			t.Errorf("%d and then %d nodes, and %d with no checkpoint", first.Nodes, second.Nodes, plain.Nodes)
		}
		want := checkpoint.Bounds{Position: root, Lower: plain.Lower, Upper: plain.Upper}
		if summary, err := checkpoint.Describe(dir, nil); err != nil || !slices.Contains(summary.Asked, want) {
			t.Errorf("the checkpoint shows %v, error %v", summary.Asked, err)
		}
	})
	t.Run("runs too short for it add up to a solve", func(t *testing.T) {
		dir, o := t.TempDir(), checkpointtest.Outcome{}
		for runs := 0; o.Took == 0 && runs < 8; runs++ {
			o = sim.Run(t, dir, solver.Query{}, whole/3)
		}
		solved(t, o)
	})
	t.Run("runs share a solve though one dies, and save only the truth", func(t *testing.T) {
		dir := t.TempDir()
		o := sim.Run(t, dir, solver.Query{}, whole/5, forever, forever)
		solved(t, o)
		if o.Took >= whole {
			t.Errorf("they took %v of simulated time, and one alone %v", o.Took, whole)
		}
		checkProofs(t, dir, root.Size(), reference)
	})
	t.Run("a weak solve serves a strong one with other threads, memory and keys", func(t *testing.T) {
		dir, size := t.TempDir(), root.Size()
		sim.Run(t, dir, solver.Query{Weak: true}, forever)
		ternary, err := encoding.Lookup("ternary-row")
		if err != nil {
			t.Fatal(err)
		}
		codec, err := ternary.Bind(size)
		if err != nil {
			t.Fatal(err)
		}
		s := newSolver(t, solver.Options{Memory: solver.MinMemory, Threads: 3, Keyer: keyerOf(t, codec)})
		under(t, dir, size, func(ctx context.Context, saved *checkpoint.Checkpoint) error {
			weak, err := s.Solve(ctx, root, solver.Query{Weak: true, Checkpoint: saved})
			if weak.Bounds != plain.Outcomes() || weak.Nodes > plain.Nodes/2 || err != nil {
				t.Errorf("got %+v, and %+v with no checkpoint", weak, plain)
			}
			strong, err := s.Solve(ctx, root, solver.Query{Checkpoint: saved})
			if strong.Bounds != plain.Bounds {
				t.Errorf("got %+v, want %+v", strong, plain)
			}
			return err
		})
	})
}

func TestASolverRefusesTheCheckpointOfAnotherBoard(t *testing.T) {
	p := parse(t, "7x5", "")
	s := newSolver(t, solver.Options{Size: p.Size(), Memory: 16 << 20, Threads: 1})
	under(t, t.TempDir(), position.Standard(), func(ctx context.Context, saved *checkpoint.Checkpoint) error {
		_, err := s.Solve(ctx, p, solver.Query{Checkpoint: saved})
		if err == nil || saved.Totals() != (checkpoint.Totals{}) {
			t.Errorf("saved %+v, error %v", saved.Totals(), err)
		}
		return nil
	})
}

// Each kept checkpoint has solved the empty 7x6 board.
func TestTheProofsOfEveryVersionAreUsed(t *testing.T) {
	const enoughNodes = 1_000_000 // A solve with no checkpoint takes a few times as many.
	for _, version := range []string{"v1", "v2"} {
		dir, start := t.TempDir(), position.New(position.Standard())
		if err := os.CopyFS(dir, os.DirFS("checkpoint/testdata/"+version)); err != nil {
			t.Fatal(err)
		}
		under(t, dir, start.Size(), func(ctx context.Context, saved *checkpoint.Checkpoint) error {
			result, err := newWarmSolver(t).Solve(ctx, start, solver.Query{Checkpoint: saved})
			if result.Bounds != (solver.Bounds{Lower: 1, Upper: 1}) || result.Move != 3 || result.Nodes > enoughNodes {
				t.Errorf("%s: got %+v", version, result)
			}
			return err
		})
	}
}
