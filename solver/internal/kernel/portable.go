package kernel

import (
	"math/bits"

	"github.com/c4solve/c4solve/solver/internal/frame"
)

// steps is the rules compiled to Go for one shape. Each works on one lane.
type steps struct {
	// play and reply make a move, and report whether the next one is forced.
	play  func(*frame.Geometry, *frame.Nodes, uint, *frame.Columns, *frame.Nodes, uint) bool
	reply predicate

	rate, rateAttack func(*frame.Geometry, *frame.Nodes, uint, *frame.Columns, *frame.Nodes, uint)

	// Each static bound reports whether it proves that a child's mover reaches
	// the child's target, or fails to.
	reachesByCount, failsByCount, failsByClaims, failsByFollowUp predicate

	plainKey, foldedKey func(*frame.Geometry, *frame.Nodes, uint)
}

type predicate func(g *frame.Geometry, children *frame.Nodes, lane uint) bool

// expand is the portable kernel. It takes the moves one by one, and makes up for
// that by skipping work that a vector kernel does in every lane.
func (s *steps) expand(g *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint,
	children *frame.Nodes, lookup *frame.Lookup,
) (wins, open uint32) {
	target, key := parent.Target[index%frame.Lanes], s.plainKey
	if lookup.Fold {
		key = s.foldedKey
	}
	for lane := range uint(columns.Count) {
		for forced := s.play(g, children, lane, columns, parent, index); forced; {
			forced = s.reply(g, children, lane)
		}

		reaches := s.reachesByCount(g, children, lane)
		if !reaches && !s.fails(g, children, lane) {
			key(g, children, lane)
			open |= 1 << lane
		} else if sameMover := children.Target[lane%frame.Lanes] == target; reaches == sameMover {
			return 1 << lane, 0
		}
	}

	for rest := open; rest != 0 && open&(open-1) != 0; rest &= rest - 1 {
		lane := uint(bits.TrailingZeros32(rest))
		if s.rate(g, children, lane, columns, parent, index); target > 0 {
			s.rateAttack(g, children, lane, columns, parent, index)
		}
	}
	return 0, open
}

func (s *steps) fails(g *frame.Geometry, children *frame.Nodes, lane uint) bool {
	return s.failsByCount(g, children, lane) || s.failsByFollowUp(g, children, lane) || s.failsByClaims(g, children, lane)
}

// choose compiles to a conditional move.
func choose(condition bool, ifTrue, ifFalse uint64) uint64 {
	if condition {
		return ifTrue
	}
	return ifFalse
}
