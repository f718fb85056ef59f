package frame

import (
	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// Geometry is the masks and shifts that describe one board size to a kernel.
type Geometry struct {
	// Cells is the whole board, and Bottom its lowest row.
	Cells, Bottom uint128.Uint128
	// Guards is the last bit before each next column. No cell lies there, so it
	// stops the carries and borrows that work on all columns at once.
	Guards uint128.Uint128
	// UnderGuards is all other bits of the columns.
	UnderGuards uint128.Uint128
	// FromCentre is the central column and those to its right.
	FromCentre uint128.Uint128
	// TopParity is the top row and every second row below it. Parity counted from
	// the top keeps the pairing rules true on odd heights.
	TopParity uint128.Uint128
	// Mergeable is the cells whose dead discs a folded key may recolour.
	Mergeable uint128.Uint128
	// Steps[d][i] is the distance in bits from a cell to the one i+1 further along
	// a line that falls (d = 0), is level (1) or rises (2) to the right.
	Steps [3][3]uint64
	// StepsFrom64 is 64 less each of those, for the bits that cross between two words.
	StepsFrom64 [3][3]uint64
	// Mirror, applied in order, reverses the columns.
	Mirror [4]Swap

	size position.Size
	// sinking[i] is the bits that stay in their column when moved down 2^i rows.
	sinking []uint128.Uint128
}

// Swap exchanges the bits in Mask with those Distance above them.
type Swap struct {
	Mask     uint128.Uint128
	Distance uint64
}

// NewGeometry describes a board size.
func NewGeometry(size position.Size, mergeDeadDiscs bool) *Geometry {
	width, height, stride := size.Width(), size.Height(), size.Stride()
	g := &Geometry{size: size}
	for column := range width {
		g.Bottom = g.Bottom.Or(uint128.Bit(column * stride))
	}
	lowRows := func(n int) uint128.Uint128 { return g.Bottom.Mul64(1<<n - 1) }
	g.Cells = lowRows(height)
	g.Guards = g.Bottom.Shl(stride - 1)
	g.UnderGuards = g.Guards.Sub(g.Bottom)
	g.FromCentre = g.Cells.AndNot(uint128.Ones((width - 1) / 2 * stride))
	for row := height - 1; row >= 0; row -= 2 {
		g.TopParity = g.TopParity.Or(g.Bottom.Shl(row))
	}
	if mergeDeadDiscs {
		g.Mergeable = g.Cells
	}
	for d := range g.Steps {
		for i := range g.Steps[d] {
			g.Steps[d][i] = uint64((stride - 1 + d) * (i + 1))
			g.StepsFrom64[d][i] = 64 - g.Steps[d][i]
		}
	}
	for rows := 1; rows <= height; rows *= 2 {
		g.sinking = append(g.sinking, lowRows(height+1-rows))
	}
	g.planMirror()
	return g
}

// planMirror swaps the halves of the board, then the halves of each half, and
// so on. The middle column of an odd run is already in place.
func (g *Geometry) planMirror() {
	stride, run, starts := g.size.Stride(), g.size.Width(), []int{0}
	for i := range g.Mirror {
		half := run / 2
		swap := Swap{Distance: uint64(max(run-half, 1) * stride)}
		for _, start := range starts {
			swap.Mask = swap.Mask.Or(uint128.Ones(half * stride).Shl(start * stride))
			starts = append(starts, start+run-half)
		}
		g.Mirror[i], run = swap, half
	}
}

// Size returns the board that g describes.
func (g *Geometry) Size() position.Size { return g.size }

// KeyBits returns the length of a node's Key.
func (g *Geometry) KeyBits() int { return g.Cells.Len() + 1 }

// Column returns the cells of one column.
func (g *Geometry) Column(column int) uint128.Uint128 {
	return uint128.Ones(g.size.Height()).Shl(column * g.size.Stride())
}

// Board returns the discs that a node's Key stands for.
func (g *Geometry) Board(key uint128.Uint128, yellowToMove bool) position.Board {
	// The marker is the highest bit of its column: every cell below it is occupied.
	filled := key
	for i, stays := range g.sinking {
		filled = filled.Or(filled.Shr(1 << i).And(stays))
	}
	occupied := filled.Shr(1).And(g.Cells)
	yellow := occupied.AndNot(key)
	if yellowToMove {
		yellow = occupied.And(key)
	}
	return position.Board{Yellow: position.Bitboard(yellow), Red: position.Bitboard(occupied.Xor(yellow))}
}
