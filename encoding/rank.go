package encoding

import (
	"errors"
	"math/bits"
	"slices"
	"sort"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

var rank = Encoding{
	name:    "rank",
	summary: "the index among boards that obey gravity and disc counts",
	traits:  needsCounts,
	maxBits: func(size position.Size) int { return newRanking(size, false).bits() },
	bind:    func(size position.Size) scheme { return newRanking(size, false) },
}

var folded = Encoding{
	name:    "folded",
	summary: "the rank of an unfinished position, up to mirroring",
	traits:  needsCounts | folds,
	maxBits: func(size position.Size) int { return newRanking(size, true).bits() },
	bind:    func(size position.Size) scheme { return newRanking(size, true) },
}

// ranking numbers boards without gaps, as two halves and a centre column.
//
// The classes of the halves pick a block of keys. Within it come all pairs of
// such halves, each with every centre that brings Yellow's lead to 0 or 1.
// Folding leaves out columns that hold a four, and pairs whose first half is
// the lesser.
type ranking struct {
	size   position.Size
	fold   bool
	halves halves
	centre alphabet // an even width has a centre of no cells
	blocks []block  // by first class x classes + second class
	count  uint128.Uint128

	// How to find the columns in a bitboard.
	bottom                  uint128.Uint128
	stride                  int
	centreShift, rightShift int
	centreMask              uint64
}

type block struct {
	base                 uint128.Uint128 // its first key
	seconds              uint64          // the second halves in its class
	triangle             bool            // folding has left only the pairs whose first index is not the lesser
	firstCentre, centres uint32          // the slots of the centres that fit
}

func newRanking(size position.Size, fold bool) *ranking {
	allow := func(code columnCode) bool { return !fold || !hasRunOfFour(code.yellow()) && !hasRunOfFour(code.red()) }
	columns, centreHeight := size.Width()/2, size.Width()%2*size.Height()
	r := &ranking{
		size: size, fold: fold,
		halves: newHalves(newAlphabet(size.Height(), allow), columns),
		centre: newAlphabet(centreHeight, allow),

		bottom: bottomRow(size), stride: size.Stride(),
		centreShift: columns * size.Stride(), rightShift: (size.Width() - columns) * size.Stride(),
		centreMask: 2<<centreHeight - 1,
	}
	for first, firsts := range r.halves.counts {
		for second, seconds := range r.halves.counts {
			// The classes of a board with equal counts add up to its cells.
			level := size.Cells() - first - second
			b := block{r.count, seconds, fold && first == second, uint32(r.centre.start(level)), uint32(r.centre.start(level+2) - r.centre.start(level))}
			r.blocks = append(r.blocks, b)
			if !fold || first >= second {
				r.count = r.count.Add(pairsBefore(firsts, seconds, b.triangle).Mul64(uint64(b.centres)))
			}
		}
	}
	return r
}

func hasRunOfFour(stack uint64) bool { return stack&(stack>>1)&(stack>>2)&(stack>>3) != 0 }

// pairsBefore counts the pairs whose first index is below first. In a triangle
// the second index is at most the first.
func pairsBefore(first, seconds uint64, triangle bool) (pairs uint128.Uint128) {
	if triangle {
		// Halve whichever of first and first + 1 is even.
		first, seconds = (first+1)/2, first|1
	}
	pairs.Hi, pairs.Lo = bits.Mul64(first, seconds)
	return pairs
}

func (r *ranking) bits() int { return r.count.Sub(uint128.From64(1)).Len() }

func (r *ranking) key(b position.Board) uint128.Uint128 {
	codes := columnCodes(b, r.bottom)
	// From the centre column, if there is one, and from the right half.
	inner, outer := codes.Lo>>(r.centreShift&63), codes.Lo>>(r.rightShift&63)
	if codes.Hi != 0 {
		inner, outer = codes.Shr(r.centreShift).Lo, codes.Shr(r.rightShift).Lo
	}
	first := r.halves.number(codes.Lo, -r.stride)
	second := r.halves.number(bits.RotateLeft64(outer, r.stride-r.centreShift), r.stride)
	if r.fold {
		first, second = greaterFirst(first, second)
	}
	centre := 0
	if r.centreMask > 1 {
		centre = r.centre.index.Slot(int(inner & r.centreMask))
	}
	block := &r.blocks[first.class*len(r.halves.counts)+second.class]
	pair := pairsBefore(first.index, block.seconds, block.triangle).Add(uint128.From64(second.index))
	return pair.Mul64(uint64(block.centres)).Add(block.base).Add(uint128.From64(uint64(centre) - uint64(block.firstCentre)))
}

// greaterFirst orders two halves by class and then by index. It has no branch,
// which would be mispredicted every other time.
func greaterFirst(a, b half) (half, half) {
	_, less := bits.Sub64(a.index, b.index, 0)
	_, less = bits.Sub64(uint64(a.class), uint64(b.class), less)
	class, index := (a.class^b.class)&-int(less), (a.index^b.index)&-less
	return half{a.class ^ class, a.index ^ index}, half{b.class ^ class, b.index ^ index}
}

func (r *ranking) board(key uint128.Uint128) (position.Board, error) {
	if !key.Less(r.count) {
		return position.Board{}, errors.New("its number is past the last board")
	}
	// An empty block starts where the next one does, so take the last match.
	at := sort.Search(len(r.blocks), func(i int) bool { return key.Less(r.blocks[i].base) }) - 1
	block := r.blocks[at]
	first, second := half{class: at / len(r.halves.counts)}, half{class: at % len(r.halves.counts)}
	pair, centre := key.Sub(block.base).DivMod64(uint64(block.centres))
	first.index, second.index = splitPair(pair, block.seconds, block.triangle)

	var d discs
	d.addColumn(r.size, r.size.Width()/2, columnCode(r.centre.index.Member(int(centre)+int(block.firstCentre))))
	for column, steps := range slices.Backward(r.halves.steps) {
		var left, right columnCode
		first, left = r.halves.retract(first, steps)
		second, right = r.halves.retract(second, steps)
		d.addColumn(r.size, column, left)
		d.addColumn(r.size, r.size.Width()-1-column, right)
	}
	return d.board(), nil
}

// splitPair returns the two indexes of the pair with that number.
func splitPair(pair uint128.Uint128, seconds uint64, triangle bool) (first, second uint64) {
	if !triangle {
		return bits.Div64(pair.Hi, pair.Lo, seconds)
	}
	for bit := uint64(1) << ((pair.Len() + 1) / 2); bit != 0; bit >>= 1 {
		if !pair.Less(pairsBefore(first|bit, seconds, true)) {
			first |= bit
		}
	}
	return first, pair.Sub(pairsBefore(first, seconds, true)).Lo
}

func (r *ranking) layout(position.Board) []span { return numberLayout("index", r.bits()) }
