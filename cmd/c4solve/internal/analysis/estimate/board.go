package estimate

import (
	"math/bits"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// cells is a set of cells, laid out as a [position.Bitboard].
type cells = uint128.Uint128

// up and down shift by 1 to 63 bits, which takes half the work of any shift.
func up(c cells, n uint) cells { return cells{Lo: c.Lo << (n & 63), Hi: c.Hi<<(n&63) | c.Lo>>(-n&63)} }

func down(c cells, n uint) cells {
	return cells{Lo: c.Lo>>(n&63) | c.Hi<<(-n&63), Hi: c.Hi >> (n & 63)}
}

// first returns the index of the lowest cell in a set.
func first(c cells) int {
	if c.Lo != 0 {
		return bits.TrailingZeros64(c.Lo)
	}
	return 64 + bits.TrailingZeros64(c.Hi)
}

// geometry is the masks of one size of board.
type geometry struct {
	all, bottom, aboveTop cells
	// closerRows are the top row and every second one below it, and openerRows the
	// others. If all else fills first, those cells go to the closer and the opener.
	closerRows, openerRows cells
	// steps lead along a row and both diagonals.
	steps [3]uint
	// centrality ranks each cell's column, highest in the middle.
	centrality [128]int32
}

func newGeometry(size position.Size) (g geometry) {
	stride := size.Stride()
	g.steps = [...]uint{uint(stride), uint(stride - 1), uint(stride + 1)}
	for column := range size.Width() {
		g.bottom = g.bottom.Or(uint128.Bit(column * stride))
		for row := range size.Height() {
			cell := column*stride + row
			if (size.Height()-row)%2 == 1 {
				g.closerRows = g.closerRows.Or(uint128.Bit(cell))
			} else {
				g.openerRows = g.openerRows.Or(uint128.Bit(cell))
			}
			g.centrality[cell] = int32(min(column, size.Width()-1-column))
		}
	}
	g.all, g.aboveTop = g.closerRows.Or(g.openerRows), g.bottom.Shl(size.Height())
	return g
}

// threatsOf returns the empty cells that would give those discs four in a row.
func (g *geometry) threatsOf(discs, empty cells) cells {
	threats := up(discs, 1).And(up(discs, 2)).And(up(discs, 3))
	for _, step := range &g.steps {
		before, after := up(discs, step), down(discs, step)
		threats = threats.Or(before.And(up(discs, 2*step)).And(up(discs, 3*step).Or(after)))
		threats = threats.Or(after.And(down(discs, 2*step)).And(down(discs, 3*step).Or(before)))
	}
	return threats.And(empty)
}

// upToLowest returns the cells of each column up to and including the lowest of
// the set, or the whole column if it has none.
func (g *geometry) upToLowest(set cells) cells {
	set = set.Or(g.aboveTop)
	return set.Sub(g.bottom).Xor(set).And(g.all)
}

// side is one player's discs, and the empty cells where they would win.
type side struct{ discs, threats cells }

// board is an unfinished position.
type board struct {
	mover, waiter side
	empties       int
}

func (g *geometry) boardOf(p position.Position) board {
	mover, waiter := cells(p.Board().Yellow), cells(p.Board().Red)
	if p.ToMove() == position.Red {
		mover, waiter = waiter, mover
	}
	empty := g.all.AndNot(mover.Or(waiter))
	return board{side{mover, g.threatsOf(mover, empty)}, side{waiter, g.threatsOf(waiter, empty)}, empty.OnesCount()}
}

func (g *geometry) playable(b *board) cells {
	return b.mover.discs.Or(b.waiter.discs).Add(g.bottom).And(g.all)
}

// safeMoves returns the moves that do not let the waiter win at once.
func (g *geometry) safeMoves(b *board) cells {
	moves := g.playable(b)
	switch blocks := moves.And(b.waiter.threats); {
	case blocks.IsZero():
	case blocks.OnesCount() == 1:
		moves = blocks
	default:
		return cells{}
	}
	return moves.AndNot(down(b.waiter.threats, 1))
}

// play sets next to the board after a move that does not win.
func (g *geometry) play(b *board, move cells, next *board) {
	discs := b.mover.discs.Or(move)
	next.mover = side{b.waiter.discs, b.waiter.threats.AndNot(move)}
	next.waiter = side{discs, g.threatsOf(discs, g.all.AndNot(discs.Or(b.waiter.discs)))}
	next.empties = b.empties - 1
}

// hash mixes a key that is unique to the position.
func (b *board) hash() uint64 {
	key := b.mover.discs.Or(b.waiter.discs).Add(b.mover.discs)
	high, low := bits.Mul64(key.Lo^0x9e3779b97f4a7c15, key.Hi^0xc2b2ae3d27d4eb4f)
	return (high ^ low) * 0xff51afd7ed558ccd
}
