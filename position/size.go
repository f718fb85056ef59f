package position

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/internal/uint128"
)

const (
	minSide        = 4
	maxSide        = 16
	bitboardBits   = 128
	standardWidth  = 7
	standardHeight = 6
)

// Size is the shape of a board. The zero value is the standard 7x6.
type Size struct {
	// Offsets from the standard board, so that every Size is a valid one.
	extraWidth, extraHeight int8
}

// Standard returns the size of the usual board, 7x6.
func Standard() Size { return Size{} }

// NewSize returns the size with that many columns and rows. Both run from 4 to
// 16, and width x (height+1) must not pass 128.
func NewSize(width, height int) (Size, error) {
	if min(width, height) < minSide || max(width, height) > maxSide || width*(height+1) > bitboardBits {
		return Size{}, fmt.Errorf("board %dx%d is not supported: width and height run from %d to %d, and width x (height+1) is at most %d",
			width, height, minSide, maxSide, bitboardBits)
	}
	return Size{int8(width - standardWidth), int8(height - standardHeight)}, nil
}

// ParseSize reads a size written as WIDTHxHEIGHT, such as "7x6".
func ParseSize(text string) (Size, error) {
	widthText, heightText, _ := strings.Cut(strings.ToLower(text), "x")
	width, widthErr := strconv.Atoi(widthText)
	height, heightErr := strconv.Atoi(heightText)
	if widthErr != nil || heightErr != nil {
		return Size{}, fmt.Errorf("%q is not a board size: write WIDTHxHEIGHT, such as 7x6", text)
	}
	return NewSize(width, height)
}

// Sizes yields every supported size, by width and then by height.
func Sizes() iter.Seq[Size] {
	return func(yield func(Size) bool) {
		for width := minSide; width <= maxSide; width++ {
			for height := minSide; height <= maxSide; height++ {
				if size, err := NewSize(width, height); err == nil && !yield(size) {
					return
				}
			}
		}
	}
}

// Width returns the number of columns.
func (s Size) Width() int { return standardWidth + int(s.extraWidth) }

// Height returns the number of rows.
func (s Size) Height() int { return standardHeight + int(s.extraHeight) }

// Cells returns the number of cells, which is also the length of a drawn game.
func (s Size) Cells() int { return s.Width() * s.Height() }

// Stride returns the distance in bits between neighbouring columns of a
// [Bitboard]: 8 on boards up to 8x7, and the height plus one on larger ones.
func (s Size) Stride() int {
	if s.Width() <= 8 && s.Height() <= 7 {
		return 8
	}
	return s.Height() + 1
}

// String returns the size as WIDTHxHEIGHT.
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width(), s.Height()) }

// bit returns the index in a bitboard of a cell.
func (s Size) bit(column, row int) int { return column*s.Stride() + row }

// column returns the cells of one column of b, the bottom one in bit 0.
func (s Size) column(b uint128.Uint128, column int) uint64 {
	return b.Shr(s.bit(column, 0)).Lo & (1<<s.Height() - 1)
}
