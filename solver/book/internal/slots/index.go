// Package slots numbers the boards below a root, so that a book needs no keys. It also
// walks those that play reaches, and packs their scores.
package slots

import (
	"math/bits"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// No board has more columns or rows than these.
const (
	MaxWidth  = 16
	MaxHeight = 16
)

// Stack is the discs of one column. Bit i of yellow is set if the disc i places
// from the bottom is yellow.
type Stack struct {
	Height int
	Yellow uint32
}

// Stacks is a board, or the discs that were added to one, column by column.
type Stacks [MaxWidth]Stack

// StacksOf returns the columns of a position.
func StacksOf(p position.Position) (s Stacks) {
	size, board := p.Size(), p.Board()
	yellow, red := uint128.Uint128(board.Yellow), uint128.Uint128(board.Red)
	occupied, stride, cells := yellow.Or(red), size.Stride(), uint32(1)<<size.Height()-1
	for column := range size.Width() {
		s[column] = Stack{bits.Len32(uint32(occupied.Lo) & cells), uint32(yellow.Lo) & cells}
		yellow, occupied = yellow.Shr(stride), occupied.Shr(stride)
	}
	return s
}

// Index gives a slot to every board that adds up to depth discs to a root,
// obeying gravity and the disc counts. Only the added discs are ranked, so the
// number of slots depends on what lies below the root and not on the board.
//
// The plies follow one another. Within a ply a board's slot is
//
//	rank of its shape x colourings in the ply + rank of its colouring
//
// and a board shares with its mirror image the lower of the slots that they have.
type Index struct {
	Root     position.Position
	Base     Stacks // the root's discs
	Depth    int
	LeafPly  int // where a walk ends: the depth, unless a lean book follows some leaves further
	Scale    Scale
	shapes   *shapes
	binomial [][]int // binomial[n][k] is n choose k, for n and k up to depth
	Start    []int   // the first slot of each ply, then the number of slots
}

// NewIndex needs [Count] to be at most [MaxCount].
func NewIndex(root position.Position, depth int) *Index {
	x := &Index{
		Root: root, Base: StacksOf(root), Depth: depth, LeafPly: depth, Scale: ScaleBelow(root),
		shapes: newShapes(root, depth), binomial: pascalsTriangle[int](depth), Start: make([]int, depth+2),
	}
	for ply := range depth + 1 {
		x.Start[ply+1] = x.Start[ply] + x.shapes.count(ply)*x.Colourings(ply)
	}
	return x
}

// Count returns how many slots an index would have, however many that is.
func Count(root position.Position, depth int) (count float64) {
	shapes, binomial := newShapes(root, depth), pascalsTriangle[float64](depth)
	for ply := range depth + 1 {
		count += float64(shapes.count(ply)) * binomial[ply][ply/2]
	}
	return count
}

func pascalsTriangle[N int | float64](lastRow int) [][]N {
	rows := make([][]N, lastRow+1)
	for n := range rows {
		rows[n] = make([]N, lastRow+1)
		rows[n][0] = 1
		for k := 1; k <= n; k++ {
			rows[n][k] = rows[n-1][k-1] + rows[n-1][k]
		}
	}
	return rows
}

// Slots returns the number of slots in all plies.
func (x *Index) Slots() int { return x.Start[x.Depth+1] }

// Colourings returns the ways to colour that many added discs: each player has
// half, and whoever owns an odd one, the count is the same.
func (x *Index) Colourings(ply int) int { return x.binomial[ply][ply/2] }

// Ply returns how many moves p is past the root.
func (x *Index) Ply(p position.Position) int { return p.Discs() - x.Root.Discs() }

// Slot returns false if p is beyond the depth, or if neither it nor its mirror
// image holds the root's discs.
func (x *Index) Slot(p position.Position) (int, bool) {
	ply := x.Ply(p)
	if ply < 0 || ply > x.Depth || p.Size() != x.Root.Size() {
		return 0, false
	}
	board := StacksOf(p)
	var mirror Stacks
	for column, width := 0, p.Size().Width(); column < width; column++ {
		mirror[width-1-column] = board[column]
	}
	rank, ok := x.rank(&board, ply)
	if mirrorRank, mirrorOK := x.rank(&mirror, ply); mirrorOK && (!ok || mirrorRank < rank) {
		rank, ok = mirrorRank, true
	}
	return x.Start[ply] + rank, ok
}

// rank returns a board's place within its ply, if it has one.
func (x *Index) rank(board *Stacks, ply int) (int, bool) {
	var added Stacks
	var colours uint64 // the added discs, left to right and then bottom to top
	discs := 0
	for column, below := range x.Base[:x.Root.Size().Width()] {
		s := board[column]
		if s.Height < below.Height || s.Yellow&(1<<below.Height-1) != below.Yellow {
			return 0, false
		}
		added[column] = Stack{s.Height - below.Height, s.Yellow >> below.Height}
		colours |= uint64(added[column].Yellow) << discs
		discs += added[column].Height
	}
	shape, ok := x.shapes.rank(&added, ply)
	if !ok {
		return 0, false
	}

	// The combinatorial number system: the kth yellow disc, in place n, adds n choose k.
	colouring := 0
	for k := 1; colours != 0; k, colours = k+1, colours&(colours-1) {
		colouring += x.binomial[bits.TrailingZeros64(colours)][k]
	}
	return shape*x.Colourings(ply) + colouring, true
}

// Unrank returns the ply of a slot, the discs that its board adds to each column,
// and which of those are yellow, as a bit each in the order of [Index.rank].
func (x *Index) Unrank(slot int) (ply int, added [MaxWidth]int, colours uint64) {
	for slot >= x.Start[ply+1] {
		ply++
	}
	shape, colouring := (slot-x.Start[ply])/x.Colourings(ply), (slot-x.Start[ply])%x.Colourings(ply)
	yellows := (x.Root.Discs()+ply+1)/2 - (x.Root.Discs()+1)/2
	for place := ply - 1; yellows > 0; place-- {
		if before := x.binomial[place][yellows]; before <= colouring {
			colours |= 1 << place
			colouring -= before
			yellows--
		}
	}
	return ply, x.shapes.unrank(shape, ply), colours
}

// MaxCount keeps a slot and its code within 64 bits. No memory holds as many.
const MaxCount = 1 << 48
