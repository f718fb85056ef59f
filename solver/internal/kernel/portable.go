package kernel

import "github.com/c4solve/c4solve/solver/internal/frame"

// steps is the rules compiled to Go for one shape. Each works on one lane.
type steps struct {
	// play and reply make a move, and report whether the next one is forced.
	play  func(*frame.Geometry, *frame.Nodes, uint, *frame.Columns, *frame.Nodes, uint) bool
	reply func(*frame.Geometry, *frame.Nodes, uint) bool
	// judge returns the first of some bounds that holds for a child, or 0.
	judge func(*frame.Geometry, *frame.Nodes, uint, bound) bound

	plainKey, liveKey, foldedKey func(*frame.Geometry, *frame.Nodes, uint)
	rate, rateAttack             func(*frame.Geometry, *frame.Nodes, uint, *frame.Columns, *frame.Nodes, uint)
	describeLane                 func(*frame.Geometry, *frame.Nodes, uint, *frame.Columns, *frame.Nodes, uint, *frame.Features)
}

// bound is a set of static bounds. Each proves that a child's mover reaches the
// child's target, or fails to.
type bound uint8

const (
	reachesByCount bound = 1 << iota
	failsByCount
	failsByFollowUp
	failsByUndercut
	failsByClaims
	everyBound = reachesByCount | failsByCount | failsByFollowUp | failsByUndercut | failsByClaims
)

// expand is the portable kernel. It takes the moves one by one, and makes up for
// that by skipping work that a vector kernel does in every lane.
func (s *steps) expand(g *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint,
	children *frame.Nodes, lookup *frame.Lookup,
) (wins, open uint32) {
	target := parent.Target[index%frame.Lanes]
	for lane := range uint(columns.Count) {
		for forced := s.play(g, children, lane, columns, parent, index); forced; {
			forced = s.reply(g, children, lane)
		}
		sameMover := children.Target[lane%frame.Lanes] == target
		switch proven := s.judge(g, children, lane, everyBound); {
		case proven == 0:
			open |= 1 << (lane % frame.Lanes)
		case (proven == reachesByCount) == sameMover:
			return 1 << (lane % frame.Lanes), 0
		}
	}

	hasChoice := open&(open-1) != 0
	for rest := open; rest != 0; rest &= rest - 1 {
		lane := frame.Lowest(rest)
		switch lookup.Keys {
		case frame.PlainKeys:
			s.plainKey(g, children, lane)
		case frame.LiveKeys:
			s.liveKey(g, children, lane)
		case frame.FoldedKeys:
			s.foldedKey(g, children, lane)
		}
		prefetch(lookup.Placement.Line(children, lane))
		if hasChoice {
			s.rate(g, children, lane, columns, parent, index)
			if target > 0 {
				s.rateAttack(g, children, lane, columns, parent, index)
			}
		}
	}
	return 0, open
}

func (s *steps) describe(g *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint,
	children *frame.Nodes, features *frame.Features, open uint32,
) {
	for ; open != 0; open &= open - 1 {
		s.describeLane(g, children, frame.Lowest(open), columns, parent, index, features)
	}
}

// choose compiles to a conditional move.
func choose(condition bool, ifTrue, ifFalse uint64) uint64 {
	if condition {
		return ifTrue
	}
	return ifFalse
}
