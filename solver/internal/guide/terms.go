package guide

import (
	"math/bits"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// Sight is how many empty cells of each column the network sees.
const Sight = 6

// A cell's place is its rise above the column's playable cell, counted up to
// Rises - 1, and whether it has the top row's parity.
const (
	Rises  = 4
	places = 2 * Rises
)

// In a line, a cell is one of five kinds: a disc, playable, one above that, or higher
// with either parity. Each has a code, such that the sum for three cells tells their kinds.
var placeCodes = [places]uint8{1, 1, 4, 4, 16, 64, 16, 64}

// mixes is how many sums three cells have, and mixOf numbers them.
const mixes = 35

var mixOf = func() (numbers [256]uint8) {
	next := uint8(0)
	for sum := range numbers {
		if sum&3+sum>>2&3+sum>>4&3+sum>>6 <= 3 {
			numbers[sum] = next
			next++
		}
	}
	return numbers
}()

// The slopes of lines. A rising line and a falling one are mirror images, and count alike.
const (
	vertical = iota
	level
	diagonal
	slopes
)

// A role has a row of weights for each place, and for each player a row for each kind of
// line through a cell, and for a threat under, in or over it.
const (
	lineRows   = slopes * places * mixes
	playerRows = lineRows + 3*places
	termRows   = places + 2*playerRows
)

// Term adds a row of weights to the channels of a cell.
type Term struct{ Cell, Row uint16 }

// Column is the empty cells of one column that the network sees.
type Column struct{ First, Count int }

// View is a node as the network's first layer takes it.
type View struct {
	Role    Role
	Columns []Column
	Terms   []Term

	columns [frame.Lanes]Column
	terms   [maxTerms]Term
	// place and code are valid for the cells in sight. A disc's code is 0.
	place, code [128]uint8
}

// maxTerms is ample: no board has 300 lines or 128 cells.
const maxTerms = 4096

// Look fills the view with a node.
func (v *View) Look(g *frame.Geometry, node *frame.Node) {
	v.Role, v.Terms = roleOf(node), v.terms[:0]
	inSight := v.placeCells(g, node.Mover.Or(node.Waiter))
	v.addPlayer(g, places, node.Mover, node.MoverThreats, inSight)
	v.addPlayer(g, places+playerRows, node.Waiter, node.WaiterThreats, inSight)
}

// placeCells adds the term for each cell's place, and returns the cells in sight.
func (v *View) placeCells(g *frame.Geometry, occupied uint128.Uint128) (inSight uint128.Uint128) {
	height, stride := g.Size().Height(), g.Size().Stride()
	v.Columns, v.code = v.columns[:g.Size().Width()], [128]uint8{}
	for i := range v.Columns {
		filled := bits.TrailingZeros64(^occupied.Shr(i * stride).Lo)
		column := Column{First: i*stride + filled, Count: min(height-filled, Sight)}
		for rise := range column.Count {
			cell, place := uint8(column.First+rise)%128, uint8(2*min(rise, Rises-1)+(height-filled-rise)%2)
			v.place[cell], v.code[cell] = place, placeCodes[place%places]
			v.Terms = append(v.Terms, Term{uint16(cell), uint16(place)})
		}
		v.Columns[i] = column
		inSight = inSight.Or(uint128.From64(1<<column.Count - 1).Shl(column.First))
	}
	return inSight
}

// addPlayer adds the terms for a player's threats, and for the lines in sight that the
// player can still complete and that hold none of those.
func (v *View) addPlayer(g *frame.Geometry, firstRow uint16, discs, threats, inSight uint128.Uint128) {
	for i, cells := range [...]uint128.Uint128{threats.Shl(1), threats, threats.Shr(1)} {
		for cell := range cells.And(inSight).Bits {
			v.Terms = append(v.Terms, Term{uint16(cell), firstRow + lineRows + uint16(i)*places + uint16(v.place[cell%128])})
		}
	}
	usable, stride := discs.Or(inSight.AndNot(threats)), g.Size().Stride()
	v.addLines(firstRow+vertical*places*mixes, usable, 1)
	v.addLines(firstRow+level*places*mixes, usable, stride)
	v.addLines(firstRow+diagonal*places*mixes, usable, stride-1)
	v.addLines(firstRow+diagonal*places*mixes, usable, stride+1)
}

// addLines adds a term for each empty cell of each line within usable whose cells are step bits apart.
func (v *View) addLines(firstRow uint16, usable uint128.Uint128, step int) {
	pairs := usable.And(usable.Shr(step))
	count := len(v.Terms)
	for first := range pairs.And(pairs.Shr(2 * step)).Bits {
		cells := [4]uint8{uint8(first), uint8(first + step), uint8(first + 2*step), uint8(first + 3*step)}
		// The sum may wrap around, but taking one code away brings it back.
		sum := v.code[cells[0]%128] + v.code[cells[1]%128] + v.code[cells[2]%128] + v.code[cells[3]%128]
		for _, cell := range cells {
			code := v.code[cell%128]
			// A disc's term is overwritten by the next, which is faster than a branch.
			v.terms[count%maxTerms] = Term{uint16(cell), firstRow + uint16(v.place[cell%128])*mixes + uint16(mixOf[sum-code])}
			count += (int(code) + 255) >> 8
		}
	}
	v.Terms = v.terms[:count]
}
