package audit

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

const depth = 3

// trueBounds returns the exact score of a late position, and of all up to depth moves after it.
func trueBounds(t *testing.T, seed uint64) (all []checkpoint.Bounds) {
	t.Helper()
	size, err := position.NewSize(5, 4)
	if err != nil {
		t.Fatal(err)
	}
	root, _ := playout.Quiet(rand.New(rand.NewPCG(seed, 0)), size, 8)
	oracle, seen := minimax.Oracle{}, map[position.Position]bool{}
	var visit func(p position.Position)
	visit = func(p position.Position) {
		if seen[p] || seen[p.Mirror()] || p.Discs() > root.Discs()+depth {
			return
		}
		seen[p] = true
		all = append(all, checkpoint.Bounds{Position: p, Lower: oracle.Score(p), Upper: oracle.Score(p)})
		for _, child := range p.Children {
			visit(child)
		}
	}
	visit(root)
	return all
}

func auditAll(t *testing.T, s *solver.Solver, results, proofs []checkpoint.Bounds) (Top, error) {
	t.Helper()
	top, err := checkBounds(results, proofs)
	if err != nil {
		return top, err
	}
	return top, Solve(t.Context(), s, top.Sample(len(top.Leaves), 1), func() {})
}

func TestTheTruthPassesAndEveryFalseBoundFails(t *testing.T) {
	for seed := range uint64(3) {
		truth := trueBounds(t, seed)
		root := truth[0].Position
		s, err := solver.New(solver.Options{Size: root.Size(), Memory: solver.MinMemory, Threads: 2})
		if err != nil {
			t.Fatal(err)
		}
		top, err := auditAll(t, s, truth[:1], truth)
		if err != nil || top.Deduced == 0 || top.Needed() == 0 {
			t.Fatalf("seed %d: got %+v and %v", seed, top, err)
		}
		for _, leaf := range top.Leaves {
			if leaf.Position.Discs() != root.Discs()+depth {
				t.Errorf("seed %d: %v follows from the next moves, and yet is a leaf:\n%v", seed, leaf.Bound, leaf.Position)
			}
		}
		for i := range truth {
			forged, by := slices.Clone(truth), position.Score(1-i%2*2)
			forged[i].Lower, forged[i].Upper = truth[i].Lower+by, truth[i].Upper+by
			_, asProof := auditAll(t, s, nil, forged)
			_, asResult := auditAll(t, s, forged[i:i+1], nil)
			for _, err := range []error{asProof, asResult} {
				if _, isFalse := errors.AsType[*FalseError](err); !isFalse {
					t.Errorf("seed %d: got %v for %+v", seed, err, forged[i])
				}
			}
		}
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestASampleFavoursWhatResultsRestOn(t *testing.T) {
	var top Top
	for i := range position.Score(1000) {
		top.Leaves = append(top.Leaves, Leaf{Bound{Target: i}, float64(i%2) / 500})
	}
	const heavy = 123
	top.Leaves[heavy].weight = 1
	for seed := range uint64(20) {
		sample := top.Sample(20, seed)
		unneeded := func(b Bound) bool { return b.Target%2 == 0 }
		if len(sample) != 20 || !slices.Contains(sample, Bound{Target: heavy}) || slices.ContainsFunc(sample, unneeded) {
			t.Errorf("seed %d: got %v", seed, sample)
		}
	}
}
