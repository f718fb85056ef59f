package encoding

import (
	"fmt"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

var planes = Encoding{
	name:    "planes",
	summary: "one bit a cell for Yellow's discs, then one for Red's",
	maxBits: twoBitsACell,
	bind:    bindPlanes,
}

type planesScheme struct {
	weights
	cells cells
}

func bindPlanes(size position.Size) scheme {
	weight := func(cell int, owner position.Player) uint128.Uint128 {
		return uint128.Bit(size.Cells()*int(position.Red-owner+1) - 1 - cell)
	}
	return &planesScheme{newWeights(size, weight, uint128.Uint128.Add), newCells(size)}
}

func (s *planesScheme) board(key uint128.Uint128) (position.Board, error) {
	var d discs
	count := len(s.cells.bits)
	yellow, red := key.Shr(count).Lo, key.And(uint128.Ones(count)).Lo
	for cell := count - 1; yellow|red != 0; cell-- {
		if yellow&red&1 != 0 {
			return position.Board{}, fmt.Errorf("%s is set in both planes", s.cells.name(cell))
		}
		d.add(position.Player(yellow&1|red&1<<1), s.cells.bits[cell])
		yellow, red = yellow>>1, red>>1
	}
	return d.board(), nil
}

func (s *planesScheme) layout(position.Board) []span {
	byRow := repeat(s.cells.size.Width(), s.cells.size.Height())
	return []span{{"Yellow", NoRow, byRow}, {"Red", NoRow, byRow}}
}
