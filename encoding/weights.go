package encoding

import (
	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// weights computes any key that is a sum of one weight for each disc, which
// most are. It holds the sum for every value of every byte of a board, so a key
// costs one load and one addition a byte, whatever the bit order or the base.
// Exactly one of the tables is set.
type weights struct {
	// byCode serves boards of one byte a column. It is indexed by the column
	// codes, which put both players in one word.
	byCode *byteSums
	bottom uint64
	// byWord serves the rest: Yellow's two words, and then Red's.
	byWord *[4]byteSums
}

// byteSums holds a sum for each value of each byte of a word. Without the
// padding every row would start in the same cache set, and the few entries
// that are in use would evict each other.
type byteSums [8][256 + 36]uint128.Uint128

// weightFunc returns what a player's disc in a cell adds to the key.
type weightFunc func(cell int, owner position.Player) uint128.Uint128

// joinFunc is the addition that a key uses.
type joinFunc func(a, b uint128.Uint128) uint128.Uint128

func newWeights(size position.Size, weight weightFunc, join joinFunc) weights {
	if hasByteColumns(size) {
		return weights{byCode: sumsByCode(size, weight, join), bottom: bottomRow(size).Lo}
	}
	return weights{byWord: sumsByWord(size, weight, join)}
}

func sumsByCode(size position.Size, weight weightFunc, join joinFunc) *byteSums {
	sums := new(byteSums)
	for cell := range size.Cells() {
		table, marker := &sums[cell%size.Width()], 1<<(cell/size.Width())
		yellow, red := weight(cell, position.Yellow), weight(cell, position.Red)
		// Put a disc on each stack that ends just below the cell.
		for code := marker; code < 2*marker; code++ {
			table[code+marker], table[code+2*marker] = join(table[code], yellow), join(table[code], red)
		}
	}
	return sums
}

func sumsByWord(size position.Size, weight weightFunc, join joinFunc) *[4]byteSums {
	sums := new([4]byteSums)
	for cell, bitboard := range newCells(size).bits {
		bit := bitboard.Len() - 1
		for player, owner := range []position.Player{position.Yellow, position.Red} {
			table, added := &sums[2*player+bit/64][bit/8%8], weight(cell, owner)
			for set := range 256 {
				if set>>(bit%8)&1 != 0 {
					table[set] = join(table[set], added)
				}
			}
		}
	}
	return sums
}

func (w *weights) key(b position.Board) uint128.Uint128 {
	if w.byCode != nil {
		return w.byCode.sum(byteColumnCodes(b, w.bottom))
	}
	t := w.byWord
	return t[0].sum(b.Yellow.Lo).Add(t[1].sum(b.Yellow.Hi)).Add(t[2].sum(b.Red.Lo)).Add(t[3].sum(b.Red.Hi))
}

func (t *byteSums) sum(word uint64) uint128.Uint128 {
	return t[0][byte(word)].Add(t[1][byte(word>>8)]).Add(t[2][byte(word>>16)]).Add(t[3][byte(word>>24)]).
		Add(t[4][byte(word>>32)]).Add(t[5][byte(word>>40)]).Add(t[6][byte(word>>48)]).Add(t[7][byte(word>>56)])
}
