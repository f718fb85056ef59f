package checker

import "math/bits"

// cells is a set of cells, as a number of 128 bits. A cell's bit is
// column x (height+1) + row. On 7x6:
//
//	6 13 20 27 34 41 48   <- no cells: these bits keep lines from crossing an edge
//	5 12 19 26 33 40 47
//	4 11 18 25 32 39 46
//	3 10 17 24 31 38 45
//	2  9 16 23 30 37 44
//	1  8 15 22 29 36 43
//	0  7 14 21 28 35 42
type cells struct{ low, high uint64 }

func cell(bit int) cells {
	if bit < 64 {
		return cells{low: 1 << bit}
	}
	return cells{high: 1 << (bit - 64)}
}

func (a cells) and(b cells) cells     { return cells{a.low & b.low, a.high & b.high} }
func (a cells) or(b cells) cells      { return cells{a.low | b.low, a.high | b.high} }
func (a cells) xor(b cells) cells     { return cells{a.low ^ b.low, a.high ^ b.high} }
func (a cells) without(b cells) cells { return cells{a.low &^ b.low, a.high &^ b.high} }
func (a cells) any() bool             { return a.low|a.high != 0 }
func (a cells) count() int            { return bits.OnesCount64(a.low) + bits.OnesCount64(a.high) }

// up and down move every cell by 0 to 63 bits. One bit is one row.
func (a cells) up(n int) cells {
	return cells{a.low << (n & 63), a.high<<(n&63) | a.low>>1>>((63-n)&63)}
}
func (a cells) down(n int) cells {
	return cells{a.low>>(n&63) | a.high<<1<<((63-n)&63), a.high >> (n & 63)}
}

func (a cells) minus(b cells) cells {
	low, borrow := bits.Sub64(a.low, b.low, 0)
	return cells{low, a.high - b.high - borrow}
}

// lines returns the first cell of every four in a row whose bits are step apart.
func (a cells) lines(step int) cells {
	pairs := a.and(a.down(step))
	return pairs.and(pairs.down(2 * step))
}
