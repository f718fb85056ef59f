package slots

import "github.com/c4solve/c4solve/position"

// shapes counts and ranks the ways to spread discs over the room that a root
// leaves in its columns, whatever their colours.
//
// It reads the columns in pairs from the outside in, so that mirror images can
// be folded with no table of shapes. Below a symmetric root, only the shapes
// whose outermost unequal pair is taller on the left are counted.
type shapes struct {
	width  int
	folded bool
	pairs  []columnPair
}

// columnPair is a column and its opposite. The centre column of an odd width
// pairs with a column that has no room.
type columnPair struct {
	leftRoom, rightRoom int
	// inside[n] is the number of ways to put n discs between the two columns;
	// insideFolded[n] counts mirror images once.
	inside, insideFolded []int
}

func newShapes(root position.Position, depth int) *shapes {
	size := root.Size()
	s := &shapes{width: size.Width(), folded: root == root.Mirror(), pairs: make([]columnPair, (size.Width()+1)/2)}
	ways := make([]int, depth+1)
	ways[0] = 1
	waysFolded := ways
	for left := len(s.pairs) - 1; left >= 0; left-- {
		pair := columnPair{leftRoom: size.Height() - root.ColumnHeight(left), inside: ways, insideFolded: waysFolded}
		if right := s.width - 1 - left; right != left {
			pair.rightRoom = size.Height() - root.ColumnHeight(right)
		}
		s.pairs[left] = pair
		ways, waysFolded = make([]int, depth+1), make([]int, depth+1)
		for discs := range depth + 1 {
			ways[discs], waysFolded[discs] = pair.count(discs, false), pair.count(discs, true)
		}
	}
	return s
}

// count returns the number of shapes with that many discs.
func (s *shapes) count(discs int) int { return s.pairs[0].count(discs, s.folded) }

// rank returns a shape's place among those with as many discs, and false if it
// is the mirror image that is folded away.
func (s *shapes) rank(added *Stacks, discs int) (int, bool) {
	rank, symmetric := 0, s.folded
	for i := range s.pairs {
		left, right := added[i].Height, 0
		if opposite := s.width - 1 - i; opposite != i {
			right = added[opposite].Height
		}
		if symmetric && left < right {
			return 0, false
		}
		rank += s.pairs[i].countBefore(left, right, discs, symmetric)
		discs -= left + right
		symmetric = symmetric && left == right
	}
	return rank, true
}

// unrank returns the discs in each column of the shape that has that rank.
func (s *shapes) unrank(rank, discs int) (added [MaxWidth]int) {
	symmetric := s.folded
	for i := range s.pairs {
		var left, right int
		left, right, rank = s.pairs[i].find(rank, discs, symmetric)
		added[s.width-1-i] = right
		added[i] = left // second, since the centre is its own opposite
		discs -= left + right
		symmetric = symmetric && left == right
	}
	return added
}

// count returns the ways to put discs in and between the two columns. With
// symmetric, all pairs further out are level, so mirror images count once.
func (c *columnPair) count(discs int, symmetric bool) int {
	return c.countBefore(c.leftRoom, c.rightRoom+1, discs, symmetric)
}

// countBefore counts those ways in which the pair's heights sort before (left, right).
func (c *columnPair) countBefore(left, right, discs int, symmetric bool) (ways int) {
	for l := range left + 1 {
		end := c.rightRoom + 1
		if l == left {
			end = right
		}
		for r := range min(end, discs-l+1) {
			ways += c.countWith(l, r, discs, symmetric)
		}
	}
	return ways
}

// countWith counts those ways in which the pair's heights are (left, right).
func (c *columnPair) countWith(left, right, discs int, symmetric bool) int {
	switch {
	case !symmetric || left > right:
		return c.inside[discs-left-right]
	case left == right:
		return c.insideFolded[discs-left-right]
	default:
		return 0
	}
}

// find returns the pair's heights in the way of that rank, and the rank of what lies between them.
func (c *columnPair) find(rank, discs int, symmetric bool) (left, right, inside int) {
	for left = 0; ; left++ {
		for right = range min(c.rightRoom, discs-left) + 1 {
			ways := c.countWith(left, right, discs, symmetric)
			if rank < ways {
				return left, right, rank
			}
			rank -= ways
		}
	}
}
