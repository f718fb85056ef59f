package encoding

import (
	"errors"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

const zobristBits = 64

var zobrist = Encoding{
	name:    "zobrist",
	summary: "a hash: the XOR of a fixed random word for each disc",
	traits:  hashes | undecodable,
	maxBits: func(position.Size) int { return zobristBits },
	bind: func(size position.Size) scheme {
		return &zobristScheme{newWeights(size, zobristWord, uint128.Uint128.Xor)}
	},
}

// zobristWord returns output 2 x cell + owner of SplitMix64 with seed 0, counted
// from 1. The generator is spelled out because these words must never change.
func zobristWord(cell int, owner position.Player) uint128.Uint128 {
	z := uint64(2*cell+int(owner)) * 0x9E3779B97F4A7C15
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return uint128.From64(z ^ z>>31)
}

type zobristScheme struct{ weights }

func (s *zobristScheme) key(b position.Board) uint128.Uint128 {
	if s.byCode != nil {
		return uint128.From64(s.byCode.xor(byteColumnCodes(b, s.bottom)))
	}
	t := s.byWord
	return uint128.From64(t[0].xor(b.Yellow.Lo) ^ t[1].xor(b.Yellow.Hi) ^ t[2].xor(b.Red.Lo) ^ t[3].xor(b.Red.Hi))
}

func (t *byteSums) xor(word uint64) uint64 {
	return t[0][byte(word)].Lo ^ t[1][byte(word>>8)].Lo ^ t[2][byte(word>>16)].Lo ^ t[3][byte(word>>24)].Lo ^
		t[4][byte(word>>32)].Lo ^ t[5][byte(word>>40)].Lo ^ t[6][byte(word>>48)].Lo ^ t[7][byte(word>>56)].Lo
}

func (*zobristScheme) board(uint128.Uint128) (position.Board, error) {
	return position.Board{}, errors.ErrUnsupported
}

func (*zobristScheme) layout(position.Board) []span { return numberLayout("hash", zobristBits) }
