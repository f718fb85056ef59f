package slots

import (
	"encoding/binary"
	"math/bits"

	"github.com/c4solve/c4solve/position"
)

// Code is a score as it is stored.
type Code uint8

// Absent is the code of a slot with no score.
const Absent Code = 0

// Scale maps the scores that can follow a root, -best to best, to the codes
// from 1 up. The largest board has 120 cells, so a code fits in 7 bits.
type Scale struct{ Best position.Score }

// ScaleBelow returns the scale of the positions that follow a root.
func ScaleBelow(root position.Position) Scale {
	return Scale{root.Size().WinScore(root.Discs() + 1)}
}

// Bits returns how many bits hold any code.
func (s Scale) Bits() int { return bits.Len8(uint8(s.Code(s.Best))) }

// Code returns the code of a score.
func (s Scale) Code(score position.Score) Code { return Code(score + s.Best + 1) }

// Score returns false for [Absent], and for a code that stands for no score.
func (s Scale) Score(c Code) (position.Score, bool) {
	if c == Absent || c > s.Code(s.Best) {
		return 0, false
	}
	return position.Score(c) - s.Best - 1, true
}

// EntryLength is the size of a leaf's score in a part or a journal: the code in
// the first byte, and the slot in the other seven.
const EntryLength = 8

// AppendEntry appends the entry of a slot.
func AppendEntry(data []byte, slot int, c Code) []byte {
	return binary.LittleEndian.AppendUint64(data, uint64(slot)<<8|uint64(c))
}

// ParseEntry is the inverse of [AppendEntry].
func ParseEntry(entry []byte) (slot int, c Code) {
	word := binary.LittleEndian.Uint64(entry)
	return int(word >> 8), Code(word)
}
