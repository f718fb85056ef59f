package encoding

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// A move is a digit from 1 to the number of open columns, which is its radix,
// and the first move is the least digit. As no digit is 0 the number also tells
// how many moves there are, so it is written without leading zeros.
var moveList = Encoding{
	name:    "moves",
	summary: "the moves of a game as one mixed-radix number",
	traits:  storesGame,
	maxBits: longestGameBits,
}

// mostColumns sizes lists of columns, so that they stay on the stack.
const mostColumns = 16

// ErrGameTooLong is why the moves encoding refuses a long game on a large board.
var ErrGameTooLong = errors.New("its key would pass 128 bits")

// longestGameBits bounds the key by the game that keeps every column open for
// as long as possible, with every digit at its largest.
func longestGameBits(size position.Size) int {
	var number uint128.Uint128
	for empty := 1; empty <= size.Cells(); empty++ {
		radix := uint64(min(empty, size.Width()))
		var fits bool
		number, fits = pushDigit(number, radix, radix)
		if !fits {
			return MaxKeyBits
		}
	}
	return number.Len()
}

// pushDigit returns number x radix + digit, and whether that fits.
func pushDigit(number uint128.Uint128, radix, digit uint64) (uint128.Uint128, bool) {
	low := uint128.From64(number.Lo).Mul64(radix).Add(uint128.From64(digit))
	high := uint128.From64(number.Hi).Mul64(radix).Add(uint128.From64(low.Hi))
	return uint128.Uint128{Lo: low.Lo, Hi: high.Lo}, high.Hi == 0
}

// encodeMoves returns the key of a legal game.
func encodeMoves(size position.Size, moves []int) (Key, error) {
	var heights [mostColumns]int
	open := uint(1)<<size.Width() - 1
	for _, column := range moves {
		heights[column]++
		if heights[column] == size.Height() {
			open &^= 1 << column
		}
	}
	var number uint128.Uint128
	for _, column := range slices.Backward(moves) {
		open |= 1 << column
		radix, digit := bits.OnesCount(open), bits.OnesCount(open&(2<<column-1))
		var fits bool
		number, fits = pushDigit(number, uint64(radix), uint64(digit))
		if !fits {
			return Key{}, fmt.Errorf("encoding moves cannot hold this game of %d moves on %v: %w", len(moves), size, ErrGameTooLong)
		}
	}
	return Key{number, uint8(number.Len())}, nil
}

func decodeMoves(size position.Size, key Key) (position.Position, []int, error) {
	if key.number.Len() != key.Len() {
		return position.Position{}, nil, errors.New("it starts with 0")
	}
	p, moves := position.New(size), make([]int, 0, size.Cells())
	open := make([]int, size.Width(), mostColumns)
	for column := range open {
		open[column] = column
	}
	for number := key.number; !number.IsZero(); {
		if p.Finished() {
			return position.Position{}, nil, fmt.Errorf("it goes on after the game ended on move %d", len(moves))
		}
		var choice uint64
		number, choice = number.Sub(uint128.From64(1)).DivMod64(uint64(len(open)))
		column := open[choice]
		p, _ = p.Play(column) // the game goes on and the column is open
		if p.ColumnHeight(column) == size.Height() {
			open = slices.Delete(open, int(choice), int(choice)+1)
		}
		moves = append(moves, column)
	}
	return p, moves, nil
}
