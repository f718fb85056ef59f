package encoding

import (
	"fmt"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// cells relates the cell order of keys to the bit order of bitboards.
type cells struct {
	size position.Size
	bits []uint128.Uint128 // the bitboard of each cell
}

func newCells(size position.Size) cells {
	bits := make([]uint128.Uint128, size.Cells())
	for cell := range bits {
		bits[cell] = uint128.Bit(cell%size.Width()*size.Stride() + cell/size.Width())
	}
	return cells{size, bits}
}

// name describes a cell in an error.
func (c cells) name(cell int) string {
	return fmt.Sprintf("column %d, row %d", cell%c.size.Width()+1, cell/c.size.Width()+1)
}

// discs collects a board. It is indexed by player, so that a decoder can file
// each cell, empty or not, without a branch.
type discs [position.Red + 1]uint128.Uint128

func (d *discs) add(owner position.Player, cells uint128.Uint128) { d[owner] = d[owner].Or(cells) }

func (d *discs) board() position.Board {
	return position.Board{Yellow: position.Bitboard(d[position.Yellow]), Red: position.Bitboard(d[position.Red])}
}

func occupied(b position.Board) uint128.Uint128 {
	return uint128.Uint128(b.Yellow).Or(uint128.Uint128(b.Red))
}
