package tree

import (
	"context"
	"math"
	"math/bits"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// sweep finds every position, one ply after another, without storing a key.
//
// A position is a shape and a colouring: a number with one bit for each disc,
// column by column from the bottom, set for red. Each shape has a bitmap of its
// colourings that games reach. A move inserts one bit into a colouring, and a
// line of four fixes four of its bits, so both act on 64 positions at once.
type sweep struct {
	shapes shapes
	// bitmaps holds the unfinished positions of the latest even and odd ply.
	bitmaps [2][]uint64

	discs   int
	heights shape
	firsts  []int // for each column, the bit of its bottom disc in a colouring
}

// The low wordShift bits of a colouring pick a bit in a word of the bitmap.
const wordShift = 6

// whereClear[i] has the bits of a word whose colourings have bit i clear.
var whereClear = [wordShift]uint64{
	0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF,
}

// sweepWords returns the words that the even and the odd plies need, up to a depth.
func sweepWords(s shapes, depth int) (words [2]float64) {
	for discs := range depth + 1 {
		words[discs%2] = max(words[discs%2], math.Ldexp(float64(s.count(discs)), max(discs-wordShift, 0)))
	}
	return words
}

func sweepBytes(s shapes, depth int) float64 {
	words := sweepWords(s, depth)
	return 8 * (words[0] + words[1])
}

// newSweep returns a sweep that can go to a depth whose bytes have been checked.
func newSweep(s shapes, depth int) *sweep {
	words, width := sweepWords(s, depth), s.size.Width()
	return &sweep{
		shapes:  s,
		bitmaps: [2][]uint64{make([]uint64, int(words[0])), make([]uint64, int(words[1]))},
		discs:   -1, heights: make(shape, width), firsts: make([]int, width),
	}
}

// next moves on by one ply, the first being the empty board. It gives visit, if
// that is not nil, every position of the ply.
func (s *sweep) next(ctx context.Context, visit func(position.Board) error) (Ply, error) {
	s.discs++
	ply := Ply{Discs: s.discs}
	for number := range s.shapes.count(s.discs) {
		if err := ctx.Err(); err != nil {
			return Ply{}, err
		}
		s.shapes.find(s.heights, number, s.discs)
		for column, height := range s.heights[:len(s.heights)-1] {
			s.firsts[column+1] = s.firsts[column] + height
		}
		reached := s.bitmap(s.discs, number)
		s.gatherMoves(reached)
		for _, word := range reached {
			ply.Positions += int64(bits.OnesCount64(word))
		}
		if visit != nil {
			if err := s.visitAll(reached, visit); err != nil {
				return Ply{}, err
			}
		}
		ply.Finished += s.removeWins(reached)
	}
	if s.discs == s.shapes.size.Cells() {
		ply.Finished = ply.Positions
	}
	return ply, nil
}

func (s *sweep) bitmap(discs int, number int64) []uint64 {
	words := int64(1) << max(discs-wordShift, 0)
	return s.bitmaps[discs%2][number*words:][:words]
}

// lastColour returns the bit that the latest move added to a colouring.
func (s *sweep) lastColour() int { return 1 - s.discs%2 }

// gatherMoves fills the bitmap of the current shape from those one disc smaller.
func (s *sweep) gatherMoves(reached []uint64) {
	clear(reached)
	if s.discs == 0 {
		reached[0] = 1
	}
	for column, height := range s.heights {
		if height > 0 {
			s.heights[column]--
			before := s.bitmap(s.discs-1, s.shapes.number(s.heights, s.discs-1))
			s.heights[column]++
			insertBit(reached, before, s.firsts[column]+height-1, s.lastColour())
		}
	}
}

// insertBit adds to after each colouring of before, with a bit inserted at a place.
func insertBit(after, before []uint64, place, bit int) {
	if place >= wordShift {
		step := 1 << (place - wordShift)
		for i, word := range before {
			after[i+i&-step+bit*step] |= word
		}
		return
	}
	for i := range after {
		// Spread half a word out, leaving a gap after each run of 2^place bits.
		word := before[i/2] >> (i % 2 * 32) & math.MaxUint32
		for level := wordShift - 2; level >= place && word != 0; level-- {
			word = (word | word<<(1<<level&63)) & whereClear[level]
		}
		after[i] |= word << (bit << place & 63)
	}
}

// removeWins takes out the colourings in which the latest move won, and counts them.
func (s *sweep) removeWins(reached []uint64) (wins int64) {
	for column, height := range s.heights {
		for row := range height {
			for _, step := range [...][2]int{{0, 1}, {1, -1}, {1, 0}, {1, 1}} {
				if line := s.line(column, row, step[0], step[1]); line != 0 {
					wins += removeMatching(reached, line, s.lastColour())
				}
			}
		}
	}
	return wins
}

// line returns the four bits in a colouring of the line that starts at a cell.
// It returns 0 unless all four hold discs, and one may have been the latest.
func (s *sweep) line(column, row, right, up int) (line int) {
	hasTopDisc := false
	for range 4 {
		if column == len(s.heights) || row < 0 || row >= s.heights[column] {
			return 0
		}
		hasTopDisc = hasTopDisc || row == s.heights[column]-1
		line |= 1 << (s.firsts[column] + row)
		column, row = column+right, row+up
	}
	if !hasTopDisc {
		return 0
	}
	return line
}

// removeMatching takes out the colourings in which every bit of line is that
// colour, and counts them.
func removeMatching(reached []uint64, line, colour int) (removed int64) {
	inWord := uint64(math.MaxUint64)
	for place, yellow := range whereClear {
		if line>>place&1 != 0 {
			inWord &= yellow ^ -uint64(colour)
		}
	}
	// Step through the words whose numbers have the fixed bits all clear, or all set.
	fixed := line >> wordShift
	for free := 0; free < len(reached); free = ((free | fixed) + 1) &^ fixed {
		word := &reached[free|fixed*colour]
		removed += int64(bits.OnesCount64(*word & inWord))
		*word &^= inWord
	}
	return removed
}

func (s *sweep) visitAll(reached []uint64, visit func(position.Board) error) error {
	for i, word := range reached {
		for ; word != 0; word &= word - 1 {
			if err := visit(s.board(i<<wordShift + bits.TrailingZeros64(word))); err != nil {
				return err
			}
		}
	}
	return nil
}

// board returns the current shape in a colouring.
func (s *sweep) board(colouring int) position.Board {
	var yellow, red uint128.Uint128
	for column, height := range s.heights {
		stack, bottom := uint64(1)<<height-1, column*s.shapes.size.Stride()
		yellow = yellow.Or(uint128.From64(stack &^ uint64(colouring)).Shl(bottom))
		red = red.Or(uint128.From64(stack & uint64(colouring)).Shl(bottom))
		colouring >>= height
	}
	return position.Board{Yellow: position.Bitboard(yellow), Red: position.Bitboard(red)}
}
