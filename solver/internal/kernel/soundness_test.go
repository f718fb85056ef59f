package kernel

import (
	"testing"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// rule is one static bound under test.
type rule struct {
	name  string
	bound bound
	// applies is nil for a count. A pairing rule is asked only of a mover with a
	// choice, and here only where this accepts the number of empty cells.
	applies func(empties int64) bool
}

var rules = []rule{
	{"reaching by count", reachesByCount, nil},
	{"failing by count", failsByCount, nil},
	{"follow-up", failsByFollowUp, func(empties int64) bool { return empties%2 == 0 }},
	{"odd threat", failsByFollowUp, func(empties int64) bool { return empties%2 == 1 }},
	{"claims", failsByClaims, func(int64) bool { return true }},
}

// check asks the rule about every target of a node, and returns how many it proved
// that a count would not have.
func (r rule) check(t *testing.T, g *frame.Geometry, p position.Position, score position.Score, nodes *frame.Nodes, lane uint) (proofs int) { //nolint:thelper // Helper would take longer than the check
	empties, judge := nodes.Empties[lane], portableSteps[shapeOf(g)].judge
	if r.applies != nil && (nodes.Moves.At(lane).IsZero() || !r.applies(empties)) {
		return 0
	}
	for target := -empties/2 - 1; target <= empties/2+2; target++ {
		nodes.Target[lane] = target
		if judge(g, nodes, lane, r.bound) == 0 {
			continue
		}
		if (int64(score) >= target) != (r.bound == reachesByCount) {
			t.Fatalf("%s misjudges target %d: the score is %d\n%v", r.name, target, score, p)
		}
		if r.applies == nil || judge(g, nodes, lane, failsByCount) == 0 {
			proofs++
		}
	}
	return proofs
}

func TestEachBoundIsSoundLateInGamesOfManySizes(t *testing.T) {
	for _, r := range rules {
		t.Run(r.name, func(t *testing.T) {
			for _, s := range samples() {
				proofs := 0
				s.eachChild(t, func(p position.Position, nodes *frame.Nodes, lane uint) {
					proofs += r.check(t, s.geometry, p, s.oracle.Score(p), nodes, lane)
				})
				if proofs < 20 {
					t.Errorf("%v: the bound proved only %d targets", s.geometry.Size(), proofs)
				}
			}
		})
	}
}

func foldedKey(g *frame.Geometry, s *steps, p position.Position) uint128.Uint128 {
	root, nodes := frame.NewRoot(g, p), new(frame.Nodes)
	nodes.SetRoot(&root, 0)
	s.foldedKey(g, nodes, 0)
	return nodes.Key.At(0)
}

func TestMirrorFoldingMergesMirrorImagesOnly(t *testing.T) {
	for _, s := range samples() {
		g := frame.NewGeometry(s.geometry.Size(), false)
		for _, p := range s.positions[:min(len(s.positions), 5000)] {
			key := foldedKey(g, s.steps, p)
			if key != foldedKey(g, s.steps, p.Mirror()) || key.Len() > g.KeyBits() {
				t.Fatalf("key %x is too long, or not the mirror image's\n%v", key, p)
			}
			if board := g.Board(key, p.ToMove() == position.Yellow); board != p.Board() && board != p.Mirror().Board() {
				t.Fatalf("key %x stands for another board than\n%v", key, p)
			}
		}
	}
}

func TestDeadDiscMergingKeepsScores(t *testing.T) {
	for _, s := range samples() {
		first, merges := map[uint128.Uint128]position.Position{}, 0
		for _, p := range s.positions {
			key := foldedKey(s.geometry, s.steps, p)
			other, known := first[key]
			switch {
			case !known:
				first[key] = p
			case s.oracle[p] != s.oracle[other]:
				t.Fatalf("scores %d and %d share a key\n%v\n\n%v", s.oracle[p], s.oracle[other], p, other)
			case other != p.Mirror():
				merges++
			}
		}
		if merges < 20 {
			t.Errorf("%v: only %d positions were merged", s.geometry.Size(), merges)
		}
	}
}

// Recolouring dead discs one at a time would merge these two.
func TestTwoDeadDiscsMayBlockOneLine(t *testing.T) {
	one, two := fromDigits(t, "41121111232434333346445655757556776776"), fromDigits(t, "41121111232434333346445655656577576777")
	if oracle := (minimax.Oracle{}); oracle.Score(one) != 1 || oracle.Score(two) != 2 {
		t.Fatalf("the scores are %d and %d, want 1 and 2", oracle.Score(one), oracle.Score(two))
	}
	if g := frame.NewGeometry(position.Standard(), true); foldedKey(g, &narrowSteps, one) == foldedKey(g, &narrowSteps, two) {
		t.Error("they share a key")
	}
}
