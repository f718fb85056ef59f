package kernel

import (
	"testing"

	"github.com/c4solve/c4solve/internal/minimax"
	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// bound is one static bound under test.
type bound struct {
	holds   func(*steps) predicate
	reaches bool // what it claims of the target
	// applies is nil for a count. A pairing rule is asked only of a mover with a
	// choice, and here only where this accepts the number of empty cells.
	applies func(empties int64) bool
}

// checkBound asks a bound about every target at every node of the samples.
func checkBound(t *testing.T, b bound) {
	t.Helper()
	for _, s := range samples() {
		g, proofs := s.geometry, 0
		s.eachChild(t, func(p position.Position, nodes *frame.Nodes, lane uint) {
			empties, score := nodes.Empties[lane], int64(s.oracle.Score(p))
			if b.applies != nil && (nodes.Moves.At(lane).IsZero() || !b.applies(empties)) {
				return
			}
			for target := -empties/2 - 1; target <= empties/2+2; target++ {
				nodes.Target[lane] = target
				if !b.holds(s.steps)(g, nodes, lane) {
					continue
				}
				if (score >= target) != b.reaches {
					t.Fatalf("target %d is misjudged: the score is %d\n%v", target, score, p)
				}
				if b.applies == nil || !s.steps.failsByCount(g, nodes, lane) {
					proofs++
				}
			}
		})
		if proofs < 20 {
			t.Errorf("%v: the bound proved only %d targets", g.Size(), proofs)
		}
	}
}

func TestReachingByCountIsSound(t *testing.T) {
	checkBound(t, bound{holds: func(s *steps) predicate { return s.reachesByCount }, reaches: true})
}

func TestFailingByCountIsSound(t *testing.T) {
	checkBound(t, bound{holds: func(s *steps) predicate { return s.failsByCount }})
}

func TestFollowUpBoundIsSound(t *testing.T) {
	checkBound(t, bound{holds: func(s *steps) predicate { return s.failsByFollowUp }, applies: func(e int64) bool { return e%2 == 0 }})
}

func TestOddThreatBoundIsSound(t *testing.T) {
	checkBound(t, bound{holds: func(s *steps) predicate { return s.failsByFollowUp }, applies: func(e int64) bool { return e%2 == 1 }})
}

func TestClaimBoundIsSound(t *testing.T) {
	checkBound(t, bound{holds: func(s *steps) predicate { return s.failsByClaims }, applies: func(int64) bool { return true }})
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
