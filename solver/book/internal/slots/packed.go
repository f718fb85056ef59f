package slots

import (
	"encoding/binary"

	"github.com/c4solve/c4solve/position"
)

// Packed is a code for each slot of an index, in as few bits as its scale allows.
type Packed struct {
	*Index
	Bytes []byte
}

// NewPacked returns one in which every slot is empty.
func NewPacked(x *Index) Packed { return Packed{x, make([]byte, PackedLength(x))} }

// PackedLength includes a spare byte, so that every code is read in one way.
func PackedLength(x *Index) int { return (x.Slots()*x.Scale.Bits()+7)/8 + 1 }

// Code unpacks a slot. No code is wider than a byte, so two bytes hold it.
func (p Packed) Code(slot int) Code {
	width := p.Scale.Bits()
	first := slot * width
	return Code(binary.LittleEndian.Uint16(p.Bytes[first/8:]) >> (first % 8) & (1<<width - 1))
}

// Score returns false for a slot with no score.
func (p Packed) Score(slot int) (position.Score, bool) { return p.Scale.Score(p.Code(slot)) }

// Fill gives a code to a slot that is still empty.
func (p Packed) Fill(slot int, c Code) {
	first := slot * p.Scale.Bits()
	pair := p.Bytes[first/8:]
	binary.LittleEndian.PutUint16(pair, binary.LittleEndian.Uint16(pair)|uint16(c)<<(first%8))
}
