package kernel

import (
	"testing"

	"github.com/c4solve/c4solve/position"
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
	{"undercut, even", failsByUndercut, func(empties int64) bool { return empties%2 == 0 }},
	{"undercut, odd", failsByUndercut, func(empties int64) bool { return empties%2 == 1 }},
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
