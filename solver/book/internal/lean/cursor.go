package lean

import (
	"math/bits"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
)

// cursor is the board of a slot, whether or not play reaches it. It moves fastest
// to the next slot, which as a rule has the same shape in other colours.
//
// Its sets of discs have a bit for each that was added to the root, as in [slots.Index.Unrank].
type cursor struct {
	index          *slots.Index
	slot, shapeEnd int // shapeEnd is the first slot of the next shape
	ply            int
	yellow         uint64

	yellowToMove bool
	// tops and floors are the highest and the lowest added disc of each column.
	tops, floors uint64
	// Of the lines of four cells, those with no added disc come to fixed in any colours.
	fixed     lineSum
	lines     [maxLines]line
	lineCount int
}

// maxLines is one for each direction from each cell of the largest board.
const maxLines = 4 * 120

// line is four cells in a row, and what it counts for if its added discs are of one colour.
type line struct {
	added           uint64
	ifYellow, ifRed lineSum
}

func (c *cursor) moveTo(slot int) {
	if slot == c.slot+1 && slot < c.shapeEnd {
		// Gosper's step: the next number with as many bits set.
		ripple := c.yellow + c.yellow&-c.yellow
		c.slot, c.yellow = slot, ripple|(c.yellow^ripple)>>2>>bits.TrailingZeros64(c.yellow)
		return
	}
	x := c.index
	var added [slots.MaxWidth]int
	c.ply, added, c.yellow = x.Unrank(slot)
	c.slot, c.shapeEnd = slot, slot+x.Colourings(c.ply)-(slot-x.Start[c.ply])%x.Colourings(c.ply)
	c.yellowToMove = (x.Root.Discs()+c.ply)%2 == 0
	c.setShape(&added)
}

// cell is what one cell brings to the lines through it, or the sum of those of a line.
type cell struct {
	added                   uint64
	yellows, reds, playable int8 // the colours are those of the root's discs
}

func (c *cursor) setShape(added *[slots.MaxWidth]int) {
	var cells [slots.MaxWidth][slots.MaxHeight + 1]cell
	size, next := c.index.Root.Size(), uint64(1)
	c.tops, c.floors, c.fixed, c.lineCount = 0, 0, 0, 0
	for column, base := range c.index.Base[:size.Width()] {
		for row := range base.Height {
			yellow := int8(base.Yellow >> row & 1)
			cells[column][row] = cell{yellows: yellow, reds: 1 - yellow}
		}
		for i := range added[column] {
			cells[column][base.Height+i].added = next << i
		}
		cells[column][base.Height+added[column]].playable = 1
		if added[column] > 0 {
			c.floors |= next
			next <<= added[column]
			c.tops |= next >> 1
		}
	}
	for _, step := range [...]struct{ right, up int }{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		for column := range size.Width() - 3*step.right {
			for row := max(-3*step.up, 0); row < size.Height()-max(3*step.up, 0); row++ {
				var sum cell
				for i := range 4 {
					one := cells[column+i*step.right][row+i*step.up]
					sum = cell{sum.added | one.added, sum.yellows + one.yellows, sum.reds + one.reds, sum.playable + one.playable}
				}
				c.addLine(sum)
			}
		}
	}
}

func (c *cursor) addLine(cells cell) {
	l, discs := line{added: cells.added}, bits.OnesCount64(cells.added)+int(cells.yellows+cells.reds)
	if cells.reds == 0 {
		l.ifYellow = openLine(position.Yellow, c.yellowToMove, discs, int(cells.playable))
	}
	if cells.yellows == 0 && discs > 0 {
		l.ifRed = openLine(position.Red, !c.yellowToMove, discs, int(cells.playable))
	}
	if l.added == 0 {
		c.fixed += l.ifYellow + l.ifRed
		return
	}
	c.lines[c.lineCount] = l
	c.lineCount++
}

// sumLines adds up the lines that hold discs of at most one colour.
func (c *cursor) sumLines() lineSum {
	sum, yellow := c.fixed, c.yellow
	for _, l := range c.lines[:c.lineCount] {
		var term lineSum // Assignments this plain compile to no branch.
		if l.added&yellow == 0 {
			term = l.ifRed
		}
		if l.added&^yellow == 0 {
			term = l.ifYellow
		}
		sum += term
	}
	return sum
}

// lastMovers returns the discs of the player who moved last, among other bits.
func (c *cursor) lastMovers() uint64 {
	if c.yellowToMove {
		return ^c.yellow
	}
	return c.yellow
}

// lift returns the tops once the lowest bit of choices is taken off the board.
func (c *cursor) lift(tops, choices uint64) uint64 {
	disc := choices & -choices
	return tops ^ disc | disc&^c.floors>>1
}

// undo reports whether it finds, within so many steps, a way to take back all the
// discs under tops in alternate colours. It returns the steps that are left.
func (c *cursor) undo(tops, lastMovers uint64, steps int) (found bool, left int) {
	if tops == 0 {
		return true, steps
	}
	// A disc that uncovers one of the other colour is sure to leave a next step.
	uncovering := ^lastMovers << 1 &^ c.floors
	for _, choices := range [...]uint64{tops & lastMovers & uncovering, tops & lastMovers &^ uncovering} {
		for ; choices != 0 && steps > 0; choices &= choices - 1 {
			found, steps = c.undo(c.lift(tops, choices), ^lastMovers, steps-1)
			if found {
				return true, steps
			}
		}
	}
	return false, steps
}

// countOrders counts all the ways that undo looks for. known holds the count for each tops so far.
func (c *cursor) countOrders(tops, lastMovers uint64, known map[uint64]uint64) uint64 {
	if tops == 0 {
		return 1
	}
	orders, ok := known[tops]
	if !ok {
		for choices := tops & lastMovers; choices != 0; choices &= choices - 1 {
			orders += c.countOrders(c.lift(tops, choices), ^lastMovers, known)
		}
		known[tops] = orders
	}
	return orders
}
