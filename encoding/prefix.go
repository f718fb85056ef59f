package encoding

import (
	"errors"
	"math/bits"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

var prefix = Encoding{
	name:    "prefix",
	summary: "0 empty, 10 yellow, 11 red; stops after the last disc",
	maxBits: twoBitsACell,
	length:  func(p position.Position) int { return cellsInUse(p) + p.Discs() },
	bind:    bindPrefix,
}

// prefixScheme squeezes the twobit key, four cells at a time.
type prefixScheme struct {
	twoBit  weights // aligned to the top of 128 bits
	cells   cells
	padding int // from the longest key to 128 bits
	fours   [256]squeezedFour
}

// squeezedFour is the prefix code of one twobit byte, and 2 to the power of its
// length: multiplying is quicker than shifting by a variable.
type squeezedFour struct{ code, scale uint16 }

func bindPrefix(size position.Size) scheme {
	s := &prefixScheme{twoBit: twoBitWeights(size, MaxKeyBits), cells: newCells(size), padding: MaxKeyBits - twoBitsACell(size)}
	for four := range s.fours {
		code, scale := 0, 1
		for shift := 6; shift >= 0; shift -= 2 {
			cell := four >> shift & 3
			length := 1 + cell>>1
			code, scale = code<<length|cell, scale<<length
		}
		s.fours[four] = squeezedFour{uint16(code), uint16(scale)}
	}
	return s
}

func (s *prefixScheme) key(b position.Board) uint128.Uint128 {
	wide := s.twoBit.key(b)
	first, firstLength := s.squeeze(wide.Hi, 8)
	second, _ := s.squeeze(wide.Lo, max(8-s.padding/8, 1))
	// The first length is from 32 to 64.
	key := uint128.Uint128{Lo: second << ((64 - firstLength) & 63), Hi: first | second>>1>>((firstLength-1)&63)}
	return key.Shr(s.padding & 127)
}

// squeeze returns the prefix code of the top bytes of a twobit word, itself at
// the top of a word, and its length. The other bytes must be 0.
func (s *prefixScheme) squeeze(word uint64, bytes int) (code uint64, length int) {
	const discFlags = 0xAAAAAAAAAAAAAAAA
	length = 4*bytes + bits.OnesCount64(word&discFlags)
	for range bytes {
		word = bits.RotateLeft64(word, 8)
		four := s.fours[byte(word)]
		code = code*uint64(four.scale) + uint64(four.code)
	}
	return code << (-length & 63), length
}

func (s *prefixScheme) board(key uint128.Uint128) (position.Board, error) {
	var d discs
	key = key.Shl(s.padding)
	for cell := 0; !key.IsZero(); cell++ {
		if cell == len(s.cells.bits) {
			return position.Board{}, errors.New("it goes on past the last cell")
		}
		isDisc, isRed := key.Hi>>63, key.Hi>>62&1
		d.add(position.Player(isDisc<<isRed), s.cells.bits[cell])
		key = key.Shl(1 + int(isDisc))
	}
	return d.board(), nil
}

func (s *prefixScheme) layout(b position.Board) (spans []span) {
	width := s.cells.size.Width()
	for row := range s.cells.size.Height() {
		widths := make([]int, width)
		for column, bit := range s.cells.bits[row*width:][:width] {
			widths[column] = 1 + occupied(b).And(bit).OnesCount()
		}
		spans = append(spans, rowSpan(row, widths))
	}
	return spans
}
