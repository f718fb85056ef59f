package encoding

import (
	"fmt"
	"math/bits"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

var column = Encoding{
	name:    "column",
	summary: "a marker bit above each column's discs: 0 yellow, 1 red",
	maxBits: func(size position.Size) int { return size.Width() * (size.Height() + 1) },
	bind:    bindColumn,
}

// columnCode is the discs of one column under a marker bit, the bottom disc in
// bit 0: 0 for yellow and 1 for red. An empty column is 1, and 0 is no column.
type columnCode uint64

func (c columnCode) height() int    { return bits.Len64(uint64(c)) - 1 }
func (c columnCode) red() uint64    { return uint64(c) &^ (1 << c.height()) }
func (c columnCode) yellow() uint64 { return ^uint64(c) & (1<<c.height() - 1) }

// addColumn stacks the discs of a code in a column.
func (d *discs) addColumn(size position.Size, column int, code columnCode) {
	d.add(position.Yellow, uint128.From64(code.yellow()).Shl(column*size.Stride()))
	d.add(position.Red, uint128.From64(code.red()).Shl(column*size.Stride()))
}

// bottomRow returns the lowest cell of every column.
func bottomRow(size position.Size) (row uint128.Uint128) {
	for column := range size.Width() {
		row = row.Or(uint128.Bit(column * size.Stride()))
	}
	return row
}

// columnCodes returns the code of every column, each where the column sits in a
// bitboard. Adding the bottom row carries up to the cell above each stack.
func columnCodes(b position.Board, bottom uint128.Uint128) uint128.Uint128 {
	return occupied(b).Add(bottom).Or(uint128.Uint128(b.Red))
}

// hasByteColumns reports whether a bitboard is one word with a byte a column.
func hasByteColumns(size position.Size) bool { return size.Stride() == 8 && size.Width() <= 8 }

// byteColumnCodes is columnCodes for such a board.
func byteColumnCodes(b position.Board, bottom uint64) uint64 {
	return ((b.Yellow.Lo | b.Red.Lo) + bottom) | b.Red.Lo
}

// columnScheme writes the codes with the leftmost column first.
type columnScheme struct {
	size   position.Size
	bottom uint128.Uint128
}

// byteColumnScheme is the same key, for boards with one byte a column.
type byteColumnScheme struct {
	columnScheme
	spareColumns, gap uint // in bits: the unused bytes, and what is unused of each byte
}

func bindColumn(size position.Size) scheme {
	s := columnScheme{size, bottomRow(size)}
	if hasByteColumns(size) {
		return &byteColumnScheme{s, uint(64 - 8*size.Width()), uint(7 - size.Height())}
	}
	return &s
}

func (s *columnScheme) key(b position.Board) (key uint128.Uint128) {
	codes, stride := columnCodes(b, s.bottom), s.size.Stride()&63
	mask, rest := uint64(1)<<stride-1, (64-stride)&63
	for range s.size.Width() {
		// Shl and Shr spelled out, since a short shift needs half their work.
		key = uint128.Uint128{Lo: key.Lo<<stride | codes.Lo&mask, Hi: key.Hi<<stride | key.Lo>>rest}
		codes = uint128.Uint128{Lo: codes.Lo>>stride | codes.Hi<<rest, Hi: codes.Hi >> stride}
	}
	return key
}

func (s *byteColumnScheme) key(b position.Board) uint128.Uint128 {
	codes := bits.ReverseBytes64(byteColumnCodes(b, s.bottom.Lo)) >> (s.spareColumns & 63)
	// Close the gaps between bytes, then between pairs, then between fours.
	codes = codes&0x00FF00FF00FF00FF | codes&0xFF00FF00FF00FF00>>(s.gap&63)
	codes = codes&0x0000FFFF0000FFFF | codes&0xFFFF0000FFFF0000>>(2*s.gap&63)
	codes = codes&0x00000000FFFFFFFF | codes&0xFFFFFFFF00000000>>(4*s.gap&63)
	return uint128.From64(codes)
}

func (s *columnScheme) board(key uint128.Uint128) (position.Board, error) {
	var d discs
	codeBits := s.size.Height() + 1
	for column := s.size.Width() - 1; column >= 0; column-- {
		code := columnCode(key.Lo & (1<<codeBits - 1))
		if code == 0 {
			return position.Board{}, fmt.Errorf("column %d has no marker bit", column+1)
		}
		d.addColumn(s.size, column, code)
		key = key.Shr(codeBits)
	}
	return d.board(), nil
}

func (s *columnScheme) layout(b position.Board) (spans []span) {
	for column := range s.size.Width() {
		stack := occupied(b).Shr(column * s.size.Stride()).Lo
		height := bits.TrailingZeros64(^stack)
		spans = append(spans, span{fmt.Sprintf("column %d", column+1), NoRow, []int{s.size.Height() - height, 1, height}})
	}
	return spans
}
