package encoding

import (
	"errors"
	"math/bits"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

var prefix = Encoding{
	name:    "prefix",
	summary: "a cell is 0 empty, 10 yellow or 11 red; stops after the last disc",
	maxBits: twoBitsACell,
	length:  func(p position.Position) int { return cellsInUse(p) + p.Discs() },
	bind:    bindPrefix,
}

// prefixScheme squeezes the twobit key, four cells at a time.
type prefixScheme struct {
	twoBit  *weights // aligned to the top of 128 bits
	cells   cells
	padding int // from the longest key to 128 bits
	// The prefix code of each twobit byte, and 2 to the power of its length:
	// multiplying is quicker than shifting by a variable.
	codes, scales [256]uint16
}

func bindPrefix(size position.Size) scheme {
	s := &prefixScheme{twoBit: twoBitWeights(size, MaxKeyBits), cells: newCells(size), padding: MaxKeyBits - twoBitsACell(size)}
	for four := range s.codes {
		code, scale := 0, 1
		for shift := 6; shift >= 0; shift -= 2 {
			cell := four >> shift & 3
			length := 1 + cell>>1
			code, scale = code<<length|cell, scale<<length
		}
		s.codes[four], s.scales[four] = uint16(code), uint16(scale)
	}
	return s
}

func (s *prefixScheme) key(b position.Board) uint128.Uint128 {
	wide := s.twoBit.key(b)
	first, firstLength := s.squeeze(wide.Hi)
	key := uint128.Uint128{Hi: first}
	if wide.Lo != 0 {
		second, _ := s.squeeze(wide.Lo)
		key = key.Or(uint128.Uint128{Hi: second}.Shr(firstLength))
	}
	return key.Shr(s.padding)
}

// squeeze returns the prefix code of 32 twobit cells, at the top of a word.
func (s *prefixScheme) squeeze(word uint64) (code uint64, length int) {
	push := func(four byte) { code = code*uint64(s.scales[four]) + uint64(s.codes[four]) }
	push(byte(word >> 56))
	push(byte(word >> 48))
	push(byte(word >> 40))
	push(byte(word >> 32))
	push(byte(word >> 24))
	push(byte(word >> 16))
	push(byte(word >> 8))
	push(byte(word))
	const discFlags = 0xAAAAAAAAAAAAAAAA
	length = 32 + bits.OnesCount64(word&discFlags)
	return code << ((64 - length) & 63), length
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
