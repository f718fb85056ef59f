package encoding

import (
	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// weights computes any key that is a sum of one weight for each disc, which
// most are. It holds the sum for every value of every byte of a board, so a key
// costs one load and one addition a byte whatever the bit order or the base.
type weights struct {
	low  wordPair
	high *wordPair // nil if the board fits the low words
}

// wordPair covers 64 bits of both players' bitboards.
type wordPair struct{ yellow, red byteSums }

// byteSums holds, for each byte of a word, the weight of each set of its bits.
type byteSums [8][256]uint128.Uint128

// weightFunc returns what a player's disc in a cell adds to the key.
type weightFunc func(cell int, owner position.Player) uint128.Uint128

func newWeights(size position.Size, weight weightFunc) *weights {
	return tabulate(size, weight, uint128.Uint128.Add)
}

// tabulate fills the tables, joining weights with combine.
func tabulate(size position.Size, weight weightFunc, combine func(a, b uint128.Uint128) uint128.Uint128) *weights {
	w := new(weights)
	if size.Width()*size.Stride() > 64 {
		w.high = new(wordPair)
	}
	for cell, bitboard := range newCells(size).bits {
		pair, bit := &w.low, bitboard.Len()-1
		if bit >= 64 {
			pair = w.high
		}
		include := func(sums *byteSums, owner position.Player) {
			table, added := &sums[bit/8%8], weight(cell, owner)
			for set := range table {
				if set>>(bit%8)&1 != 0 {
					table[set] = combine(table[set], added)
				}
			}
		}
		include(&pair.yellow, position.Yellow)
		include(&pair.red, position.Red)
	}
	return w
}

func (w *weights) key(b position.Board) uint128.Uint128 {
	sum := w.low.yellow.sum(b.Yellow.Lo).Add(w.low.red.sum(b.Red.Lo))
	if w.high != nil {
		sum = sum.Add(w.high.yellow.sum(b.Yellow.Hi)).Add(w.high.red.sum(b.Red.Hi))
	}
	return sum
}

func (t *byteSums) sum(word uint64) uint128.Uint128 {
	return t[0][byte(word)].Add(t[1][byte(word>>8)]).Add(t[2][byte(word>>16)]).Add(t[3][byte(word>>24)]).
		Add(t[4][byte(word>>32)]).Add(t[5][byte(word>>40)]).Add(t[6][byte(word>>48)]).Add(t[7][byte(word>>56)])
}
