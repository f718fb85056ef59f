package encoding

import (
	"fmt"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

var twoBit = Encoding{
	name:    "twobit",
	summary: "two bits a cell: 00 empty, 10 yellow, 11 red",
	maxBits: twoBitsACell,
	bind:    bindTwoBit,
}

// Padded on the right, a rows key is the twobit key: only its length differs.
var rows = Encoding{
	name:    "rows",
	summary: "twobit without the empty rows on top",
	maxBits: twoBitsACell,
	bind:    bindTwoBit,
	length: func(p position.Position) int {
		width := p.Size().Width()
		return 2 * width * ((cellsInUse(p) + width - 1) / width)
	},
}

func twoBitsACell(size position.Size) int { return 2 * size.Cells() }

// cellsInUse returns the number of cells up to and including the last disc.
func cellsInUse(p position.Position) int {
	width, used := p.Size().Width(), 0
	for column := range width {
		used = max(used, (p.ColumnHeight(column)-1)*width+column+1)
	}
	return used
}

type twoBitScheme struct {
	weights
	cells cells
}

func bindTwoBit(size position.Size) scheme {
	return &twoBitScheme{twoBitWeights(size, twoBitsACell(size)), newCells(size)}
}

// twoBitWeights puts the first cell at the top of a number of that many bits.
func twoBitWeights(size position.Size, bits int) weights {
	return newWeights(size, func(cell int, owner position.Player) uint128.Uint128 {
		return uint128.From64(uint64(owner) + 1).Shl(bits - 2*(cell+1))
	}, uint128.Uint128.Add)
}

func (s *twoBitScheme) board(key uint128.Uint128) (position.Board, error) {
	var d discs
	key = key.Shl(MaxKeyBits - twoBitsACell(s.cells.size))
	for cell := 0; !key.IsZero(); cell++ {
		code := key.Hi >> 62
		if code == 0b01 {
			return position.Board{}, fmt.Errorf("%s has the unused code 01", s.cells.name(cell))
		}
		d.add(position.Player(max(code, 1)-1), s.cells.bits[cell])
		key = key.Shl(2)
	}
	return d.board(), nil
}

func (s *twoBitScheme) layout(position.Board) (spans []span) {
	for row := range s.cells.size.Height() {
		spans = append(spans, rowSpan(row, repeat(2, s.cells.size.Width())))
	}
	return spans
}
